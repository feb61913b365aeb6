import { and, inArray, not, sql, type SQL, type SQLWrapper } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { chosenDays, type PeriodQuery } from "../days.ts";
import type { Page } from "./paging.ts";
import type { Queries } from "./pool.ts";
import { countRows } from "./sums.ts";

export interface ListQuery extends PeriodQuery {
  limit: number;
  cursor?: string | bigint | undefined;
  /** Any order but `newest` runs upward. */
  sort?: string | undefined;
  count?: "true" | "false" | undefined;
}

export interface ListSource {
  db: Queries;
  settings: { BUSINESS_TIME_ZONE: string };
}

interface List<Item, Id> {
  id: PgColumn & { _: { data: Id } };
  /** What the query's days are compared with. */
  time: SQLWrapper;
  /** What to sort by before the id. Our own ids sort by time, and Stripe's do not. */
  sortBy?: SQLWrapper | undefined;
  /** Conditions on the id's table. */
  filters: (SQL | undefined)[];
  /** The items for the rows that meet a condition, in any order. */
  read(where: SQL, limit: number): Promise<Item[]>;
  /** An item's id, if that is not its row's. */
  writtenId?: (id: Id) => string;
}

/**
 * One page of a list, by the query's days, order and cursor, and its count if that is asked for.
 *
 * @example listPage(store, query, { id: refunds.id, time: refunds.createdAt, filters: [matches(refunds.state, query.state)], read })
 */
export async function listPage<Item extends { id: string }, Id = string>(
  { db, settings }: ListSource,
  query: ListQuery,
  list: List<Item, Id>,
): Promise<Page<Item>> {
  const { id, sortBy, writtenId = String } = list;
  const { cursor, limit, sort = "newest" } = query;
  const chosen = and(...list.filters, onDays(list.time, query, settings.BUSINESS_TIME_ZONE));
  const [after, direction] = sort === "newest" ? [sql`<`, sql`DESC`] : [sql`>`, sql`ASC`];
  const pastCursor = sortBy
    ? sql`(${sortBy}, ${id}) ${after} (SELECT ${sortBy}, ${id} FROM ${id.table} WHERE ${id} = ${cursor})`
    : sql`${id} ${after} ${cursor}`;
  const rows = await db
    .select({ id })
    .from(id.table)
    .where(and(chosen, cursor === undefined ? undefined : pastCursor))
    .orderBy(...(sortBy ? [sortBy, id] : [id]).map((key) => sql`${key} ${direction}`))
    .limit(limit + 1);

  const ids = rows.slice(0, limit).map((row) => row.id as Id);
  const items = new Map((await list.read(inArray(id as PgColumn, ids), limit)).map((item) => [item.id, item]));
  const written = ids.map((each) => writtenId(each));
  return {
    data: written.flatMap((each) => items.get(each) ?? []),
    next_cursor: (rows.length > limit && written.at(-1)) || null,
    total_count: query.count === "true" ? await countRows(db, id.table, chosen) : undefined,
  };
}

/** The condition that a time is on one of the days that a query names. */
export function onDays(time: SQLWrapper, query: PeriodQuery, timeZone: string): SQL | undefined {
  const { first, last } = chosenDays(query);
  return and(
    first ? sql`${time} >= ${first}::timestamp AT TIME ZONE ${timeZone}` : undefined,
    last ? sql`${time} < (${last}::date + 1)::timestamp AT TIME ZONE ${timeZone}` : undefined,
  );
}

/** The condition for a filter that is `true`, `false` or left out. */
export const whether = (wanted: "true" | "false" | undefined, condition: SQL) =>
  wanted && (wanted === "true" ? condition : not(sql`(${condition})`));
