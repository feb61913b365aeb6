import { headerNames, Refusal, type FieldError } from "@moneyspine/contract";
import type { Endpoint } from "@moneyspine/contract/api";
import type { HonoRequest } from "hono";
import { z } from "zod";

const nothing = z.strictObject({});
const maxReportedErrors = 20;

export const idempotencyKeyHeader = z.string().regex(/^[\x20-\x7e]{1,255}$/, "must be 1 to 255 ASCII characters");

/** Parses a value, or refuses with the name of each field at fault. `whole` names the value itself. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, whole: string): z.output<Schema> {
  const result = schema.safeParse(value, { error: (issue) => (issue.input === undefined ? "is required" : undefined) });
  if (result.success) return result.data;

  const name = (path: PropertyKey[]) => path.map(String).join(".").slice(0, 200).toWellFormed() || whole;
  const errors = result.error.issues.flatMap((issue): FieldError[] => {
    if (issue.code === "unrecognized_keys") {
      return issue.keys.map((key) => ({ field: name([...issue.path, key]), message: "is not a known field" }));
    }
    const message = issue.code === "invalid_key" ? `is not a valid key: ${issue.issues[0]?.message}` : issue.message;
    return [{ field: name(issue.path), message }];
  });
  throw Refusal.ofFields("invalid_request", errors.slice(0, maxReportedErrors));
}

export async function readInput(endpoint: Endpoint, request: HonoRequest) {
  const repeated = Object.entries(request.queries()).find(([, values]) => (values?.length ?? 0) > 1);
  if (repeated) throw Refusal.ofField("invalid_request", repeated[0].slice(0, 200), "is given more than once");

  const key = endpoint.method === "post" ? request.header(headerNames.idempotencyKey) : undefined;
  return {
    params: validate(endpoint.params ?? nothing, request.param(), "path"),
    query: validate(endpoint.query ?? nothing, request.query(), "query"),
    body: validate(endpoint.body ?? nothing, await readJson(request), "body"),
    idempotencyKey: validate(idempotencyKeyHeader.optional(), key, "Idempotency-Key"),
  };
}

async function readJson(request: HonoRequest): Promise<unknown> {
  const bytes = await request.arrayBuffer();
  if (bytes.byteLength === 0) return {};
  if (!/^application\/json\s*(;|$)/i.test(request.header("content-type") ?? "")) {
    throw new Refusal("unsupported_media_type", "Send the body with Content-Type: application/json.");
  }
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw Refusal.ofField("invalid_request", "body", "is not JSON in UTF-8");
  }
}
