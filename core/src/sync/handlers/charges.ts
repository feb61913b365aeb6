import { disputes, refunds } from "@moneyspine/db";
import { and, eq, inArray } from "drizzle-orm";
import { paymentOfCharge, readPayment, type Payment } from "../../orders/payment.ts";
import { withOrderLease } from "../../payments/attempts/attempt.ts";
import { syncFromEvent } from "../../payments/attempts/sync.ts";
import type { Payments } from "../../payments/context.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { recordFraudWarning } from "../../refunds/disputes/record.ts";
import { findRefund } from "../../refunds/refund.ts";
import { syncPayment } from "../../refunds/sync.ts";
import { paymentIntentOfCharge } from "../../stripe/charges.ts";
import { chargeOfDispute, disputeIdsSince, findFraudWarning, fraudWarningIdsSince } from "../../stripe/disputes.ts";
import type { EventContext } from "../../stripe/events.ts";
import { chargeOfRefund } from "../../stripe/refunds.ts";
import type { EventHandler } from "../inbox/handler.ts";
import { onInvoicePayment } from "./billing.ts";
import { attemptOfPaymentIntent } from "./payments.ts";

type Work = (event: EventContext) => Promise<void>;

/** Leads from a charge, or from what hangs on one, to our payment. */
export function chargeEventHandlers(payments: Payments): EventHandler[] {
  const { db } = payments;

  const sync = (payment: Payment, event: EventContext) =>
    withOrderLease(payments, payment.orderId, (underLease) => syncPayment(payments, underLease, payment, event));

  return [
    {
      objectType: "charge",
      eventTypes: ["charge.updated", "charge.refunded", "charge.failed"],
      recognize: (id) => onCharge(payments, id, sync),
    },
    {
      objectType: "refund",
      eventTypes: ["refund.created", "refund.updated", "refund.failed"],
      recognize: async (id) => {
        const known = await findRefund(db, and(eq(refunds.provider, "stripe"), eq(refunds.providerRefundId, id)));
        const payment = known?.paymentId ? await readPayment(db, known.paymentId) : undefined;
        return onCharge(payments, payment?.providerChargeId ?? (await chargeOfRefund(payments, id)), sync);
      },
      unsettled: () => idsWhere(db, refunds.providerRefundId, eq(refunds.state, "pending")),
    },
    {
      objectType: "dispute",
      eventTypes: ["created", "updated", "closed", "funds_withdrawn", "funds_reinstated"].map(
        (change) => `charge.dispute.${change}`,
      ),
      recognize: async (id) => onCharge(payments, await chargeOfDispute(payments, id), sync),
      unsettled: async (since) => [
        ...(await idsWhere(db, disputes.providerDisputeId, inArray(disputes.state, ["inquiry", "open"]))),
        ...(await disputeIdsSince(payments, since)),
      ],
    },
    {
      objectType: "radar.early_fraud_warning",
      eventTypes: ["radar.early_fraud_warning.created"],
      async recognize(id) {
        const warning = await findFraudWarning(payments, id);
        return (
          warning &&
          onCharge(payments, warning.chargeId, (payment, event) =>
            event.commit((tx) => recordFraudWarning(tx, payment, warning)),
          )
        );
      },
      unsettled: (since) => fraudWarningIdsSince(payments, since),
    },
  ];
}

/** News of a charge can come before the payment itself is known, which is then recorded first. */
export async function onCharge(
  payments: Payments,
  chargeId: string | null,
  apply: (payment: Payment, event: EventContext) => Promise<void>,
): Promise<Work | null> {
  if (chargeId === null) return null;
  const known = await paymentOfCharge(payments.db, chargeId);
  if (known) return (event) => apply(known, event);

  const paymentIntentId = await paymentIntentOfCharge(payments, chargeId);
  const record = paymentIntentId === null ? null : await recorderOf(payments, paymentIntentId);
  if (!record) return null;
  return async (event) => {
    await record({ ...event, commit: payments.transact });
    // A charge that was declined, or is still on its way, is no payment.
    const payment = await paymentOfCharge(payments.db, chargeId);
    await (payment ? apply(payment, event) : event.commit(async () => {}));
  };
}

async function recorderOf(payments: Payments, paymentIntentId: string): Promise<Work | null> {
  const attempt = await attemptOfPaymentIntent(payments, paymentIntentId);
  return attempt ? (event) => syncFromEvent(payments, attempt, event) : onInvoicePayment(payments, paymentIntentId);
}
