import { createHash } from "node:crypto";

declare global {
  interface JSON {
    /** In Node since 21, and not yet in TypeScript's library. */
    rawJSON(text: string): unknown;
  }
}

const exact = (value: unknown) => (typeof value === "bigint" ? JSON.rawJSON(value.toString()) : value);

/** JSON in which a `bigint` is a number with every one of its digits. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, (_key, item: unknown) => exact(item), indent);
}

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** A hash of a request's meaning: the order of an object's keys makes no difference. */
export function fingerprint(value: unknown): string {
  return sha256(
    JSON.stringify(value, (_key, item: unknown) =>
      typeof item === "object" && item !== null && !Array.isArray(item)
        ? Object.fromEntries(Object.entries(item).toSorted(([left], [right]) => (left < right ? -1 : 1)))
        : exact(item),
    ),
  );
}

/** A value as the API writes it, for a `jsonb` column. */
export const asWritten = (value: unknown): unknown => JSON.parse(toJson(value));
