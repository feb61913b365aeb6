import { problemDocument, Refusal } from "@moneyspine/contract";
import { idempotencyKeys } from "@moneyspine/db";
import { and, eq, inArray, isNotNull } from "drizzle-orm";
import { one, type Queries } from "../database/pool.ts";
import { prepared, type Given } from "../database/prepared.ts";
import { countRows } from "../database/sums.ts";
import type { Tx } from "../database/transaction.ts";
import { fingerprint, toJson } from "../json.ts";
import type { Store } from "../store.ts";
import type { Call, Route } from "./route.ts";

export interface Reply {
  status: number;
  body: string | Uint8Array;
  replayed: boolean;
}

/** A fresh reply, and the body to keep for a repeat of its request. */
interface Outcome {
  reply: Reply;
  kept: string | null;
}

type KeyedRequest = Omit<typeof idempotencyKeys.$inferSelect, "responseStatus" | "responseBody">;

/**
 * Runs a call. Under an idempotency key the first answer to be stored is the answer to every repeat, refusals
 * included. A 5xx or a 429 is never stored, so a repeat runs again.
 */
export async function answer(store: Store, route: Route, call: Call): Promise<Reply> {
  // guard: request-key
  const key = call.idempotencyKey;
  if (key === undefined) {
    const result = await (route.atomic ? store.transact((tx) => route.handle(tx, call)) : route.handle(call));
    return replyOf(route, result);
  }

  const row = { caller: call.caller, route: route.endpoint.name, key, createdAt: store.clock.now() };
  const request = { ...row, requestHash: fingerprint([call.params, call.query, call.body]) };
  // An atomic route takes the key in its own transaction.
  const earlier = !route.atomic && (await takeKey(store.db, request));
  if (earlier) return earlier;

  const firstOr = (run: (tx: Tx) => Promise<Outcome>) => store.transact((tx) => keepFirst(tx, request, run));
  try {
    if (route.atomic) return await firstOr(async (tx) => success(route, await route.handle(tx, call)));
    const outcome = success(route, await route.handle(call));
    return await firstOr(async () => outcome);
  } catch (error) {
    if (!(error instanceof Refusal) || error.status >= 500 || error.status === 429) {
      // The key stays bound to these parameters, if the database lets it.
      if (route.atomic) await takeKey(store.db, request).catch(() => {});
      throw error;
    }
    const body = problemDocument(error);
    return firstOr(async () => ({ reply: { status: error.status, body, replayed: false }, kept: body }));
  }
}

export async function hasAnswer(db: Queries, callers: string[], route: string, key: string): Promise<boolean> {
  const kept = idempotencyKeys;
  const isOwn = and(inArray(kept.caller, callers), eq(kept.route, route), eq(kept.key, key));
  return (await countRows(db, kept, and(isOwn, isNotNull(kept.responseStatus)))) > 0;
}

const replyOf = ({ endpoint }: Route, result: unknown): Reply => ({
  status: endpoint.status ?? 200,
  body: typeof result === "string" || result instanceof Uint8Array ? result : toJson(result),
  replayed: false,
});

function success(route: Route, result: unknown): Outcome {
  const kept = route.forReplay ? route.forReplay(result) : result;
  return { reply: replyOf(route, result), kept: kept === null ? null : toJson(kept) };
}

const insertOrLock = prepared((db, { caller, route, key, requestHash, createdAt }: Given<keyof KeyedRequest>) =>
  db
    .insert(idempotencyKeys)
    .values({ caller, route, key, requestHash, createdAt })
    .onConflictDoUpdate({ target: [idempotencyKeys.caller, idempotencyKeys.route, idempotencyKeys.key], set: { key } })
    .returning(),
);

const storeAnswer = prepared((db, given: Given<"caller" | "route" | "key" | "status" | "body">) => {
  const { caller, route, key } = idempotencyKeys;
  return db
    .update(idempotencyKeys)
    .set({ responseStatus: given.status, responseBody: given.body })
    .where(and(eq(caller, given.caller), eq(route, given.route), eq(key, given.key)));
});

/** Returns the answer that the key has, if any. In a transaction it also locks the key. */
async function takeKey(db: Queries, request: KeyedRequest): Promise<Reply | undefined> {
  const { requestHash, responseStatus: status, responseBody: body } = one(await insertOrLock(db, request));
  if (requestHash !== request.requestHash) throw new Refusal("idempotency_key_reused");
  return status !== null && body !== null ? { status, body, replayed: true } : undefined;
}

async function keepFirst(tx: Tx, request: KeyedRequest, run: (tx: Tx) => Promise<Outcome>): Promise<Reply> {
  const earlier = await takeKey(tx, request);
  if (earlier) return earlier;
  const { reply, kept } = await run(tx);
  if (kept !== null) tx.pipeline(storeAnswer(tx, { ...request, status: reply.status, body: kept }));
  return reply;
}
