import { jobRuns } from "@moneyspine/db";
import { eq, lte } from "drizzle-orm";
import { addSeconds } from "../clock.ts";
import { withRequestId } from "../logging.ts";
import type { Store } from "../store.ts";

/**
 * Recurring work. What is due is kept in the job's own rows and read against the clock, so a run that is missed or
 * killed loses nothing. The schedule only saves effort: two runs may overlap, and a job must be safe when they do.
 */
export interface Job {
  name: string;
  everySeconds: number;
  /** A shorter interval, for as long as `isBusy` says so. */
  whenBusy?: { everySeconds: number; isBusy(): Promise<boolean> };
  run(previous: { lastSuccessAt: Date | null }): Promise<unknown>;
}

/** Runs the job, unless some core has started it within its interval. */
export async function runIfDue({ db, clock, newId }: Store, job: Job): Promise<void> {
  const startedAt = clock.now();
  const nextRunAt = addSeconds(startedAt, job.everySeconds);
  const earlySeconds = job.whenBusy && (await job.whenBusy.isBusy()) ? job.everySeconds - job.whenBusy.everySeconds : 0;
  const isDue = lte(jobRuns.nextRunAt, addSeconds(startedAt, earlySeconds));
  const [started] = await db
    .insert(jobRuns)
    .values({ name: job.name, nextRunAt })
    .onConflictDoUpdate({ target: jobRuns.name, set: { nextRunAt }, setWhere: isDue })
    .returning();
  if (!started) return;
  await withRequestId(newId("run"), () => job.run(started));
  await db.update(jobRuns).set({ lastSuccessAt: startedAt }).where(eq(jobRuns.name, job.name));
}

/** Works through ids one by one. One that fails is logged, and holds up none of the others. */
export async function forEachIsolated<Item extends { id: string }>(
  { log }: Store,
  items: readonly Item[],
  work: (id: string, item: Item) => Promise<unknown>,
): Promise<void> {
  for (const item of items) {
    const { id } = item;
    await work(id, item).catch((error: unknown) => log.warn({ error, subject_id: id }, "left for a later run"));
  }
}
