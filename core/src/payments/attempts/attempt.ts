import type { CloseReason, IntentState } from "@moneyspine/contract";
import { paymentIntents } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { lockOrder, type Order } from "../../orders/order.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { isAnyOf } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import { readRow, updateRow } from "../../platform/database/rows.ts";
import type { Transact, Tx } from "../../platform/database/transaction.ts";
import { withLease } from "../../platform/leases/lease.ts";
import type { Payments } from "../context.ts";

export type Intent = typeof paymentIntents.$inferSelect;

/** An intent whose page at the provider is known. */
export type KnownIntent = Intent & { providerReference: string };

export const isKnown = (intent: Intent): intent is KnownIntent => intent.providerReference !== null;

/** The buyer can pay it, or soon could. An order has at most one such intent. */
export const payableStates: IntentState[] = ["creating", "open"];
/** Money may still come of it. */
export const liveStates: IntentState[] = [...payableStates, "processing"];

/** How long the job leaves a half-done call to whoever began it. */
export const unfinishedAfterSeconds = minuteSeconds;

export function readIntent(db: Queries, id: string): Promise<Intent> {
  return readRow(db, paymentIntents, id);
}

const inStates = prepared((db, { orderId, states }: Given<"orderId" | "states">) =>
  db
    .select()
    .from(paymentIntents)
    .where(and(eq(paymentIntents.orderId, orderId), isAnyOf(paymentIntents.state, states)))
    .orderBy(paymentIntents.id),
);

export function intentsOf(db: Queries, orderId: string, states: IntentState[]): Promise<Intent[]> {
  return inStates(db, { orderId, states });
}

export function updateIntent(db: Queries, id: string, changes: Partial<Intent>): Promise<Intent> {
  return updateRow(db, paymentIntents, id, changes);
}

/** Writes down that a page is to be closed, and why, so that the job finishes it if the caller cannot. */
export function markForClosing(tx: Tx, intent: Intent, closeReason: CloseReason): Promise<Intent> {
  return updateIntent(tx, intent.id, { closeReason, checkAt: addSeconds(tx.now, unfinishedAfterSeconds) });
}

/** Runs a transaction with the order's lease checked and the order locked. The order's lock covers its intents. */
export type Turn = <T>(work: (tx: Tx, order: Order) => Promise<T>, transact?: Transact) => Promise<T>;

/** One conversation with the provider per order at a time, across all cores. */
export function withTurn<T>(payments: Payments, orderId: string, converse: (turn: Turn) => Promise<T>): Promise<T> {
  return withLease(payments, orderId, (hold) =>
    converse((work, transact = payments.transact) =>
      transact(async (tx) => {
        await hold(tx);
        return work(tx, await lockOrder(tx, orderId));
      }),
    ),
  );
}

export const providerOf = ({ providers }: Payments, intent: Intent) =>
  providers[intent.offSession ? "savedCard" : intent.provider];
