import { count, sql, type SQL, type SQLWrapper } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { one, type Queries } from "./pool.ts";

/** A sum of amounts, zero over no rows. It arrives as a decimal string, so it is exact past 2^53 and past 2^63. */
export const sumMinor = (amountMinor: SQLWrapper) => sql`coalesce(sum(${amountMinor}), 0)`.mapWith(BigInt);

export async function countRows(db: Queries, table: PgTable, where?: SQL): Promise<number> {
  return one(await db.select({ rows: count() }).from(table).where(where)).rows;
}
