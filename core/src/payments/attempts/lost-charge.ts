import { lostObjects } from "@moneyspine/db";
import { and, eq, gte, or, sql } from "drizzle-orm";
import { unbookedLost, type LostObject } from "../../clearing/lost.ts";
import { readOrder } from "../../orders/order.ts";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import { paymentIntentsOfOrder } from "../../stripe/payment-intents.ts";
import { sessionOfPaymentIntent } from "../../stripe/sessions.ts";
import type { Payments } from "../context.ts";
import { restoreAttempt, type OrderLease } from "./attempt.ts";
import { syncAttempt } from "./sync.ts";

/** A Checkout Session lasts a day, and is opened right after the card has asked for authentication. */
const authenticationSeconds = 2 * daySeconds;

/**
 * A restore can lose a renewal's order after it was paid. That charge then pays for the order that replaces it, also if an
 * operator has classified it, which the next reconciliation undoes. A classified charge of an earlier period stays as it is.
 */
export async function adoptLostCharge(
  payments: Payments,
  underLease: OrderLease,
  { orderId, stripeCustomerId, dueSince }: { orderId: string; stripeCustomerId: string; dueSince: Date },
): Promise<void> {
  const { db } = payments;
  const hasNoOtherOrder = sql`NOT EXISTS (SELECT FROM orders WHERE orders.id = lost_objects.order_id AND orders.id <> ${orderId})`;
  const isUnclassified = sql`NOT EXISTS (SELECT FROM balance_transactions WHERE object_id = lost_objects.id AND booked_to IS NOT NULL)`;
  const isUnclaimed = and(hasNoOtherOrder, or(isUnclassified, gte(lostObjects.createdAt, dueSince)));
  for (const lost of await unbookedLost(db, and(eq(lostObjects.stripeCustomerId, stripeCustomerId), isUnclaimed))) {
    const { rowId: id, paymentIntentId, amountMinor, currency, createdAt } = lost;
    const order = await readOrder(db, orderId);
    const fits = order.state === "pending" && amountMinor === order.externalMinor && currency === order.currency;
    if (!fits || !id || !paymentIntentId) continue;
    const sessionId = await sessionOfPaymentIntent(payments, paymentIntentId);
    if (sessionId && !(await wasTriedOffSession(payments, stripeCustomerId, lost))) continue;
    const attempt = await underLease((tx) => restoreAttempt(tx, { id, orderId, offSession: !sessionId, createdAt }));
    if (attempt.orderId === orderId)
      await syncAttempt(payments, underLease, { ...attempt, providerReference: sessionId ?? paymentIntentId });
  }
}

/** This tells a renewal that was paid on its authentication page from another purchase at the same price. */
async function wasTriedOffSession(
  payments: Payments,
  stripeCustomerId: string,
  { orderId, createdAt }: LostObject,
): Promise<boolean> {
  const since = addSeconds(createdAt, -authenticationSeconds);
  for (const id of orderId ? await paymentIntentsOfOrder(payments, stripeCustomerId, orderId, since) : [])
    if (!(await sessionOfPaymentIntent(payments, id))) return true;
  return false;
}
