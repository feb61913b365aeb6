import type { Kind } from "../world/state.ts";
import { find, type World } from "../world/world.ts";
import { invalid } from "./errors.ts";
import { expansions, type Expansion, type Fields } from "./expansions.ts";

/** What a route answers with: an object of a kind, a list of them, or something with nothing to expand. */
export type Returns = Kind | { listOf: Kind } | null;

type Json = Record<string, unknown>;

const maxDepth = 4;

/** Checks the paths now and expands later, so that a bad path refuses a request before it has any effect. */
export function planExpansion(returns: Returns, paths: string[]): (world: World, result: object) => object {
  const root = fieldsOf(returns);
  const plans = paths.map((path) => {
    const names = path.split(".");
    if (names.length > maxDepth) {
      throw invalid(`You cannot expand more than ${maxDepth} levels of a property. Property: ${path}`, "expand");
    }
    if (!leadsSomewhere(root, names)) throw invalid(`This property cannot be expanded (${path}).`, "expand");
    return names;
  });
  return (world, result) => {
    const copy = structuredClone(result) as Json;
    for (const names of plans) expand(world, copy, root, names);
    return copy;
  };
}

function fieldsOf(returns: Returns): Fields {
  if (returns === null) return {};
  return typeof returns === "string" ? (expansions[returns] ?? {}) : { data: { fields: fieldsOf(returns.listOf) } };
}

const isReference = (expansion: Expansion) => typeof expansion === "string" || Array.isArray(expansion);

function leadsSomewhere(fields: Fields, [name, ...rest]: string[]): boolean {
  if (name === undefined) return true;
  const expansion = Object.hasOwn(fields, name) && fields[name];
  if (!expansion) return false;
  if (!isReference(expansion)) return leadsSomewhere(expansion.fields ?? {}, rest);
  return [expansion].flat().some((kind) => leadsSomewhere(fieldsOf(kind), rest));
}

/** What each id that the paths expand can become. A path that leads nowhere counts as far as it goes. */
export function referencesIn(returns: Returns, paths: string[]): (Kind | Kind[])[] {
  return paths.flatMap((path) => referencesAlong(fieldsOf(returns), path.split(".").slice(0, maxDepth)));
}

function referencesAlong(fields: Fields, [name, ...rest]: string[]): (Kind | Kind[])[] {
  const expansion = name !== undefined && Object.hasOwn(fields, name) && fields[name];
  if (!expansion) return [];
  if (!isReference(expansion)) return referencesAlong(expansion.fields ?? {}, rest);
  return [expansion, ...[expansion].flat().flatMap((kind) => referencesAlong(fieldsOf(kind), rest))];
}

/** An id that has no object behind it stays an id. */
function expand(world: World, object: Json, fields: Fields, [name, ...rest]: string[]): void {
  const expansion = name && fields[name];
  if (!expansion) return;
  const value = object[name];
  if (isReference(expansion)) {
    const stored = typeof value === "string" && [expansion].flat().flatMap((kind) => find(world, kind, value) ?? [])[0];
    if (stored) object[name] = structuredClone(stored);
  } else if (expansion.load) object[name] ??= structuredClone(expansion.load(world, String(object.id)));

  for (const child of [object[name]].flat() as (Json | string | null)[]) {
    if (!child || typeof child === "string") continue;
    expand(world, child, isReference(expansion) ? fieldsOf(child.object as Kind) : (expansion.fields ?? {}), rest);
  }
}
