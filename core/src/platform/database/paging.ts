import { eq, lt, type Column, type SQL } from "drizzle-orm";

export interface PageRequest {
  limit: number;
  cursor?: string | undefined;
}

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}

/** The condition for the next page of a list that runs newest first by id. */
export function olderThan(id: Column, cursor: string | bigint | undefined): SQL | undefined {
  return cursor === undefined ? undefined : lt(id, cursor);
}

/** The condition for a filter that the caller may have left out. */
export function matches(column: Column, value: string | undefined): SQL | undefined {
  return value === undefined ? undefined : eq(column, value);
}

/** Makes a page from up to `limit + 1` items. The extra one only tells that there is more. */
export function toPage<Item>(items: readonly Item[], limit: number, cursorOf: (item: Item) => string): Page<Item> {
  const data = items.slice(0, limit);
  const last = data.at(-1);
  return { data, next_cursor: items.length > limit && last !== undefined ? cursorOf(last) : null };
}

export const byId = (item: { id: string }) => item.id;
