import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { rootDirectory } from "@moneyspine/cli/paths";

// From the kernel's own file, because `maxRSS` would start at this process's size.
const printPeakMemory = `data:text/javascript,import fs from "node:fs";
  process.on("exit", () => console.error(fs.readFileSync("/proc/self/status", "utf8")))`;

/** Runs a command as a process of its own. */
export async function timeCommand(
  { environment }: { environment: Record<string, string> },
  name: string,
  ...args: string[]
) {
  const startedAt = performance.now();
  const main = join(rootDirectory, "packages/cli/src/main.ts");
  const command = spawn(process.execPath, ["--import", printPeakMemory, main, name, ...args], { env: environment });
  let lastOutput = "";
  command.stdout.on("data", (chunk: Buffer) => (lastOutput = chunk.toString()));
  const [errors] = await Promise.all([text(command.stderr), once(command, "close")]);
  if (command.exitCode !== 0) throw new Error(`${name} failed.\n${lastOutput}${errors}`);
  return {
    seconds: (performance.now() - startedAt) / 1000,
    megabytes: Number(/VmHWM:\s+(\d+)/.exec(errors)?.[1]) / 1000,
  };
}
