/** One request and its answer, with no retry and no key of its own. Every call of the API goes through here. */
import { headerNames, problemMediaType } from "@moneyspine/contract";
import type { Endpoint } from "@moneyspine/contract/api";
import { ApiProblem, NoAnswer, type ProblemDocument } from "./errors.ts";
import { parseExactly } from "./exact-json.ts";

export type Route = Pick<Endpoint, "method" | "path" | "mediaType">;

export interface Message {
  params?: unknown;
  query?: Record<string, string | number | undefined>;
  body?: unknown;
  idempotencyKey?: string;
}

/** With its placeholders, so that no customer's id gets into a log by way of an error. */
export const nameOf = ({ method, path }: Route) => `${method.toUpperCase()} ${path}`;

function segment(params: unknown, name: string): string {
  const value: unknown = Reflect.get(params ?? {}, name);
  if (Number.isSafeInteger(value)) return String(value);
  // A URL folds dots away, escaped or not, and the call would land on another route.
  if (typeof value !== "string" || /^\.{0,2}$/.test(value)) {
    throw new TypeError(`params.${name} must be a string other than "", "." and ".."`);
  }
  return encodeURIComponent(value);
}

/** All of a request but its credential. It is text, so nothing that the caller does later changes a retry. */
export interface WrittenRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: string | undefined;
}

export function writeRequest(baseUrl: string, route: Route, message: Message): WrittenRequest {
  const path = route.path.replaceAll(/\{(\w+)\}/g, (_, name: string) => segment(message.params, name));
  const url = new URL(baseUrl.replace(/\/+$/, "") + path);
  for (const [name, value] of Object.entries(message.query ?? {})) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (message.idempotencyKey !== undefined) headers[headerNames.idempotencyKey] = message.idempotencyKey;
  return { url: url.href, method: route.method.toUpperCase(), headers, body: JSON.stringify(message.body) };
}

export function withCredential({ url, headers, ...request }: WrittenRequest, credential: string): Request {
  // Following a redirect would turn a POST into a GET, whose answer would pass for the POST's.
  return new Request(url, {
    ...request,
    headers: { ...headers, authorization: `Bearer ${credential}` },
    redirect: "manual",
  });
}

export function readAnswer(route: Route, response: Response, body: ArrayBuffer, idempotencyKey?: string): unknown {
  // A proxy's own page is no PDF, though it may come with a 200.
  if (response.ok && route.mediaType === "application/pdf" && response.headers.get("content-type") === route.mediaType)
    return new Uint8Array(body);
  const text = new TextDecoder().decode(body);
  try {
    if (response.ok && route.mediaType !== "application/pdf") return route.mediaType ? text : parseExactly(text);
    if (response.headers.get("content-type")?.startsWith(problemMediaType)) {
      const requestId = response.headers.get(headerNames.requestId) ?? undefined;
      throw new ApiProblem(JSON.parse(text) as ProblemDocument, { requestId, idempotencyKey });
    }
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  const message = `${nameOf(route)} was answered with HTTP ${response.status}, but not as Moneyspine does`;
  throw new NoAnswer(message, idempotencyKey);
}
