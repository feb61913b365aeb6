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
import { openImportFolder } from "../import/folder.ts";
import { printable } from "../output.ts";
import { openMigratedStore } from "../service.ts";
import { readState } from "../stack/data.ts";

/** What every command shares: where its settings come from, and how it answers. */

const shared = (command: Command) => command.optsWithGlobals<{ data?: string; json?: boolean }>();

export const dataDirectory = (command: Command) => shared(command).data;
export const wantsJson = (command: Command) => shared(command).json === true;

let importFolder: Awaited<ReturnType<typeof openImportFolder>> | undefined;

/** Makes an import's folder the source of settings, and starts its database if need be. */
export async function useImportFolder(directory: string): Promise<void> {
  importFolder = await openImportFolder(directory, process.env);
}

/** Nothing else uses such a database, so a new release may migrate it unasked. */
export const isOwnDatabase = () => importFolder?.isOwn === true;

export const leaveImportFolder = async () => importFolder?.close();

export function environmentOf(command: Command): Environment {
  const directory = dataDirectory(command);
  return {
    ...process.env,
    ...(importFolder?.settings ?? (directory === undefined ? {} : readState(directory).settings)),
  };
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
