import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SettingsError } from "@moneyspine/core";
import { z } from "zod";

/** What a local stack keeps in its data folder, beside the database and the simulator's state. */

const savedState = z.object({
  secrets: z.object({
    databasePassword: z.string(),
    encryptionKey: z.string(),
    stripeKey: z.string(),
    webhookSecret: z.string(),
  }),
  /** Present once the demo shop has been set up. */
  demo: z
    .object({ apiKey: z.string(), edgeKey: z.string(), endpointId: z.string(), webhookSecret: z.string() })
    .optional(),
  /** The keys of a stack that has only run without the demo. */
  bareKeys: z.object({ apiKey: z.string(), edgeKey: z.string() }).optional(),
  /** The core's settings at the last start, which is what `--data` gives to other commands. */
  settings: z.record(z.string(), z.string()).default({}),
});
export type SavedState = z.output<typeof savedState>;

const statePath = (directory: string) => join(directory, "state.json");

export const isDevFolder = (directory: string) => existsSync(statePath(directory));

/** Whole or not at all, and for the owner's eyes only. */
export function writePrivateJson(path: string, value: unknown): void {
  writeFileSync(`${path}.new`, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 });
  renameSync(`${path}.new`, path);
}

export function readState(directory: string): SavedState {
  if (!existsSync(statePath(directory))) {
    throw new SettingsError(
      `--data: ${directory} is not the data folder of a \`moneyspine dev\` or a \`moneyspine import\``,
    );
  }
  try {
    return savedState.parse(JSON.parse(readFileSync(statePath(directory), "utf8")));
  } catch {
    throw new SettingsError(`--data: ${statePath(directory)} cannot be read`);
  }
}

export function saveState(directory: string, state: SavedState): void {
  writePrivateJson(statePath(directory), state);
}

export function readOrCreateState(directory: string): SavedState {
  if (existsSync(statePath(directory))) return readState(directory);
  const hex = () => randomBytes(24).toString("hex");
  const secrets = {
    databasePassword: hex(),
    encryptionKey: randomBytes(32).toString("base64"),
    stripeKey: `sk_test_${hex()}`,
    webhookSecret: `whsec_${hex()}`,
  };
  saveState(directory, { secrets, settings: {} });
  return readState(directory);
}

/** Takes the folder for this process, and returns the function that gives it back. */
export function lockDirectory(directory: string): () => void {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const path = join(directory, "dev.pid");
  const holder = existsSync(path) ? Number(readFileSync(path, "utf8")) : 0;
  if (holder > 0 && holder !== process.pid && isRunning(holder)) {
    throw new SettingsError(
      `--data: ${directory} is in use by process ${holder}. If that is no stack, delete ${path}.`,
    );
  }
  writeFileSync(path, String(process.pid));
  return () => rmSync(path, { force: true });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
