import { sql, type SQLWrapper } from "drizzle-orm";
import type { Clock } from "../clock.ts";
import { databaseError, Outage } from "../failures.ts";
import type { NewId, Random } from "../ids.ts";
import type { Pool, Queries } from "./pool.ts";
import { prepared, type Given } from "./prepared.ts";

/** An open transaction. All that it writes happens at the one instant `now`. */
export interface Tx extends Queries {
  readonly now: Date;
  readonly newId: NewId;
  /** Takes one statement that nobody waits for. If that fails, so do the next one and the transaction. */
  pipeline(statement: Promise<unknown>): void;
  /**
   * Sends one statement together with the commit, so that a row which many transactions want is locked for no round
   * trip. A rollback to a savepoint does not take it back.
   */
  atCommit(statement: () => Promise<unknown>): void;
}

/** Runs `work` in a transaction. It may run more than once, so it must have no effect outside the database. */
export type Transact = <T>(work: (tx: Tx) => Promise<T>) => Promise<T>;

export const isolationLevels = ["read_committed", "serializable"] as const;

const beginnings = {
  read_committed: ["BEGIN ISOLATION LEVEL READ COMMITTED"],
  // These two locks let one that keeps losing to shorter ones run alone. LOCK comes before the snapshot is taken.
  serializable: ["BEGIN ISOLATION LEVEL SERIALIZABLE", "LOCK TABLE installation IN ROW SHARE MODE"],
  alone: ["BEGIN ISOLATION LEVEL SERIALIZABLE", "LOCK TABLE installation IN EXCLUSIVE MODE"],
  // A check or an export reads everything, and takes as long as that takes.
  snapshot: ["BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", "SET LOCAL statement_timeout = '1h'"],
} as const;

interface TransactionParts {
  pool: Pool;
  isolation: keyof typeof beginnings;
  clock: Clock;
  random: Random;
  newId: NewId;
}

/** Thrown by work that needs a fresh answer from outside. It is rolled back, `take` runs with no lock held, and it runs again. */
export class NeedsRefresh extends Error {
  override name = "Detour";
  readonly refresh: () => Promise<void>;

  constructor(refresh: () => Promise<void>) {
    super("A transaction needed more answers from outside than it may ask for");
    this.refresh = refresh;
  }
}

/** An order can have this many sellers to ask about. */
const maxRefreshes = 100;
const maxTransactionTries = 50;
const triesBeforeRunningAlone = 8;
const uniqueViolation = "23505";
const lostRaceSqlStates = new Set(["40001", "40P01"]);

/** The one function that opens transactions. It runs the whole of one again after a serialization failure or deadlock. */
export function transactor(parts: TransactionParts): Transact {
  return async (work) => {
    for (let tries = 1, refreshes = 0; ;) {
      const isStarving = parts.isolation === "serializable" && tries > triesBeforeRunningAlone;
      const isolation = isStarving ? "alone" : parts.isolation;
      try {
        return await runOnce({ ...parts, isolation }, work);
      } catch (cause) {
        if (cause instanceof NeedsRefresh && refreshes++ < maxRefreshes) {
          await cause.refresh();
          continue;
        }
        const sqlState = databaseError(cause)?.code ?? "";
        // Its snapshot is older than the locks that it waited for, so it may have missed the row. Alone it cannot.
        if (isolation === "serializable" && sqlState === uniqueViolation) {
          tries = triesBeforeRunningAlone + 1;
          continue;
        }
        if (!lostRaceSqlStates.has(sqlState)) throw cause;
        if (tries++ === maxTransactionTries) throw new Outage("A transaction lost every one of its tries", { cause });
        const ceilingMilliseconds = Math.min(2 ** (tries - 1), 250);
        await parts.clock.sleep((ceilingMilliseconds * parts.random(1).readUInt8()) / 255);
      }
    }
  };
}

function runOnce<T>({ pool, isolation, clock, newId }: TransactionParts, work: (tx: Tx) => Promise<T>): Promise<T> {
  return pool.inTransaction(beginnings[isolation], async ({ db, pipeline }) => {
    const last: (() => Promise<unknown>)[] = [];
    const atCommit: Tx["atCommit"] = (statement) => void last.push(statement);
    const result = await work(
      Object.assign(Object.create(db) as Queries, { now: clock.now(), newId, pipeline, atCommit }),
    );
    for (const statement of last) void pipeline(statement());
    return result;
  });
}

/** Runs `work`; if it throws, undoes what it wrote and leaves the transaction usable. */
export async function withSavepoint<T>(tx: Tx, work: () => Promise<T>): Promise<T> {
  await tx.execute(sql`SAVEPOINT attempt`);
  try {
    return await work();
  } catch (error) {
    await tx.execute(sql`ROLLBACK TO SAVEPOINT attempt`);
    throw error;
  }
}

/** The call that takes a name's lock, for a statement that finds the name itself. A null name locks nothing. */
export const lockOf = (name: SQLWrapper) => sql`pg_advisory_xact_lock(hashtextextended(${name}, 0))`;

const takeLock = prepared((db, { name }: Given<"name">) => db.select().from(lockOf(name)));

/** Serializes work on something that may have no row to lock. It is held from the next statement to the commit. */
export function lockName(tx: Tx, name: string): void {
  tx.pipeline(takeLock(tx, { name }));
}
