import { setTimeout } from "node:timers/promises";
import { jobRuns } from "@moneyspine/db";
import { sql } from "drizzle-orm";
import type { Store } from "../store.ts";
import { heartbeatSeconds, isScheduled, recordHeartbeat, runIfDue, type Job } from "./job.ts";

/** The pause between looks doubles from the one to the other, and starts again when this core commits something. */
const shortestPauseSeconds = 0.2;
const longestPauseSeconds = 10;

export const pauseAfter = (seconds: number) =>
  Math.min(Math.max(2 * seconds, shortestPauseSeconds), longestPauseSeconds);

const secondsNow = () => performance.now() / 1000;

/**
 * Looks for due jobs with one query, and starts each without waiting for any other.
 * Returns a function that stops looking and waits for the runs under way.
 */
export function startScheduler(store: Store, jobs: readonly Job[]): () => Promise<void> {
  const { clock, log } = store;
  const stopping = new AbortController();
  const states = jobs.map((job) => ({ job, lookAt: 0, heartbeatAt: 0, runs: new Set<Promise<void>>() }));

  async function look(): Promise<void> {
    const [now, seconds] = [clock.now(), secondsNow()];
    // A slow row must not hold up the next, so runs that work through rows overlap.
    const ready = states.filter(({ job, lookAt, runs }) => lookAt <= seconds && (job.due ?? runs.size === 0));
    const dueNames = await findDue(store, ready, now);
    const keptUp: string[] = [];
    for (const state of ready) {
      const { job, runs } = state;
      const isDue = dueNames.includes(job.name);
      state.lookAt = seconds + (isDue && job.due ? job.everySeconds : Math.min(job.everySeconds, longestPauseSeconds));
      if (isDue) {
        const run: Promise<void> = runIfDue(store, job, stopping.signal)
          .catch((error: unknown) => log.error({ error, job: job.name }, "job failed"))
          .finally(() => runs.delete(run));
        runs.add(run);
      } else if (job.due && state.heartbeatAt <= seconds) {
        keptUp.push(job.name);
        state.heartbeatAt = seconds + heartbeatSeconds;
      }
    }
    if (keptUp.length > 0) await recordHeartbeat(store.db, keptUp, now);
  }

  async function loop(): Promise<void> {
    let [pauseSeconds, lookedAt, commits] = [0, 0, store.commitCount()];
    while (!stopping.signal.aborted) {
      const hasCommitted = commits !== store.commitCount();
      if (hasCommitted || secondsNow() >= lookedAt + pauseSeconds) {
        pauseSeconds = pauseAfter(hasCommitted ? 0 : pauseSeconds);
        [lookedAt, commits] = [secondsNow(), store.commitCount()];
        await look().catch((error: unknown) => log.error({ error, job: "scheduler" }, "job failed"));
      }
      // The pause rejects only when it is cut short by stopping.
      await setTimeout(shortestPauseSeconds * 1000, undefined, { signal: stopping.signal }).catch(() => {});
    }
  }

  const looping = loop();
  return async () => {
    stopping.abort();
    await looping;
    await Promise.all(states.flatMap(({ runs }) => [...runs]));
  };
}

async function findDue({ db }: Store, among: readonly { job: Job }[], now: Date): Promise<string[]> {
  if (among.length === 0) return [];
  const selects = among.map(
    ({ job }) => sql`
      SELECT ${job.name}::text AS name
      WHERE NOT EXISTS (SELECT FROM ${jobRuns} WHERE ${jobRuns.name} = ${job.name} AND NOT ${isScheduled(job, now)})
        ${job.due && sql`AND EXISTS (${job.due(now)})`}`,
  );
  return (await db.execute<{ name: string }>(sql.join(selects, sql` UNION ALL `))).rows.map(({ name }) => name);
}
