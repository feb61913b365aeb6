import { jobRuns, stripeEvents } from "@moneyspine/db";
import { sql } from "drizzle-orm";
import { addSeconds } from "../../platform/clock.ts";
import { one } from "../../platform/database/pool.ts";
import type { Job } from "../../platform/jobs/job.ts";
import type { Store } from "../../platform/store.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { isPending } from "../../sync/inbox/event.ts";
import { boundedCount } from "./backlog.ts";

/** What the metrics and `moneyspine doctor` both read. None of it grows with the history. */

const secondsSince = (time: Date, now: Date) => Math.max(0, Math.floor((now.getTime() - time.getTime()) / 1000));

export async function readInboxHealth({ db, clock }: Store) {
  const { receivedAt, processedAt, deadLetteredAt } = stripeEvents;
  const { rows } = await db.execute<{ pending: number; dead: number; oldest: string | null }>(sql`SELECT
    ${boundedCount(sql`SELECT FROM ${stripeEvents} WHERE ${isPending}`)} AS pending,
    ${boundedCount(sql`SELECT FROM ${stripeEvents} WHERE ${processedAt} IS NULL AND ${deadLetteredAt} IS NOT NULL`)} AS dead,
    (SELECT to_json(min(${receivedAt})) FROM ${stripeEvents} WHERE ${isPending}) AS oldest`);
  const { pending, dead, oldest } = one(rows);
  return { pending, deadLetters: dead, lagSeconds: oldest ? secondsSince(new Date(oldest), clock.now()) : 0 };
}

/** A job is overdue from one interval after its last success, or if it has had none, from the core's first start. */
export async function readJobHealth({ db, clock, installation }: Runtime, jobs: readonly Job[]) {
  const runs = await db.select({ name: jobRuns.name, lastSuccessAt: jobRuns.lastSuccessAt }).from(jobRuns);
  return jobs.map(({ name, everySeconds }) => {
    const run = runs.find((candidate) => candidate.name === name);
    const dueAt = run?.lastSuccessAt ? addSeconds(run.lastSuccessAt, everySeconds) : installation.createdAt;
    return { name, everySeconds, everStarted: run !== undefined, overdueSeconds: secondsSince(dueAt, clock.now()) };
  });
}
