import { userInfo } from "node:os";
import {
  composeCore,
  coreSettings,
  readSettings,
  storeSettings,
  toJson,
  type Core,
  type Environment,
  type Store,
  type StoreSettings,
} from "@moneyspine/core";
import type { Command } from "commander";
import { printable } from "../output.ts";
import { openMigratedStore } from "../service.ts";
import { readState } from "../stack/data.ts";

/** What every command shares: where its settings come from, and how it answers. */

const shared = (command: Command) => command.optsWithGlobals<{ data?: string; json?: boolean }>();

export const dataDirectory = (command: Command) => shared(command).data;
export const wantsJson = (command: Command) => shared(command).json === true;

export function environmentOf(command: Command): Environment {
  const directory = dataDirectory(command);
  return directory === undefined ? process.env : { ...process.env, ...readState(directory).settings };
}

/** Who the audit trail says did it. */
export function operator(): string {
  try {
    return `cli:${userInfo().username}`;
  } catch {
    // A container often runs as a number that has no name.
    return `cli:${process.getuid?.()}`;
  }
}

export function answer(command: Command, value: unknown, text: string): void {
  console.log(wantsJson(command) ? toJson(value, 2) : printable(text));
}

async function opened<T>(settings: StoreSettings, work: (store: Store) => Promise<T>): Promise<T> {
  const store = await openMigratedStore({ ...settings, LOG_LEVEL: "error" }, process.stderr);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

/** For work that needs only `DATABASE_URL`. */
export function withStore<T>(command: Command, work: (store: Store) => Promise<T>): Promise<T> {
  return opened(readSettings(storeSettings, environmentOf(command)), work);
}

/** For work that calls Stripe, and so needs all of the core's settings. */
export function withCore<T>(command: Command, work: (core: Core) => Promise<T>): Promise<T> {
  const settings = readSettings(coreSettings, environmentOf(command));
  return opened(settings, async (store) => work(await composeCore(store, settings)));
}
