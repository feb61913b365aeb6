import { setTimeout } from "node:timers/promises";
import type { Store } from "../store.ts";
import { runIfDue, type Job } from "./job.ts";

const longestPauseSeconds = 10;

/**
 * Gives each job a loop of its own, so that one waiting on Stripe delays no other.
 * Returns a function that stops the loops and waits for the runs under way.
 */
export function startScheduler(store: Store, jobs: readonly Job[]): () => Promise<void> {
  const stopping = new AbortController();
  const loops = jobs.map(async (job) => {
    while (!stopping.signal.aborted) {
      await runIfDue(store, job).catch((error: unknown) => store.log.error({ error, job: job.name }, "job failed"));
      const pauseSeconds = Math.min(job.everySeconds, longestPauseSeconds);
      // The pause rejects only when it is cut short by stopping.
      await setTimeout(pauseSeconds * 1000, undefined, { signal: stopping.signal }).catch(() => {});
    }
  });
  return async () => {
    stopping.abort();
    await Promise.all(loops);
  };
}
