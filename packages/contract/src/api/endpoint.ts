import { z } from "zod";
import { errorCodes } from "../errors.ts";
import type { Scope } from "../vocabulary.ts";

/** A buyer's token, or a seller's. */
export type TokenAccess = "token" | "seller_token";

export const needsToken = (access: Endpoint["access"]): access is TokenAccess =>
  access === "token" || access === "seller_token";

/** One operation of the HTTP API. The core's router and the OpenAPI document are both made from these. */
export interface Endpoint {
  /** The OpenAPI operation id. */
  name: string;
  method: "get" | "post" | "put" | "delete";
  /** With `{name}` for each path parameter. */
  path: string;
  summary: string;
  /** The scope that an API key needs, or the token that a browser's call through the Worker does. */
  access: Exclude<Scope, "all"> | TokenAccess;
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  status?: 201;
  /** For an answer that is not JSON. A PDF is bytes, and the others are text. */
  mediaType?: "text/csv" | "text/plain" | "application/xml" | "application/pdf";
  response: z.ZodType;
}

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(errorCodes)),
    detail: z.string(),
    errors: z.array(z.object({ field: z.string(), message: z.string() })),
  })
  .meta({ id: "Problem" });
