import type { AttemptState, CloseReason } from "@moneyspine/contract";
import { paymentAttempts } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { lockOrder, type Order } from "../../orders/order.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { isAnyOf } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import { readRow, updateRow } from "../../platform/database/rows.ts";
import type { Transact, Tx } from "../../platform/database/transaction.ts";
import { withLease, type HoldLease } from "../../platform/leases/lease.ts";
import type { Payments } from "../context.ts";

export type PaymentAttempt = typeof paymentAttempts.$inferSelect;

/** An attempt whose session at the provider is known. */
export type KnownAttempt = PaymentAttempt & { providerReference: string };

export const isKnown = (attempt: PaymentAttempt): attempt is KnownAttempt => attempt.providerReference !== null;

/** The buyer can pay it, or soon could. An order has at most one such attempt. */
export const payableStates: AttemptState[] = ["creating", "open"];
/** Money may still come of it. */
export const liveStates: AttemptState[] = [...payableStates, "processing"];

/** How long the job leaves a half-done call to whoever began it. */
export const unfinishedAfterSeconds = minuteSeconds;

export function readAttempt(db: Queries, id: string): Promise<PaymentAttempt> {
  return readRow(db, paymentAttempts, id);
}

const inStates = prepared((db, { orderId, states }: Given<"orderId" | "states">) =>
  db
    .select()
    .from(paymentAttempts)
    .where(and(eq(paymentAttempts.orderId, orderId), isAnyOf(paymentAttempts.state, states)))
    .orderBy(paymentAttempts.id),
);

export function attemptsOf(db: Queries, orderId: string, states: AttemptState[]): Promise<PaymentAttempt[]> {
  return inStates(db, { orderId, states });
}

export function updateAttempt(db: Queries, id: string, changes: Partial<PaymentAttempt>): Promise<PaymentAttempt> {
  return updateRow(db, paymentAttempts, id, changes);
}

/** Writes down that a session is to be closed, and why, so that the job finishes it if the caller cannot. */
export function markForClosing(tx: Tx, attempt: PaymentAttempt, closeReason: CloseReason): Promise<PaymentAttempt> {
  return updateAttempt(tx, attempt.id, { closeReason, checkAt: addSeconds(tx.now, unfinishedAfterSeconds) });
}

/** Runs a transaction with the order's lease checked and the order locked. The order's lock covers its attempts. */
export type OrderLease = <T>(work: (tx: Tx, order: Order) => Promise<T>, transact?: Transact) => Promise<T>;

export const underOrderLease =
  (payments: Payments, orderId: string, hold: HoldLease): OrderLease =>
  (work, transact = payments.transact) =>
    transact(async (tx) => {
      await hold(tx);
      return work(tx, await lockOrder(tx, orderId));
    });

/** One conversation with the provider per order at a time, across all cores. */
export function withOrderLease<T>(
  payments: Payments,
  orderId: string,
  converse: (underLease: OrderLease) => Promise<T>,
): Promise<T> {
  return withLease(payments, orderId, (hold) => converse(underOrderLease(payments, orderId, hold)));
}

export const providerOf = ({ providers }: Payments, attempt: PaymentAttempt) =>
  providers[attempt.offSession ? "savedCard" : attempt.provider];

/** Writes again an attempt that a restore lost, as one whose answer never came. */
export async function restoreAttempt(
  db: Queries,
  lost: Pick<PaymentAttempt, "id" | "orderId" | "offSession" | "createdAt">,
): Promise<PaymentAttempt> {
  await db
    .insert(paymentAttempts)
    .values({
      ...lost,
      provider: "stripe",
      idempotencyKey: `${lost.id}:open`,
      request: {},
      state: "abandoned",
      closeReason: "replaced",
    })
    .onConflictDoNothing();
  return readAttempt(db, lost.id);
}
