import { readFileSync } from "node:fs";
import { join } from "node:path";
import { apiCaller } from "@moneyspine/cli/api-caller";
import type { StackAddresses } from "@moneyspine/cli/stack/stack";
import type { Environment } from "@moneyspine/core";
import { startCommand } from "./command.ts";
import { freePorts } from "./ports.ts";

/** `moneyspine dev` as a real process, once it is ready. */
export async function startDev(directory: string, environment?: Environment, main?: string, options: string[] = []) {
  const command = startCommand(
    ["dev", "--data", directory, "--port", String(await freePorts()), ...options],
    environment,
    main,
  );
  await command.printed(/Ready\./);
  const addresses = JSON.parse(readFileSync(join(directory, "stack.json"), "utf8")) as StackAddresses;
  return { ...command, ...addresses, call: apiCaller(addresses.coreUrl, addresses.apiKey) };
}
