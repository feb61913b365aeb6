import { randomBytes } from "node:crypto";
import {
  composeCore,
  coreSettings,
  createLogger,
  openStore,
  readSettings,
  systemClock,
  type Clock,
  type Core,
  type Environment,
} from "@moneyspine/core";

export const isolationLevels = ["read_committed", "serializable"] as const;

/** For a simulator that is not asked to enforce rate limits. */
export const unlimitedCalls = { STRIPE_CALLS_PER_SECOND: "100000", STRIPE_ENDPOINT_CALLS_PER_SECOND: "100000" };

export const minute = 60;
export const hour = 3600;
export const day = 86_400;

/** The wall clock plus what a test has added. The core and the simulator share one. */
export function movableClock(): Clock & { advance(seconds: number): void } {
  let aheadSeconds = 0;
  return {
    ...systemClock,
    now: () => new Date(Date.now() + aheadSeconds * 1000),
    advance: (seconds) => void (aheadSeconds += seconds),
  };
}

/** A core in this process. Its jobs run only when a test says so. */
export async function openCore(environment: Environment, clock: Clock, logs: string[]): Promise<Core> {
  const settings = readSettings(coreSettings, environment);
  const log = createLogger("debug", { write: (line) => void logs.push(line) });
  const store = openStore(settings, { clock, random: randomBytes, log });
  try {
    return await composeCore(store, settings);
  } catch (error) {
    await store.close();
    throw error;
  }
}
