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
  return (world, result) => plans.reduce((object, names) => expand(world, object, root, names), result as Json);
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

/**
 * Copies only what lies on the path, so the result shares the rest with the state. An id that has no object behind it
 * stays an id. `ownerId` is that of the nearest object which has one.
 */
function expand(world: World, object: Json, fields: Fields, [name, ...rest]: string[], ownerId?: unknown): Json {
  const expansion = name && fields[name];
  if (!expansion) return object;
  const id = object.id ?? ownerId;
  const value = resolve(world, expansion, object[name], String(id));
  const descend = (child: unknown) => {
    if (!child || typeof child === "string") return child;
    const inner = isReference(expansion) ? fieldsOf((child as Json).object as Kind) : (expansion.fields ?? {});
    return expand(world, child as Json, inner, rest, id);
  };
  return { ...object, [name]: Array.isArray(value) ? value.map(descend) : descend(value) };
}

function resolve(world: World, expansion: Expansion, value: unknown, ownerId: string): unknown {
  if (!isReference(expansion)) return expansion.load ? (value ?? expansion.load(world, ownerId)) : value;
  if (typeof value !== "string") return value;
  for (const kind of [expansion].flat()) {
    const stored = find(world, kind, value);
    if (stored) return stored;
  }
  return value;
}
