import type Stripe from "stripe";
import { z } from "zod";
import { bisect, createdAt, oldestFirst, positionIn, type Row } from "../world/catalog.ts";
import type { Kind, Objects } from "../world/state.ts";
import { table, where, type Field, type World } from "../world/world.ts";
import { invalid, missing } from "./errors.ts";
import { integer, text } from "./params.ts";

export const pageParams = z
  .strictObject({ limit: integer(z.int().min(1).max(100)), starting_after: text(), ending_before: text() })
  .partial();

const range = z.strictObject({ gt: integer(), gte: integer(), lt: integer(), lte: integer() }).partial();

export const listParams = pageParams.extend({
  created: z.preprocess((value) => (typeof value === "string" ? { gte: value, lte: value } : value), range).optional(),
});

export type Paging = z.output<typeof pageParams>;

function cursorOf({ starting_after: after, ending_before: before }: Paging, positionOf: (id: string) => number) {
  if (after && before) {
    throw invalid("You may only specify one of starting_after and ending_before.", undefined, "parameters_exclusive");
  }
  const id = after ?? before;
  if (!id) return undefined;
  const position = positionOf(id);
  if (position < 0) throw missing("object", id, after ? "starting_after" : "ending_before");
  return position;
}

/** One page of a short list, in its own order. */
export function page<Item extends Row>(url: string, items: readonly Item[], paging: Paging): Stripe.ApiList<Item> {
  const { limit = 10, ending_before: before } = paging;
  const cursor = cursorOf(paging, (id) => items.findIndex((item) => item.id === id)) ?? -1;
  const rest = before ? items.slice(0, cursor) : items.slice(cursor + 1);
  return {
    object: "list",
    data: before ? rest.slice(-limit) : rest.slice(0, limit),
    has_more: rest.length > limit,
    url,
  };
}

interface Filter<K extends Kind> {
  /** Fields that `where` can look up, the most telling first. */
  having?: Partial<Record<Field<K>, string>>;
  /** The candidates, oldest first, if they are known in another way. */
  among?: readonly Objects[K][];
  matches?: (object: Objects[K]) => boolean;
}

/** One page of a kind's objects, newest first. The cursor's object need not match the filter any longer. */
export function pageOf<K extends Kind>(
  world: World,
  kind: K,
  params: z.output<typeof listParams>,
  { having = {}, among, matches = () => true }: Filter<K> = {},
): Stripe.ApiList<Objects[K]> {
  const { limit = 10, ending_before: before, created = {} } = params;
  const { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity } = created;
  const objects = table(world, kind);
  const wanted = Object.entries(having).filter(([, value]) => value !== undefined) as [Field<K>, string][];
  const rows = among ?? (wanted[0] ? where(world, kind, ...wanted[0]) : oldestFirst(objects));

  let start = bisect(rows, (row) => createdAt(row) > gt && createdAt(row) >= gte);
  let end = bisect(rows, (row) => createdAt(row) >= lt || createdAt(row) > lte);
  const cursor = cursorOf(params, (id) => positionIn(objects, id));
  if (cursor !== undefined) {
    const firstFrom = (position: number) => bisect(rows, ({ id }) => positionIn(objects, id) >= position);
    if (before) start = Math.max(start, firstFrom(cursor + 1));
    else end = Math.min(end, firstFrom(cursor));
  }

  const found: Objects[K][] = [];
  for (let step = 0; step < end - start && found.length <= limit; step++) {
    const row = rows[before ? start + step : end - 1 - step];
    if (row && wanted.every(([field, value]) => row[field] === value) && matches(row)) found.push(row);
  }
  const data = found.slice(0, limit);
  const url = collectionPath(kind);
  return { object: "list", data: before ? data.toReversed() : data, has_more: found.length > limit, url };
}

export function collectionPath(kind: string): string {
  return `/v1/${kind.replace(".", "/")}s`;
}
