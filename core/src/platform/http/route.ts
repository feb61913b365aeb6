import type { TokenHolder } from "@moneyspine/contract";
import type { Endpoint } from "@moneyspine/contract/api";
import type { z } from "zod";
import type { Tx } from "../database/transaction.ts";

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : unknown;

/** A request that has been authorized and validated. */
export interface Call<E extends Endpoint = Endpoint> {
  params: Parsed<E["params"]>;
  query: Parsed<E["query"]>;
  body: Parsed<E["body"]>;
  /** The API key's id, or a name for the token's holder. */
  caller: string;
  holder: E["access"] extends "token" ? TokenHolder : TokenHolder | undefined;
  /** The shop's id for the seller whose token it is. */
  seller?: string;
  idempotencyKey: string | undefined;
}

type Answer<E extends Endpoint> = z.output<E["response"]>;

interface RouteOptions<E extends Endpoint> {
  /** For an answer that holds a secret: what to store in its place, or null to run again on a repeat. */
  forReplay?(answer: Answer<E>): Answer<E> | null;
}

export type Route = { endpoint: Endpoint; forReplay?(answer: unknown): unknown } & (
  | { atomic: false; handle(call: Call): Promise<unknown> }
  | { atomic: true; handle(tx: Tx, call: Call): Promise<unknown> }
);

/**
 * A handler that only reads, or that calls Stripe and so needs several transactions.
 * It must be safe to run twice, because a crash can come between its work and the storing of its answer.
 */
export function route<E extends Endpoint>(
  endpoint: E,
  handle: (call: Call<E>) => Promise<Answer<E>>,
  options: RouteOptions<E> = {},
): Route {
  return { endpoint, atomic: false, handle, ...options };
}

/** A handler whose work commits in one transaction with the answer stored for its idempotency key. */
export function atomicRoute<E extends Endpoint>(
  endpoint: E,
  handle: (tx: Tx, call: Call<E>) => Promise<Answer<E>>,
  options: RouteOptions<E> = {},
): Route {
  return { endpoint, atomic: true, handle, ...options };
}
