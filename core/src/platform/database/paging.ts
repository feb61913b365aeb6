import { and, eq, isNotNull, lt, sql, type Column, type SQL } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Queries } from "./pool.ts";

export interface PageRequest {
  limit: number;
  cursor?: string | undefined;
}

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
  total_count?: number | undefined;
}

/** The condition for the next page of a list that runs newest first by id. */
export function olderThan(id: Column, cursor: string | bigint | undefined): SQL | undefined {
  return cursor === undefined ? undefined : lt(id, cursor);
}

/** The condition for a filter that the caller may have left out. */
export function matches(column: Column, value: string | undefined): SQL | undefined {
  return value === undefined ? undefined : eq(column, value);
}

/**
 * One parameter for the whole list, so that the statement is the same however long that is. It stands behind a
 * subquery, or PostgreSQL would plan a prepared statement anew for each list.
 */
export const isAnyOf = (column: Column, values: readonly string[] | SQL) =>
  sql`${column} = ANY((SELECT ${Array.isArray(values) ? sql.param(values) : values}::text[])::text[])`;

/** Makes a page from up to `limit + 1` items. The extra one only tells that there is more. */
export function toPage<Item>(items: readonly Item[], limit: number, cursorOf: (item: Item) => string): Page<Item> {
  const data = items.slice(0, limit);
  const last = data.at(-1);
  return { data, next_cursor: items.length > limit && last !== undefined ? cursorOf(last) : null };
}

export const byId = (item: { id: string }) => item.id;

/** The values that a column of ids has in the rows that meet a condition. */
export async function idsWhere(db: Queries, id: PgColumn, where: SQL | undefined): Promise<string[]> {
  const rows = await db
    .select({ id: sql<string>`${id}` })
    .from(id.table)
    .where(and(isNotNull(id), where))
    .orderBy(id);
  return rows.map(byId);
}
