import { setTimeout } from "node:timers/promises";
import { Busy, describeError, isOutage, ProviderOutage } from "@moneyspine/core";

const maxFailures = 5;
const longestPauseSeconds = 60;

const outageOf = (error: unknown) =>
  [error, error instanceof Error && error.cause].find((link) => link instanceof ProviderOutage);

/**
 * Repeats work that can resume. A rate limit and another running import are waited out for as long as they last,
 * and any other outage a few times. A key that Stripe turns away will not get better.
 */
export async function patiently<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  for (let pauseSeconds = 1, failures = 0; ; pauseSeconds = Math.min(2 * pauseSeconds, longestPauseSeconds)) {
    const startedAt = Date.now();
    try {
      return await work();
    } catch (error) {
      const status = outageOf(error)?.status;
      if (signal.aborted || !isOutage(error) || status === 401 || status === 403) throw error;
      // A long try has got somewhere, so this is a new outage.
      if (Date.now() - startedAt > 2000 * longestPauseSeconds) [pauseSeconds, failures] = [1, 0];
      if (status !== 429 && !(error instanceof Busy) && ++failures === maxFailures) throw error;
      const cause =
        status === 429
          ? "Stripe's rate limit is reached"
          : error instanceof Busy
            ? "Another import is running, or has just been killed"
            : describeError(error);
      console.error(`${cause}. Trying again in ${pauseSeconds} s.`);
      await setTimeout(pauseSeconds * 1000, undefined, { signal });
    }
  }
}
