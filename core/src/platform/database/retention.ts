import { sql, type Column, type SQL } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { addSeconds, daySeconds } from "../clock.ts";
import type { Queries } from "./pool.ts";

/** Which rows of a table are removed by age. */
export interface RetentionRule {
  table: PgTable;
  days: number;
  isOlder(cutoff: Date): SQL | undefined;
  /** For a row that stays: the column that is emptied instead. */
  purge?: Column;
}

const batchSize = 2000;
const maxBatchesPerRun = 500;

/** Works in batches that each commit alone, and leaves a locked row for a later run. */
export async function removeOldRows(db: Queries, rule: RetentionRule, now: Date): Promise<void> {
  const { table, days, purge } = rule;
  const change = purge ? sql`UPDATE ${table} SET ${sql.identifier(purge.name)} = NULL` : sql`DELETE FROM ${table}`;
  const batch = sql`SELECT ctid FROM ${table} WHERE ${rule.isOlder(addSeconds(now, -days * daySeconds))} LIMIT ${batchSize} FOR UPDATE SKIP LOCKED`;
  for (let batches = 0; batches < maxBatchesPerRun; batches++) {
    const { rowCount } = await db.execute(sql`${change} WHERE ctid = ANY (ARRAY(${batch}))`);
    if (rowCount !== batchSize) break;
  }
}
