import { stripeImport } from "@moneyspine/db";
import { sql } from "drizzle-orm";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Transact } from "../../platform/database/transaction.ts";
import { withLease } from "../../platform/leases/lease.ts";
import type { Runtime } from "../../stripe/runtime.ts";

export type ImportRow = typeof stripeImport.$inferSelect;

export interface Progress {
  stage: "reading" | "taxes" | "booking";
  /** Rows so far in this run. */
  done: number;
  /** The date that the work has got to. Reading goes back in time, and booking goes forward. */
  reached: Date | undefined;
}

/** A run of the import. Every step commits on its own, so a run that is cut short is finished by the next. */
export interface Session extends Runtime {
  onProgress?: ((progress: Progress) => void) | undefined;
  /** How many balance transactions this run has booked. */
  booked: number;
}

/** Short, so that a run which was killed can be started again soon. Losing it to another run does no harm. */
const leaseSeconds = 10;

export function withSession<T>(runtime: Runtime, work: (session: Session) => Promise<T>): Promise<T> {
  const leasing = { ...runtime, settings: { ...runtime.settings, LEASE_SECONDS: leaseSeconds } };
  return withLease(leasing, "import", (hold) => {
    const transact: Transact = (inner) =>
      runtime.transact(async (tx) => {
        const result = await inner(tx);
        // The lease is proved last, even after the ledger's checks, or transactions that run side by side would wait on its row.
        await tx.execute(sql`SET CONSTRAINTS ALL IMMEDIATE`);
        await hold(tx);
        return result;
      });
    return work({ ...runtime, transact, booked: 0 });
  });
}

/** Undefined until an operator has run `moneyspine import`. */
export async function findImport(db: Queries): Promise<ImportRow | undefined> {
  const [row] = await db.select().from(stripeImport);
  return row;
}

export const readImport = async (db: Queries): Promise<ImportRow> => one(await db.select().from(stripeImport));
