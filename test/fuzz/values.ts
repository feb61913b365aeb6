import { shopOrigin } from "@harness/edge.ts";
import * as fc from "fast-check";
import { awkwardNumber, awkwardText, oneOf } from "./cases.ts";

/** As much of JSON Schema as the requests in the OpenAPI document use. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  enum?: unknown[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
}

export interface Sources {
  schemas: Record<string, Schema>;
  /** The ids and codes that the shop's answers have held so far. */
  known: string[];
  /** A server of the test's own. It is the only place that a webhook endpoint can come to name. */
  receiverUrl: string;
  /** A wild request has many extreme values and is mostly refused early. A tame one has few and gets further. */
  wild: boolean;
}

const periods = [
  "2020-01",
  "2026",
  "2026-Q4",
  "2026-02",
  "2026-02-30",
  "0000",
  "0000-01",
  "0001-01-01",
  "9999",
  "9999-12",
  "9999-12-31",
];
const instants = [
  "1970-01-01T00:00:00Z",
  "0000-01-01T00:00:00+23:59",
  "2040-02-29T23:59:59.999999999-23:59",
  "9998-12-31T23:59:59Z",
];

/** What the document cannot say about a field, by its name, or for a path by the collection before it. */
const meanings: Record<string, string[]> = {
  seller: ["potter", "band"],
  sellers: ["potter", "band", "weaver"],
  event: ["gig"],
  "ticketed-events": ["gig", "gig", "fair"],
  promotions: ["spring", "summer"],
  promotion_code: ["SPRING"],
  currency: ["EUR", "EUR", "EUR", "EUR", "EUR", "USD", "JPY", "KWD"],
  country: ["DE", "US"],
  sku: ["poster", "club", "seat"],
  skus: ["poster", "club"],
  plan: ["club"],
  price: ["price_club"],
  "stripe-prices": ["price_club"],
  email: ["buyer@example.com"],
  period: periods,
  through: periods,
  from: periods,
};

const byPattern = new Map<string, fc.Arbitrary<string>>();

/** Remembered, because each takes milliseconds to build. */
function matching(pattern: RegExp): fc.Arbitrary<string> {
  const arbitrary = byPattern.get(pattern.source) ?? fc.stringMatching(pattern);
  byPattern.set(pattern.source, arbitrary);
  return arbitrary;
}

function text(schema: Schema, name: string, sources: Sources): fc.Arbitrary<string> {
  if (schema.format === "date-time") return fc.constantFrom(...instants);
  if (name.endsWith("url")) {
    const origin =
      name === "url"
        ? fc.constant(sources.receiverUrl)
        : oneOf([4, fc.constant(shopOrigin)], [1, fc.constant(sources.receiverUrl)]);
    return fc.tuple(origin, oneOf([3, fc.constant("")], [1, awkwardText])).map((parts) => parts.join("/"));
  }
  if (/^customers?$/.test(name))
    return oneOf([6, fc.constantFrom("buyer", "friend")], [2, fc.uuid()], [1, awkwardText]);
  const pattern = new RegExp(schema.pattern ?? "\\S");
  const isFree = pattern.source === "\\S";
  const real = sources.known.filter((value) =>
    isFree ? name === "code" && !value.includes("_") : pattern.test(value),
  );
  const shaped = isFree
    ? fc.constantFrom("word", "x".repeat(schema.maxLength ?? 255), "注".repeat(schema.maxLength ?? 255))
    : matching(pattern);
  const likely = meanings[name] ?? (name === "percent" ? [] : real);
  const usual = likely.length > 0 ? oneOf([12, fc.constantFrom(...likely)], [1, shaped]) : shaped;
  return oneOf([sources.wild ? 3 : 40, usual], [1, awkwardText]);
}

function whole({ minimum = -(2 ** 53) + 1, maximum = 2 ** 53 - 1 }: Schema, { wild }: Sources) {
  const small = fc.constantFrom(1, 2, 100, 1000).map((value) => Math.min(Math.max(value, minimum), maximum));
  return oneOf([wild ? 2 : 6, small], [3, fc.constantFrom(minimum, maximum)], [wild ? 1 : 0, awkwardNumber]);
}

function object({ properties = {}, required = [], additionalProperties: rest }: Schema, sources: Sources) {
  if (typeof rest === "object")
    return fc.dictionary(text({ maxLength: 40 }, "key", sources), valueOf(rest, "value", sources), { maxKeys: 3 });
  const members = Object.entries(properties).map(([name, schema]) => {
    const member = valueOf(schema, name, sources).map((value): [string, unknown][] => [[name, value]]);
    const isUsual = name === "customer" || (name in meanings && !/^(seller|promotion_code)$/.test(name));
    return required.includes(name) ? member : oneOf([isUsual ? 6 : 1, member], [sources.wild ? 1 : 4, fc.constant([])]);
  });
  return fc.tuple(...members).map((entries) => Object.fromEntries(entries.flat()));
}

const resolved = (reference: string, { schemas }: Sources) => schemas[String(reference.split("/").at(-1))] ?? {};

/** Values of the shape that a schema describes, with extreme contents and the shop's real ids. */
export function valueOf(schema: Schema, name: string, sources: Sources): fc.Arbitrary<unknown> {
  if (schema.$ref) return valueOf(resolved(schema.$ref, sources), name, sources);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) return fc.oneof(...choices.map((choice) => valueOf(choice, name, sources)));
  if (Array.isArray(schema.type))
    return fc.oneof(...schema.type.map((type) => valueOf({ ...schema, type }, name, sources)));
  switch (schema.type) {
    case "string":
      return text(schema, name, sources);
    case "integer":
    case "number":
      return whole(schema, sources);
    case "boolean":
      return fc.boolean();
    case "null":
      return fc.constant(null);
    case "object":
      return object(schema, sources);
    case "array": {
      const item = valueOf(schema.items ?? {}, name, sources);
      const full = item.map((value) => Array.from({ length: Math.min(schema.maxItems ?? 100, 100) }, () => value));
      return oneOf([9, fc.array(item, { minLength: schema.minItems ?? 0, maxLength: 2 })], [1, full]);
    }
    default:
      throw new Error(`The fuzzer cannot make ${name}: ${JSON.stringify(schema)}`);
  }
}

/** The example with a few of its values replaced, and now and then a member added, all as the schema allows. */
export function variationOf(example: unknown, schema: Schema, name: string, sources: Sources): fc.Arbitrary<unknown> {
  if (schema.$ref) return variationOf(example, resolved(schema.$ref, sources), name, sources);
  const { items, properties } = schema;
  if (items && Array.isArray(example)) return fc.tuple(...example.map((one) => variationOf(one, items, name, sources)));
  if (!properties)
    return oneOf([example === undefined ? 30 : 6, fc.constant(example)], [1, valueOf(schema, name, sources)]);
  if (example === undefined) return oneOf([30, fc.constant<unknown>(undefined)], [1, valueOf(schema, name, sources)]);
  const members = Object.entries(properties).map(
    ([key, member]) => [key, variationOf(Reflect.get(Object(example), key), member, key, sources)] as const,
  );
  return fc.record(Object.fromEntries(members));
}
