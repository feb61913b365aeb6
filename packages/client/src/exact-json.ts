import { InexactAmount } from "./errors.ts";

/** `JSON.parse`, except that it throws rather than round an integer. */
export function parseExactly(json: string): unknown {
  return JSON.parse(json, (field, value: unknown) => {
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) throw new InexactAmount(field, json);
    return value;
  });
}
