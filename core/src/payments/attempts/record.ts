import type { AttemptState, PaymentEventResult } from "@moneyspine/contract";
import { maxOrderWindowSeconds } from "@moneyspine/contract/api";
import { orders, paymentAttempts, paymentEvents } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { readOrder, type Order } from "../../orders/order.ts";
import { closeOrder, isOpen, markProcessing } from "../../orders/transition.ts";
import { addSeconds, daySeconds, hourSeconds } from "../../platform/clock.ts";
import { isNotErased } from "../../platform/customers/customer.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import { changeRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { PaymentSnapshot } from "../../stripe/payment-intents.ts";
import type { Payments } from "../context.ts";
import { attemptsOf, liveStates, markForClosing, payableStates, readAttempt, type PaymentAttempt } from "./attempt.ts";
import { receivePayment } from "./receive.ts";

/** A delayed payment is also asked after this often, in case its event never comes. */
const processingPollSeconds = 6 * hourSeconds;

/** A voucher or a transfer that the buyer never pays may never be reported as failed. */
const isOverdue = (attempt: PaymentAttempt, now: Date) => addSeconds(attempt.createdAt, 30 * daySeconds) <= now;

export interface Observation {
  attemptId: string;
  reference: string;
  snapshot: PaymentSnapshot;
  /** The provider's event that made us look, if one did. */
  eventId: string | null;
}

/**
 * Makes a locked order match what the provider says of one of its attempts. Webhooks, the return page, cancelling
 * and expiry all end here, so their order and their number make no difference.
 */
export async function recordSnapshot(
  payments: Payments,
  tx: Tx,
  order: Order,
  observation: Observation,
): Promise<void> {
  const { reference, snapshot, eventId } = observation;
  const attempt = await readAttempt(tx, observation.attemptId);
  if ((attempt.providerReference ?? reference) !== reference)
    throw new Error(`${reference} is not the session of ${attempt.id}`);

  const state = nextState(attempt.state, snapshot.status);
  changeRow(tx, paymentAttempts, attempt.id, {
    state,
    providerReference: reference,
    providerPaymentId: snapshot.paymentId ?? attempt.providerPaymentId,
    url: state === "open" ? (attempt.url ?? snapshot.url) : null,
    checkAt: nextCheckAt(attempt, state, tx.now),
  });

  let result: PaymentEventResult = state !== attempt.state || snapshot.status === "declined" ? "recorded" : "unchanged";
  if (snapshot.status === "succeeded")
    result = await receivePayment(payments, tx, { order, attempt, charge: snapshot.charge });
  else if (state !== attempt.state) await followAttempt(payments, tx, order, attempt, state);

  // An order has one payable attempt at most, so if this was it, there is no other.
  if ((result === "settled" || state === "processing") && !payableStates.includes(attempt.state))
    await stopFurtherPayment(tx, order);
  if (result === "unapplied" || (state === "processing" && isOverdue(attempt, tx.now)))
    await stopWaiting(payments, tx, order);
  // A guest may have given their address only on the payment page.
  if (order.buyerEmail === null && snapshot.buyerEmail !== null) {
    await tx
      .update(orders)
      .set({ buyerEmail: snapshot.buyerEmail })
      .where(and(eq(orders.id, order.id), isNotErased(orders.customerId)));
  }
  addPaymentEvent(tx, { attemptId: attempt.id, providerEventId: eventId, type: snapshot.status, result });
}

type PaymentEvent = Omit<typeof paymentEvents.$inferSelect, "id">;

const insertOnce = prepared((db, { attemptId, providerEventId, type, result, recordedAt }: Given<keyof PaymentEvent>) =>
  db.insert(paymentEvents).values({ attemptId, providerEventId, type, result, recordedAt }).onConflictDoNothing(),
);

export function addPaymentEvent(tx: Tx, event: Omit<PaymentEvent, "recordedAt">): void {
  tx.pipeline(insertOnce(tx, { ...event, recordedAt: tx.now }));
}

/** Money always moves an attempt on, even one that we had given up. Nothing moves it back. */
function nextState(current: AttemptState, status: PaymentSnapshot["status"]): AttemptState {
  if (current === "succeeded") return current;
  if (status === "open" || status === "declined") return current === "creating" ? "open" : current;
  return status;
}

function nextCheckAt(attempt: PaymentAttempt, state: AttemptState, now: Date): Date | null {
  if (state === "processing") return isOverdue(attempt, now) ? null : addSeconds(now, processingPollSeconds);
  return state === "open" && attempt.closeReason ? attempt.checkAt : null;
}

/** What the order does when an attempt changes state without money. */
async function followAttempt(
  payments: Payments,
  tx: Tx,
  order: Order,
  before: PaymentAttempt,
  state: AttemptState,
): Promise<void> {
  if (state === "processing" && order.state === "pending") return markProcessing(tx, order);

  const wasLastLiveAttempt =
    isOpen(order) && liveStates.includes(before.state) && (await attemptsOf(tx, order.id, ["processing"])).length === 0;
  if (!wasLastLiveAttempt) return;
  if (state === "failed" || (state === "expired" && before.state === "processing")) {
    return closeOrder(payments, tx, order, "failed");
  }
  // Without a reason of ours, the session ran out by Stripe's clock, or somebody expired it there.
  // An order that was meant to outlast any one session, as a renewal is, stays open.
  const outlastsSession =
    order.expiresAt > addSeconds(before.createdAt, maxOrderWindowSeconds) && order.expiresAt > tx.now;
  const reason = before.closeReason ?? (outlastsSession ? "replaced" : "expired");
  if (state === "expired" && reason !== "replaced") return closeOrder(payments, tx, order, reason);
}

/** Once money has come or is on its way, any other session of the order could only bring a second payment. */
async function stopFurtherPayment(tx: Tx, order: Order): Promise<void> {
  for (const other of await attemptsOf(tx, order.id, payableStates)) await markForClosing(tx, other, "replaced");
}

/** Neither expiry nor cancelling ends a processing order, so it fails here once no payment that could settle it is due. */
async function stopWaiting(payments: Payments, tx: Tx, order: Order): Promise<void> {
  if (order.state !== "processing" || !isOpen(await readOrder(tx, order.id))) return;
  const awaited = await attemptsOf(tx, order.id, ["processing"]);
  if (awaited.every((attempt) => isOverdue(attempt, tx.now))) await closeOrder(payments, tx, order, "failed");
}
