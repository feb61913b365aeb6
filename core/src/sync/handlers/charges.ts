import { disputes, refunds } from "@moneyspine/db";
import { eq, inArray } from "drizzle-orm";
import type Stripe from "stripe";
import { paymentOfCharge, type Payment } from "../../orders/payment.ts";
import { withOrderLease } from "../../payments/attempts/attempt.ts";
import { syncFromEvent } from "../../payments/attempts/sync.ts";
import type { Payments } from "../../payments/context.ts";
import { unixSeconds } from "../../platform/clock.ts";
import { byId, idsWhere } from "../../platform/database/paging.ts";
import { recordFraudWarning } from "../../refunds/disputes/record.ts";
import { syncPayment } from "../../refunds/sync.ts";
import { allAtStripe, findAtStripe, stripeId } from "../../stripe/client.ts";
import type { EventContext, EventHandler } from "../inbox/handler.ts";
import { attemptOfPaymentIntent } from "./payments.ts";

type Work = (event: EventContext) => Promise<void>;

/** Leads from a charge, or from what hangs on one, to our payment. */
export function chargeEventHandlers(payments: Payments): EventHandler[] {
  const { db, stripe } = payments;
  const createdSince = (since: Date) => ({ created: { gte: unixSeconds(since) } });

  const sync = (payment: Payment, event: EventContext) =>
    withOrderLease(payments, payment.orderId, (underLease) => syncPayment(payments, underLease, payment, event));
  const onParent = async (child: PromiseLike<{ charge: string | Stripe.Charge | null }>) => {
    const chargeId = stripeId((await findAtStripe(child))?.charge);
    return chargeId === null ? null : onCharge(payments, chargeId, sync);
  };

  return [
    {
      objectType: "charge",
      eventTypes: ["charge.updated", "charge.refunded"],
      recognize: (id) => onCharge(payments, id, sync),
    },
    {
      objectType: "refund",
      eventTypes: ["refund.created", "refund.updated", "refund.failed"],
      recognize: (id) => onParent(stripe.v1.refunds.retrieve(id)),
      unsettled: () => idsWhere(db, refunds.providerRefundId, eq(refunds.state, "pending")),
    },
    {
      objectType: "dispute",
      eventTypes: ["created", "updated", "closed", "funds_withdrawn", "funds_reinstated"].map(
        (change) => `charge.dispute.${change}`,
      ),
      recognize: (id) => onParent(stripe.v1.disputes.retrieve(id)),
      unsettled: async (since) => [
        ...(await idsWhere(db, disputes.providerDisputeId, inArray(disputes.state, ["inquiry", "open"]))),
        ...(await allAtStripe((paging) => stripe.v1.disputes.list({ ...createdSince(since), ...paging }))).map(byId),
      ],
    },
    {
      objectType: "radar.early_fraud_warning",
      eventTypes: ["radar.early_fraud_warning.created"],
      async recognize(id) {
        const warning = await findAtStripe(stripe.v1.radar.earlyFraudWarnings.retrieve(id));
        const chargeId = stripeId(warning?.charge);
        if (!warning || chargeId === null) return null;
        return onCharge(payments, chargeId, (payment, event) =>
          event.commit((tx) => recordFraudWarning(tx, payment, { id, fraudType: warning.fraud_type })),
        );
      },
      unsettled: async (since) =>
        (
          await allAtStripe((paging) => stripe.v1.radar.earlyFraudWarnings.list({ ...createdSince(since), ...paging }))
        ).map(byId),
    },
  ];
}

/** News of a charge can come before the payment itself is known, which is then recorded first. */
export async function onCharge(
  payments: Payments,
  chargeId: string,
  apply: (payment: Payment, event: EventContext) => Promise<void>,
): Promise<Work | null> {
  const known = await paymentOfCharge(payments.db, chargeId);
  if (known) return (event) => apply(known, event);

  const paymentIntentId = stripeId((await findAtStripe(payments.stripe.v1.charges.retrieve(chargeId)))?.payment_intent);
  const record = paymentIntentId === null ? null : await recorderOf(payments, paymentIntentId);
  if (!record) return null;
  return async (event) => {
    await record(event);
    // A charge that was declined, or is still on its way, is no payment.
    const payment = await paymentOfCharge(payments.db, chargeId);
    await (payment ? apply(payment, event) : event.commit(async () => {}));
  };
}

async function recorderOf(payments: Payments, paymentIntentId: string): Promise<Work | null> {
  const attempt = await attemptOfPaymentIntent(payments, paymentIntentId);
  if (attempt) return (event) => syncFromEvent(payments, attempt, { ...event, commit: payments.transact });
  for (const source of payments.paymentSources) {
    const record = await source(payments, paymentIntentId);
    if (record) return record;
  }
  return null;
}
