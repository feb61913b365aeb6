import qs from "qs";
import { z } from "zod";
import { invalid, type ApiError } from "./errors.ts";

/** Decodes Stripe's form encoding. Every leaf is a string. */
export function decodeForm(form: string): Record<string, unknown> {
  return qs.parse(form, { depth: 10, arrayLimit: 1000, parameterLimit: 20_000, allowSparse: true });
}

export function decodeJson(body: string): unknown {
  try {
    return JSON.parse(body || "{}");
  } catch {
    throw invalid("The body must be JSON.");
  }
}

export const text = (maxLength = 5000) => z.string().min(1).max(maxLength);

export const integer = (bounds = z.int()) =>
  z
    .string()
    .regex(/^-?\d+$/, { error: "must be an integer" })
    .transform(Number)
    .pipe(bounds);

export const boolean = z.enum(["true", "false"]).transform((value) => value === "true");

export const email = text(512).regex(/^[^\s@]+@[^\s@]+$/, { error: "must be an email address" });

export const url = text().refine((value) => /^https?:\/\//i.test(value) && URL.canParse(value), "not a valid URL");

const maxMetadataKeys = 50;

const metadataPairs = z
  .preprocess(
    // Keys that are all digits decode as a list, and an empty string means no metadata.
    (value) => (Array.isArray(value) || value === "" ? Object.fromEntries(Object.entries(value)) : value),
    z.record(z.string(), z.string().max(500)),
  )
  .refine((pairs) => Object.keys(pairs).length <= maxMetadataKeys, `can have up to ${maxMetadataKeys} keys`)
  .refine((pairs) => Object.keys(pairs).every((key) => key.length <= 40), "keys can have up to 40 characters");

type Pairs = Record<string, string>;

const withoutEmpty = (pairs: Pairs) => Object.fromEntries(Object.entries(pairs).filter(([, value]) => value !== ""));

export const metadata = metadataPairs.transform(withoutEmpty);

export const metadataChanges = z.union([z.literal(""), metadataPairs]);

/** An empty value removes its key, and an empty string all keys. */
export function changedMetadata(current: Pairs, changes: Pairs | "" = {}): Pairs {
  const pairs = changes === "" ? {} : withoutEmpty({ ...current, ...changes });
  if (Object.keys(pairs).length <= maxMetadataKeys) return pairs;
  throw invalid(`Invalid metadata: can have up to ${maxMetadataKeys} keys`, "metadata");
}

export function parseParams<Schema extends z.ZodType>(schema: Schema, params: unknown): z.output<Schema> {
  const result = schema.safeParse(params, { reportInput: true });
  if (result.success) return result.data;
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  throw issue ? toError(issue) : result.error;
}

function toError(issue: z.core.$ZodIssue): ApiError {
  if (issue.code === "unrecognized_keys") {
    const param = bracketed([...issue.path, ...issue.keys.slice(0, 1)]);
    return invalid(`Received unknown parameter: ${param}`, param, "parameter_unknown");
  }
  const param = bracketed(issue.path);
  if (issue.input === undefined) return invalid(`Missing required param: ${param}.`, param, "parameter_missing");
  if (issue.input === "")
    return invalid(`You passed an empty string for '${param}'.`, param, "parameter_invalid_empty");
  const code = issue.message === "must be an integer" ? "parameter_invalid_integer" : undefined;
  return invalid(`Invalid ${param || "parameters"}: ${issue.message}`, param, code);
}

function bracketed(path: PropertyKey[]): string {
  return path.map((part, index) => (index === 0 ? String(part) : `[${String(part)}]`)).join("");
}
