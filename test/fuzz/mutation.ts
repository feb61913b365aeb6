import * as fc from "fast-check";
import { awkwardNumber, awkwardText, nested } from "./cases.ts";

/** As JSON text, because some of these are more than `JSON.stringify` can write. */
const replacement = fc.oneof(
  awkwardText.map((text) => JSON.stringify(text)),
  awkwardNumber.map(String),
  fc.constantFrom("null", "true", "[]", "{}", "[null]", "1e999", "-0", '{"__proto__":{"id":1}}', '{"toString":1}'),
  fc.constantFrom(nested(20_000), `${'{"a":'.repeat(20_000)}1${"}".repeat(20_000)}`),
  fc.json({ maxDepth: 2 }),
);

type Path = string[];
const isContainer = (value: unknown): value is object => typeof value === "object" && value !== null;

function pathsIn(value: unknown, depth: number): Path[] {
  if (!isContainer(value) || depth === 0) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner, depth - 1).map((path) => [key, ...path]),
  ]);
}

function replaced(value: unknown, [key, ...rest]: Path, put: unknown): unknown {
  if (key === undefined || !isContainer(value)) return put;
  const inner = replaced(Reflect.get(value, key), rest, put);
  return Array.isArray(value) ? value.with(Number(key), inner) : { ...value, [key]: inner };
}

/** The JSON of a value with one thing wrong: a member replaced, removed or added, or the text cut short. */
export function mutated(value: unknown, depth = 6): fc.Arbitrary<string> {
  const mark = "<replaced>";
  const whole = JSON.stringify(value);
  const path = fc.constantFrom<Path>([], ...pathsIn(value, depth));
  const replacing = (at: fc.Arbitrary<Path>) =>
    fc
      .tuple(at, replacement)
      .map(([where, json]) => JSON.stringify(replaced(value, where, mark)).replace(`"${mark}"`, () => json));
  return fc.oneof(
    { weight: 7, arbitrary: replacing(path) },
    replacing(awkwardText.map((key) => [key])),
    path.map((where) => JSON.stringify(replaced(value, where, undefined)) ?? ""),
    fc.nat(whole.length).map((length) => whole.slice(0, length)),
  );
}
