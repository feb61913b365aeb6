import { and, lte, or, sql, type SQL, type SQLWrapper } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { addSeconds } from "../clock.ts";
import { newLease, takeLeases, type Lease } from "../leases/lease.ts";
import type { ConfiguredStore } from "../store.ts";
import type { Job, JobRun } from "./job.ts";

/** The rows of one table that a job works through. */
export interface DueRows {
  /** A core works on at most `JOB_CONCURRENCY` rows of one name at a time. */
  name: string;
  /** What the work is given. Rows with the same id are worked on as one. */
  id: PgColumn;
  /** A row is due from the earliest of these times. */
  dueAt: SQLWrapper[];
  among?: SQL | undefined;
  /** How long the work can take, if not `LEASE_SECONDS`. */
  claimSeconds?: number;
}

/** `claim` is given back afterwards, unless the work does so in its last transaction. */
type Work = (id: string, claim: Lease) => Promise<unknown>;

type Found = { id: string; dueAt: string; isClaimed: boolean };

export const after = (time: PgColumn, seconds: number) => sql`(${time} + make_interval(secs => ${seconds}))`;

const isDue = ({ dueAt, among }: DueRows, now: Date) =>
  and(among, or(...dueAt.map((time) => lte(time, sql`${now}::timestamptz`))));

export const selectDue = (rows: DueRows, now: Date) => sql`SELECT FROM ${rows.id.table} WHERE ${isDue(rows, now)}`;

/** The usual job: one piece of work for each row that is due. */
export const rowJob = (store: ConfiguredStore, everySeconds: number, rows: DueRows, work: Work): Job => ({
  name: rows.name,
  everySeconds,
  due: (now) => selectDue(rows, now),
  run: (run) => workThrough(store, rows, work, run),
});

/**
 * Claims each row that is due now, oldest first, and works on several at a time. Any number of runs can do so at once,
 * on any cores. A row that fails is logged and left for a later run, and a slow one takes up only its own place.
 */
export async function workThrough(
  store: ConfiguredStore,
  rows: DueRows,
  work: Work,
  { signal }: Pick<JobRun, "signal"> = {},
): Promise<void> {
  const { clock, settings, log, rowsUnderWay } = store;
  const { name } = rows;
  const occupy = (change: number) => rowsUnderWay.set(name, (rowsUnderWay.get(name) ?? 0) + change);
  const underWay = new Set<Promise<unknown>>();
  const startedAt = clock.now();

  function start(id: string, token: string): void {
    occupy(1);
    const claim = newLease(store, `${name}:${id}`, token);
    const done = claim
      .keepFor(() => work(id, claim))
      .catch((error: unknown) => log.warn({ error, subject_id: id }, "left for a later run"))
      .finally(() => {
        occupy(-1);
        underWay.delete(done);
      });
    underWay.add(done);
  }

  try {
    for (let last: Found | undefined; !signal?.aborted;) {
      const room = settings.JOB_CONCURRENCY - (rowsUnderWay.get(name) ?? 0);
      if (room > 0) {
        const token = store.newId("lease");
        occupy(room);
        const found = await claimNext(store, rows, { dueBy: startedAt, last, room, token }).finally(() =>
          occupy(-room),
        );
        for (const id of new Set(found.flatMap((row) => (row.isClaimed ? row.id : [])))) start(id, token);
        if (found.length < room) break;
        last = found.at(-1);
      } else if (underWay.size > 0) await Promise.race(underWay);
      // Earlier runs fill every place, and go on by themselves.
      else break;
    }
  } finally {
    await Promise.all(underWay);
  }
}

/** The claim is a lease, so that it outlasts this statement with no lock held, and lapses if its core dies. */
function claimNext(
  { db, clock, settings }: ConfiguredStore,
  rows: DueRows,
  { dueBy, last, room, token }: { dueBy: Date; last: Found | undefined; room: number; token: string },
): Promise<Found[]> {
  const now = clock.now();
  const expiresAt = addSeconds(now, rows.claimSeconds ?? settings.LEASE_SECONDS);
  const dueAt = rows.dueAt.reduce((earliest, time) => sql`least(${earliest}, ${time})`);
  const subject = sql`${`${rows.name}:`} || ${rows.id}`;
  const isUnclaimed = sql`NOT EXISTS (SELECT FROM leases WHERE leases.subject = ${subject} AND leases.expires_at > ${now})`;
  const isLater = last && sql`(${dueAt}, ${rows.id}) > (${last.dueAt}::timestamptz, ${last.id})`;
  const due = db.$with("due", {}).as(sql`
    SELECT ${rows.id} AS id, ${dueAt} AS due_at, ${subject} AS subject FROM ${rows.id.table}
    WHERE ${and(isDue(rows, dueBy), isLater, isUnclaimed)}
    ORDER BY 2, 1 LIMIT ${room} FOR NO KEY UPDATE SKIP LOCKED`);
  return db
    .with(due, takeLeases(db, sql`SELECT DISTINCT subject FROM due`, { token, expiresAt, now }))
    .select({
      id: sql<string>`id`,
      dueAt: sql<string>`due_at`,
      isClaimed: sql<boolean>`subject IN (SELECT subject FROM leased)`,
    })
    .from(sql`due`)
    .orderBy(sql`due_at, id`);
}
