import { problemDocument, Refusal } from "@moneyspine/contract";
import { idempotencyKeys } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { one } from "../database/pool.ts";
import type { Tx } from "../database/transaction.ts";
import { fingerprint, toJson } from "../json.ts";
import type { Store } from "../store.ts";
import type { Call, Route } from "./route.ts";

export interface Reply {
  status: number;
  body: string;
  replayed: boolean;
}

/** A fresh reply, and the body to keep for a repeat of its request. */
interface Outcome {
  reply: Reply;
  kept: string | null;
}

type KeyRow = typeof idempotencyKeys.$inferSelect;

/**
 * Runs a call. Under an idempotency key the first answer to be stored is the answer to every repeat, refusals
 * included. A 5xx or a 429 is never stored, so a repeat runs again.
 */
export async function answer(store: Store, route: Route, call: Call): Promise<Reply> {
  // guard: request-key
  const key = call.idempotencyKey;
  if (key === undefined) {
    const result = await (route.atomic ? store.transact((tx) => route.handle(tx, call)) : route.handle(call));
    return success(route, result).reply;
  }

  const row = await takeKey(store, route, call, key);
  const earlier = storedReply(row);
  if (earlier) return earlier;

  const firstOr = (run: (tx: Tx) => Promise<Outcome>) => store.transact((tx) => keepFirst(tx, row, run));
  try {
    if (route.atomic) return await firstOr(async (tx) => success(route, await route.handle(tx, call)));
    const outcome = success(route, await route.handle(call));
    return await firstOr(async () => outcome);
  } catch (error) {
    if (!(error instanceof Refusal) || error.status >= 500 || error.status === 429) throw error;
    const body = problemDocument(error);
    return firstOr(async () => ({ reply: { status: error.status, body, replayed: false }, kept: body }));
  }
}

function success(route: Route, result: unknown): Outcome {
  const kept = route.forReplay ? route.forReplay(result) : result;
  return {
    reply: {
      status: route.endpoint.status ?? 200,
      body: typeof result === "string" ? result : toJson(result),
      replayed: false,
    },
    kept: kept === null ? null : toJson(kept),
  };
}

async function takeKey({ db, clock }: Store, route: Route, call: Call, key: string): Promise<KeyRow> {
  const requestHash = fingerprint([call.params, call.query, call.body]);
  const row = one(
    await db
      .insert(idempotencyKeys)
      .values({ caller: call.caller, route: route.endpoint.name, key, requestHash, createdAt: clock.now() })
      .onConflictDoUpdate({
        target: [idempotencyKeys.caller, idempotencyKeys.route, idempotencyKeys.key],
        set: { key },
      })
      .returning(),
  );
  if (row.requestHash !== requestHash) throw new Refusal("idempotency_key_reused");
  return row;
}

async function keepFirst(tx: Tx, { caller, route, key }: KeyRow, run: (tx: Tx) => Promise<Outcome>): Promise<Reply> {
  const thisKey = and(
    eq(idempotencyKeys.caller, caller),
    eq(idempotencyKeys.route, route),
    eq(idempotencyKeys.key, key),
  );
  const earlier = storedReply(one(await tx.select().from(idempotencyKeys).where(thisKey).for("update")));
  if (earlier) return earlier;
  const { reply, kept } = await run(tx);
  if (kept !== null)
    await tx.update(idempotencyKeys).set({ responseStatus: reply.status, responseBody: kept }).where(thisKey);
  return reply;
}

function storedReply({ responseStatus: status, responseBody: body }: KeyRow): Reply | undefined {
  return status !== null && body !== null ? { status, body, replayed: true } : undefined;
}
