import type Stripe from "stripe";
import { z } from "zod";
import type { Kind, Objects } from "../world/state.ts";
import { all, type World } from "../world/world.ts";
import { invalid, missing } from "./errors.ts";
import { integer, text } from "./params.ts";

export const pageParams = z
  .strictObject({ limit: integer(z.int().min(1).max(100)), starting_after: text(), ending_before: text() })
  .partial();

const range = z.strictObject({ gt: integer(), gte: integer(), lt: integer(), lte: integer() }).partial();

export const listParams = pageParams.extend({
  created: z.preprocess((value) => (typeof value === "string" ? { gte: value, lte: value } : value), range).optional(),
});

/** One page of `items`. The cursor is placed before filtering, since its object may have stopped matching. */
export function page<Item extends { id: string }>(
  url: string,
  items: Item[],
  { limit = 10, starting_after: after, ending_before: before }: z.output<typeof pageParams>,
  matches: (item: Item) => boolean = () => true,
): Stripe.ApiList<Item> {
  if (after && before) {
    throw invalid("You may only specify one of starting_after and ending_before.", undefined, "parameters_exclusive");
  }
  const cursor = after ?? before;
  const position = items.findIndex(({ id }) => id === cursor);
  if (cursor && position < 0) throw missing("object", cursor, after ? "starting_after" : "ending_before");
  const rest = (before ? items.slice(0, position) : items.slice(position + 1)).filter(matches);
  const data = before ? rest.slice(-limit) : rest.slice(0, limit);
  return { object: "list", data, has_more: rest.length > limit, url };
}

/** One page of a kind's objects, newest first. */
export function pageOf<K extends Kind>(
  world: World,
  kind: K,
  params: z.output<typeof listParams>,
  matches: (object: Objects[K]) => boolean,
): Stripe.ApiList<Objects[K]> {
  const { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity } = params.created ?? {};
  const inRange = ({ created }: Objects[K]) => created > gt && created >= gte && created < lt && created <= lte;
  const newestFirst = all(world, kind)
    .toReversed()
    .toSorted((left, right) => right.created - left.created);
  return page(collectionPath(kind), newestFirst, params, (object) => inRange(object) && matches(object));
}

/** Whether the object has each of the values that were asked for. */
export function hasFields<Item extends object>(object: Item, wanted: { [Field in keyof Item]?: string }): boolean {
  return Object.entries(wanted).every(([field, value]) => value === undefined || object[field as keyof Item] === value);
}

export function collectionPath(kind: string): string {
  return `/v1/${kind.replace(".", "/")}s`;
}
