import { addSeconds } from "../../platform/clock.ts";
import { readJobRuns } from "../../platform/jobs/backlog.ts";
import { heartbeatSeconds, type Job } from "../../platform/jobs/job.ts";
import type { Store } from "../../platform/store.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { countUnprocessedEvents } from "../../sync/inbox/backlog.ts";

/** What the metrics and `moneyspine doctor` both read. None of it grows with the history. */

const secondsSince = (time: Date, now: Date) => Math.max(0, Math.floor((now.getTime() - time.getTime()) / 1000));

export async function readInboxHealth({ db, clock }: Store) {
  const { oldestPendingAt, ...counts } = await countUnprocessedEvents(db);
  return { ...counts, lagSeconds: oldestPendingAt ? secondsSince(oldestPendingAt, clock.now()) : 0 };
}

/** A job is overdue from one interval after its last success, or if it has had none, from the core's first start. */
export async function readJobHealth({ db, clock, installation }: Runtime, jobs: readonly Job[]) {
  const runs = await readJobRuns(db);
  return jobs.map(({ name, due, everySeconds: ownSeconds }) => {
    const everySeconds = ownSeconds + (due ? heartbeatSeconds : 0);
    const run = runs.find((candidate) => candidate.name === name);
    const dueAt = run?.lastSuccessAt ? addSeconds(run.lastSuccessAt, everySeconds) : installation.createdAt;
    return { name, everySeconds, everStarted: run !== undefined, overdueSeconds: secondsSince(dueAt, clock.now()) };
  });
}
