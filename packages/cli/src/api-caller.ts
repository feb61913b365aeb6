import { Problem, type Endpoint } from "@moneyspine/contract/api";
import type { z } from "zod";

type Sent<Schema> = Schema extends z.ZodType ? z.input<Schema> : never;

export interface Sending<E extends Endpoint> {
  params?: Sent<E["params"]>;
  query?: Record<string, string | number>;
  body?: Sent<E["body"]>;
  idempotencyKey?: string;
}

export type ApiCaller = <E extends Endpoint>(endpoint: E, sending?: Sending<E>) => Promise<z.input<E["response"]>>;

export class ApiProblem extends Error {
  override name = "ApiProblem";
  readonly status: number;
  readonly code: string;
  readonly fields: string[];

  constructor(problem: z.output<typeof Problem>) {
    super(`${problem.code}: ${problem.detail}`);
    this.status = problem.status;
    this.code = problem.code;
    this.fields = problem.errors.map(({ field }) => field);
  }
}

/** Calls the API over HTTP with a key or a token, and holds every answer to the contract. */
export function apiCaller(baseUrl: string, credential: string): ApiCaller {
  return async <E extends Endpoint>(endpoint: E, { params, query = {}, body, idempotencyKey }: Sending<E> = {}) => {
    const path = endpoint.path.replaceAll(/\{(\w+)\}/g, (_, name: string) =>
      encodeURIComponent(String(Reflect.get(params ?? {}, name))),
    );
    const url = new URL(path, baseUrl);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));

    const headers = new Headers({ authorization: `Bearer ${credential}`, "content-type": "application/json" });
    if (idempotencyKey !== undefined) headers.set("idempotency-key", idempotencyKey);
    const response = await fetch(url, { method: endpoint.method.toUpperCase(), headers, body: JSON.stringify(body) });

    const answer: unknown = await (response.ok && endpoint.mediaType ? response.text() : response.json());
    if (!response.ok) throw new ApiProblem(Problem.parse(answer));
    endpoint.response.parse(answer);
    return answer as z.input<E["response"]>;
  };
}
