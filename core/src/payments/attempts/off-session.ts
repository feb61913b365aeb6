import { lostObjects, paymentAttempts } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq, sql } from "drizzle-orm";
import { unbookedLost } from "../../clearing/lost.ts";
import { readOrder } from "../../orders/order.ts";
import { addSeconds } from "../../platform/clock.ts";
import { insertRow } from "../../platform/database/rows.ts";
import { Outage } from "../../platform/failures.ts";
import { offSessionParams, type SavedCard } from "../../stripe/payment-intents.ts";
import { sessionOfPaymentIntent } from "../../stripe/sessions.ts";
import type { Payments } from "../context.ts";
import { forgetIfDeleted } from "../stripe-customers/deleted.ts";
import {
  attemptsOf,
  markForClosing,
  payableStates,
  restoreAttempt,
  unfinishedAfterSeconds,
  withOrderLease,
  type OrderLease,
} from "./attempt.ts";
import { finishAttempt } from "./close.ts";
import { sendAttempt } from "./send.ts";
import { syncAttempt } from "./sync.ts";

export type ChargeOutcome = "paid" | "card_declined" | "authentication_required" | "no_card";

/** Tries a saved card on an order, after settling whatever was tried before. A decline leaves the order pending. */
export function chargeSavedCard(payments: Payments, orderId: string, card: SavedCard): Promise<ChargeOutcome> {
  return withOrderLease(payments, orderId, async (underLease) => {
    const earlier = await underLease(async (tx) => {
      const [attempt] = await attemptsOf(tx, orderId, payableStates);
      return attempt && markForClosing(tx, attempt, attempt.closeReason ?? "replaced");
    });
    if (earlier) await finishAttempt(payments, underLease, earlier);

    await adoptLostCharge(payments, underLease, orderId, card);

    const attempt = await underLease(async (tx, order) => {
      if (order.state !== "pending") return undefined;
      const id = tx.newId("int");
      const amount = money(order.externalMinor, order.currency);
      return insertRow(tx, paymentAttempts, {
        id,
        orderId,
        provider: "stripe",
        offSession: true,
        idempotencyKey: `${id}:open`,
        request: offSessionParams(payments, { attemptId: id, orderId, amount }, card),
        state: "creating",
        // This is what keeps the order open if the attempt comes to nothing.
        closeReason: "replaced",
        checkAt: addSeconds(tx.now, unfinishedAfterSeconds),
        createdAt: tx.now,
      });
    });

    if (attempt) {
      const outcome = await sendAttempt(payments, underLease, attempt);
      if (outcome.status === "refused") {
        const { status, code } = outcome.error;
        if (status === 404) throw outcome.error;
        const { customerId } = await readOrder(payments.db, orderId);
        const holder = { id: customerId, stripeCustomerId: card.stripeCustomerId };
        if (await forgetIfDeleted(payments, outcome.error, holder)) return "no_card";
        return code === "authentication_required" ? code : "card_declined";
      }
      await syncAttempt(payments, underLease, { ...attempt, providerReference: outcome.object.reference });
    }
    const { state } = await readOrder(payments.db, orderId);
    if (state === "processing") throw new Outage(`The charge for ${orderId} has not ended yet`);
    return state === "paid" ? state : "card_declined";
  });
}

/** A restore can lose a renewal's order after its card was charged. That charge then pays for the order that replaces it. */
async function adoptLostCharge(
  payments: Payments,
  underLease: OrderLease,
  orderId: string,
  card: SavedCard,
): Promise<void> {
  const { db } = payments;
  const isUnclaimed = sql`NOT EXISTS (SELECT FROM orders WHERE orders.id = lost_objects.order_id AND orders.id <> ${orderId})
    AND NOT EXISTS (SELECT FROM balance_transactions WHERE object_id = lost_objects.id AND booked_to IS NOT NULL)`;
  const candidates = await unbookedLost(db, and(eq(lostObjects.stripeCustomerId, card.stripeCustomerId), isUnclaimed));
  for (const { rowId: id, paymentIntentId, amountMinor, currency, createdAt } of candidates) {
    const order = await readOrder(db, orderId);
    const fits = order.state === "pending" && amountMinor === order.externalMinor && currency === order.currency;
    if (!fits || !id || !paymentIntentId || (await sessionOfPaymentIntent(payments, paymentIntentId))) continue;
    const attempt = await underLease((tx) => restoreAttempt(tx, { id, orderId, offSession: true, createdAt }));
    if (attempt.orderId === orderId)
      await syncAttempt(payments, underLease, { ...attempt, providerReference: paymentIntentId });
  }
}
