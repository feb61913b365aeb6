import type { z } from "zod";
import { invalid, type ApiError } from "./errors.ts";

export const isV2 = (path: string) => path.startsWith("/v2/");

/** The v2 API writes times as RFC 3339. */
export const timestamp = (seconds: number) => new Date(seconds * 1000).toISOString();

export function invalidField(field: string, message: string): ApiError {
  return invalid(`Some fields in the request were invalid: '${field}: ${message}'`, undefined, "invalid_fields");
}

export function parseFields<Schema extends z.ZodType>(schema: Schema, fields: unknown): z.output<Schema> {
  const result = schema.safeParse(fields);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (!issue) throw result.error;
  if (issue.code === "unrecognized_keys")
    throw invalidField([...issue.path, issue.keys[0]].join("."), "Unknown field.");
  throw invalidField(issue.path.join("."), issue.message);
}
