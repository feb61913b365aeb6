import type { IntentState, PaymentEventResult } from "@moneyspine/contract";
import { maxOrderWindowSeconds } from "@moneyspine/contract/api";
import { orders, paymentEvents } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { readOrder, type Order } from "../../orders/order.ts";
import { closeOrder, isOpen, markProcessing } from "../../orders/transition.ts";
import { addSeconds, daySeconds, hourSeconds } from "../../platform/clock.ts";
import { isNotErased } from "../../platform/customers/customer.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Payments } from "../context.ts";
import type { Reading } from "../providers/provider.ts";
import {
  intentsOf,
  liveStates,
  markForClosing,
  payableStates,
  readIntent,
  updateIntent,
  type Intent,
} from "./attempt.ts";
import { receivePayment } from "./receive.ts";

/** A delayed payment is also asked after this often, in case its event never comes. */
const processingPollSeconds = 6 * hourSeconds;

/** A voucher or a transfer that the buyer never pays may never be reported as failed. */
const isOverdue = (intent: Intent, now: Date) => addSeconds(intent.createdAt, 30 * daySeconds) <= now;

export interface Observation {
  intentId: string;
  reference: string;
  reading: Reading;
  /** The provider's event that made us look, if one did. */
  eventId: string | null;
}

/**
 * Makes a locked order match what the provider says of one of its intents. Webhooks, the return page, cancelling
 * and expiry all end here, so their order and their number make no difference.
 */
export async function recordReading(payments: Payments, tx: Tx, order: Order, observation: Observation): Promise<void> {
  const { reference, reading, eventId } = observation;
  const intent = await readIntent(tx, observation.intentId);
  if ((intent.providerReference ?? reference) !== reference)
    throw new Error(`${reference} is not the page of ${intent.id}`);

  const state = nextState(intent.state, reading.status);
  await updateIntent(tx, intent.id, {
    state,
    providerReference: reference,
    providerPaymentId: reading.paymentId ?? intent.providerPaymentId,
    url: state === "open" ? (intent.url ?? reading.url) : null,
    checkAt: nextCheckAt(intent, state, tx.now),
  });

  let result: PaymentEventResult = state !== intent.state || reading.status === "declined" ? "recorded" : "unchanged";
  if (reading.status === "succeeded")
    result = await receivePayment(payments, tx, { order, intent, receipt: reading.receipt });
  else if (state !== intent.state) await followIntent(payments, tx, order, intent, state);

  // An order has one payable intent at most, so if this was it, there is no other.
  if ((result === "settled" || state === "processing") && !payableStates.includes(intent.state))
    await stopFurtherPayment(tx, order);
  if (result === "unapplied" || (state === "processing" && isOverdue(intent, tx.now)))
    await stopWaiting(payments, tx, order);
  // A guest may have given their address only on the payment page.
  if (order.buyerEmail === null && reading.buyerEmail !== null) {
    await tx
      .update(orders)
      .set({ buyerEmail: reading.buyerEmail })
      .where(and(eq(orders.id, order.id), isNotErased(orders.customerId)));
  }
  await addPaymentEvent(tx, {
    intentId: intent.id,
    providerEventId: eventId,
    type: reading.status,
    result,
    recordedAt: tx.now,
  });
}

const addPaymentEvent = prepared(
  (
    db,
    {
      intentId,
      providerEventId,
      type,
      result,
      recordedAt,
    }: Given<"intentId" | "providerEventId" | "type" | "result" | "recordedAt">,
  ) => db.insert(paymentEvents).values({ intentId, providerEventId, type, result, recordedAt }).onConflictDoNothing(),
);

/** Money always moves an intent on, even one that we had given up. Nothing moves it back. */
function nextState(current: IntentState, status: Reading["status"]): IntentState {
  if (current === "succeeded") return current;
  if (status === "open" || status === "declined") return current === "creating" ? "open" : current;
  return status;
}

function nextCheckAt(intent: Intent, state: IntentState, now: Date): Date | null {
  if (state === "processing") return isOverdue(intent, now) ? null : addSeconds(now, processingPollSeconds);
  return state === "open" && intent.closeReason ? intent.checkAt : null;
}

/** What the order does when an intent changes state without money. */
async function followIntent(
  payments: Payments,
  tx: Tx,
  order: Order,
  before: Intent,
  state: IntentState,
): Promise<void> {
  if (state === "processing" && order.state === "pending") return markProcessing(tx, order);

  const wasLastHope =
    isOpen(order) && liveStates.includes(before.state) && (await intentsOf(tx, order.id, ["processing"])).length === 0;
  if (!wasLastHope) return;
  if (state === "failed" || (state === "expired" && before.state === "processing")) {
    return closeOrder(payments, tx, order, "failed");
  }
  // Without a reason of ours, the page ran out by Stripe's clock, or somebody expired it there.
  // An order that was meant to outlast any one page, as a renewal is, stays open.
  const outlastsPage =
    order.expiresAt > addSeconds(before.createdAt, maxOrderWindowSeconds) && order.expiresAt > tx.now;
  const reason = before.closeReason ?? (outlastsPage ? "replaced" : "expired");
  if (state === "expired" && reason !== "replaced") return closeOrder(payments, tx, order, reason);
}

/** Once money has come or is on its way, any other page of the order could only bring a second payment. */
async function stopFurtherPayment(tx: Tx, order: Order): Promise<void> {
  for (const other of await intentsOf(tx, order.id, payableStates)) await markForClosing(tx, other, "replaced");
}

/** Neither expiry nor cancelling ends a processing order, so it fails here once no payment that could settle it is due. */
async function stopWaiting(payments: Payments, tx: Tx, order: Order): Promise<void> {
  if (order.state !== "processing" || !isOpen(await readOrder(tx, order.id))) return;
  const awaited = await intentsOf(tx, order.id, ["processing"]);
  if (awaited.every((intent) => isOverdue(intent, tx.now))) await closeOrder(payments, tx, order, "failed");
}
