import { setTimeout } from "node:timers/promises";
import { describeError, followImport, importHistory, type Core } from "@moneyspine/core";

/** Stripe allows an account with no sales 10,000 reads a month, so polls grow rarer while nothing happens. */
const pauseSeconds = { shortest: 5, longest: 600 };

/** A whole run also finds lost disputes and new accounts, and compares the balances. */
const wholeRunSeconds = 3600;

/** Keeps the books current until the signal comes. A poll that fails is told of, and the next one makes up for it. */
export async function follow(core: Core, actor: string, signal: AbortSignal): Promise<void> {
  let wholeRunAt = Date.now();
  for (let pause = pauseSeconds.shortest; ;) {
    await setTimeout(pause * 1000, undefined, { signal });
    pause = Math.min(2 * pause, pauseSeconds.longest);
    try {
      const isWhole = Date.now() - wholeRunAt > wholeRunSeconds * 1000;
      const booked = isWhole ? (await importHistory(core, { actor })).booked : await followImport(core);
      if (isWhole) wholeRunAt = Date.now();
      if (booked === 0) continue;
      console.error(`${new Date().toISOString()}  Booked ${booked} more.`);
      pause = pauseSeconds.shortest;
    } catch (error) {
      if (!signal.aborted) console.error(`${describeError(error)}. Trying again in ${pause} s.`);
    }
  }
}
