import { readAnswer, withCredential, writeRequest } from "@moneyspine/client/wire";
import { Problem, type Endpoint } from "@moneyspine/contract/api";
import type { z } from "zod";

export { ApiProblem } from "@moneyspine/client";

type Sent<Schema> = Schema extends z.ZodType ? z.input<Schema> : never;

export interface Sending<E extends Endpoint> {
  params?: Sent<E["params"]>;
  query?: Record<string, string | number>;
  body?: Sent<E["body"]>;
  idempotencyKey?: string;
}

export type ApiCaller = <E extends Endpoint>(endpoint: E, sending?: Sending<E>) => Promise<z.input<E["response"]>>;

/** Calls the API exactly once, with no key but the caller's, and holds every answer to the contract. */
export function apiCaller(
  baseUrl: string,
  credential: string,
  send: (request: Request) => Response | Promise<Response> = fetch,
): ApiCaller {
  return async <E extends Endpoint>(endpoint: E, sending: Sending<E> = {}) => {
    const response = await send(withCredential(writeRequest(baseUrl, endpoint, sending), credential));
    const body = await response.arrayBuffer();
    if (!response.ok) Problem.parse(JSON.parse(new TextDecoder().decode(body)));
    const answer = readAnswer(endpoint, response, body);
    endpoint.response.parse(answer);
    return answer as z.input<E["response"]>;
  };
}
