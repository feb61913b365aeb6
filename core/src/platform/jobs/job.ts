import { jobRuns } from "@moneyspine/db";
import { eq, lte, sql, type SQL } from "drizzle-orm";
import { addSeconds, minuteSeconds } from "../clock.ts";
import type { Queries } from "../database/pool.ts";
import { withRequestId } from "../logging.ts";
import type { Store } from "../store.ts";

export interface JobRun {
  /** Null for a job that works through rows. */
  lastSuccessAt: Date | null;
  /** Aborted when the core is stopping. */
  signal?: AbortSignal | undefined;
}

/**
 * Recurring work. What is due is kept in the job's own rows and read against the clock, so a run that is missed or
 * killed loses nothing. The schedule only saves effort: two runs may overlap, and a job must be safe when they do.
 */
export interface Job {
  name: string;
  /** How often one of the cores runs it. With `due`, how soon each core may start it again. */
  everySeconds: number;
  /** A shorter interval, for as long as the condition holds. */
  whenBusy?: { everySeconds: number; isBusy(now: Date): SQL };
  /** For a job that works through rows: a query for those that are due. An index must answer it. */
  due?: (now: Date) => SQL;
  run(run: JobRun): Promise<unknown>;
}

/** A condition on the job's row in `job_runs`. */
export function isScheduled({ everySeconds, whenBusy }: Job, now: Date): SQL {
  const onTime = lte(jobRuns.nextRunAt, now);
  if (!whenBusy) return onTime;
  const early = lte(jobRuns.nextRunAt, addSeconds(now, everySeconds - whenBusy.everySeconds));
  return sql`(${onTime} OR (${early} AND ${whenBusy.isBusy(now)}))`;
}

/** How often the success of a job that works through rows is written down. */
export const heartbeatSeconds = minuteSeconds;

/** Notes that these jobs, which work through rows, have kept up until then. */
export async function recordHeartbeat(db: Queries, names: readonly string[], at: Date): Promise<void> {
  await db.execute(sql`
    INSERT INTO job_runs (name, next_run_at, last_success_at)
    SELECT name, 'epoch', ${at} FROM unnest(${sql.param(names)}::text[]) AS given (name)
    WHERE NOT EXISTS (
      SELECT FROM job_runs WHERE name = given.name AND last_success_at > ${addSeconds(at, -heartbeatSeconds)})
    ORDER BY name
    ON CONFLICT (name) DO UPDATE SET last_success_at = excluded.last_success_at`);
}

/** Runs the job, unless some core has started it within its interval. Every core runs a job that works through rows. */
export async function runIfDue({ db, clock, newId }: Store, job: Job, signal?: AbortSignal): Promise<void> {
  const startedAt = clock.now();
  const run = (lastSuccessAt: Date | null) => withRequestId(newId("run"), () => job.run({ lastSuccessAt, signal }));
  if (job.due) return run(null).then(() => recordHeartbeat(db, [job.name], startedAt));

  const nextRunAt = addSeconds(startedAt, job.everySeconds);
  const [started] = await db
    .insert(jobRuns)
    .values({ name: job.name, nextRunAt })
    .onConflictDoUpdate({ target: jobRuns.name, set: { nextRunAt }, setWhere: isScheduled(job, startedAt) })
    .returning();
  if (!started) return;
  await run(started.lastSuccessAt);
  await db.update(jobRuns).set({ lastSuccessAt: startedAt }).where(eq(jobRuns.name, job.name));
}
