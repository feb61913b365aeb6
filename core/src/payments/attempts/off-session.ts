import { paymentAttempts } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { readOrder } from "../../orders/order.ts";
import { addSeconds } from "../../platform/clock.ts";
import { insertRow } from "../../platform/database/rows.ts";
import { Outage } from "../../platform/failures.ts";
import { offSessionParams, type SavedCard } from "../../stripe/payment-intents.ts";
import type { Payments } from "../context.ts";
import { forgetIfDeleted } from "../stripe-customers/deleted.ts";
import { attemptsOf, markForClosing, payableStates, unfinishedAfterSeconds, withOrderLease } from "./attempt.ts";
import { finishAttempt } from "./close.ts";
import { adoptLostCharge } from "./lost-charge.ts";
import { sendAttempt } from "./send.ts";
import { syncAttempt } from "./sync.ts";

export type ChargeOutcome = "paid" | "card_declined" | "authentication_required" | "no_card";

/**
 * Tries a saved card on an order, after settling whatever was tried before. A decline leaves the order pending.
 * A renewal gives `dueSince`, the earliest that it could have been charged.
 */
export function chargeSavedCard(
  payments: Payments,
  orderId: string,
  card: SavedCard,
  dueSince?: Date,
): Promise<ChargeOutcome> {
  return withOrderLease(payments, orderId, async (underLease) => {
    const earlier = await underLease(async (tx) => {
      const [attempt] = await attemptsOf(tx, orderId, payableStates);
      return attempt && markForClosing(tx, attempt, attempt.closeReason ?? "replaced");
    });
    if (earlier) await finishAttempt(payments, underLease, earlier);

    if (dueSince)
      await adoptLostCharge(payments, underLease, { orderId, stripeCustomerId: card.stripeCustomerId, dueSince });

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
