import { refunds } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { destinationOf } from "../orders/kind.ts";
import { readOrder } from "../orders/order.ts";
import { readPayment, type Payment } from "../orders/payment.ts";
import { withOrderLease, type OrderLease } from "../payments/attempts/attempt.ts";
import type { Payments } from "../payments/context.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { ProviderOutage, ProviderRefusal } from "../stripe/client.ts";
import { keyIsLive } from "../stripe/keys.ts";
import { createRefund, refundParams, reversesTransfer } from "../stripe/refunds.ts";
import { grantRefund, paymentToRefund, refundUnderKey, type GrantRequest } from "./grant.ts";
import { advanceRefund, recordRefund } from "./record.ts";
import { findRefund, readRefund, updateRefund, type Refund } from "./refund.ts";
import { syncPayment } from "./sync.ts";

/** The one path of every refund that we decide on. Once granted it is certain: if the call is cut off, the job ends it. */
export function requestRefund(payments: Payments, orderId: string, request: GrantRequest): Promise<Refund> {
  const { db, log } = payments;
  return withOrderLease(payments, orderId, async (underLease) => {
    // A refund or a dispute that we have not heard of yet changes what is left.
    const payment = await paymentToRefund(db, orderId, request);
    if (payment?.provider === "stripe" && !(await refundUnderKey(db, orderId, request)))
      await syncPayment(payments, underLease, payment);

    const { id } = await underLease((tx, order) => grantRefund(payments, tx, order, request));
    await sendRefund(payments, underLease, id).catch((error: unknown) => {
      if (!(error instanceof ProviderOutage)) throw error;
      log.warn({ error, subject_id: id }, "the refund was left to the job");
    });
    return readRefund(db, id);
  });
}

/** Asks Stripe for a refund that it has not answered yet. A call that may have arrived is looked for first. */
export async function sendRefund(payments: Payments, underLease: OrderLease, id: string): Promise<void> {
  const { state, attempt, paymentId } = await readRefund(payments.db, id);
  if (state !== "requested" || paymentId === null) return;
  const payment = await readPayment(payments.db, paymentId);
  // guard: refund-looked-for
  if (attempt > 0) await syncPayment(payments, underLease, payment);

  const refund = await underLease((tx) => beginAttempt(payments, tx, payment, id));
  if (refund.state !== "requested") return;
  try {
    // guard: refund-key
    const key = `${id}:${refund.attempt}`;
    const snapshot = await createRefund(payments, refund.request, key);
    await underLease((tx) => recordRefund(payments, tx, payment, snapshot));
  } catch (error) {
    // guard: refund-looked-for-at-once
    if (error instanceof ProviderOutage) return syncPayment(payments, underLease, payment);
    if (!(error instanceof ProviderRefusal)) throw error;
    if (reversesTransfer(refund.request)) {
      // The seller's balance may be short. The buyer is refunded all the same, and the seller's debt collected later.
      const request = refundParams(payments.installation.id, payment.providerChargeId, refund);
      await underLease((tx) => updateRefund(tx, id, { request, attemptedAt: null }));
      return sendRefund(payments, underLease, id);
    }
    const refusal = { state: "failed", sentAt: null, providerRefundId: null, failureMessage: error.message } as const;
    await underLease((tx) => advanceRefund(payments, tx, payment, refund, refusal));
  }
}

async function beginAttempt({ installation, kinds }: Payments, tx: Tx, payment: Payment, id: string): Promise<Refund> {
  const refund = await readRefund(tx, id);
  if (refund.state !== "requested" || keyIsLive(refund.attemptedAt, tx.now)) return refund;

  // A refund that is paid again has had its reversal, and goodwill spares the seller.
  const destination = destinationOf(kinds, await readOrder(tx, refund.orderId));
  const hasFailedBefore = await findRefund(tx, and(eq(refunds.paymentId, payment.id), eq(refunds.state, "failed")));
  const stripeCanSplit =
    destination?.keepsFee || destination?.feeIsEven || refund.externalMinor === payment.amountMinor;
  const reverses = destination && stripeCanSplit && !refund.goodwill && !(refund.carriedMinor > 0n && hasFailedBefore);
  const refundsFee =
    reverses && destination.feeMinor > 0n && (payment.unappliedReason !== null || !destination.keepsFee);
  const request = refund.request ?? {
    ...refundParams(installation.id, payment.providerChargeId, refund),
    ...(reverses && { reverse_transfer: true, refund_application_fee: refundsFee }),
  };
  return updateRefund(tx, id, { request, attempt: refund.attempt + 1, attemptedAt: tx.now });
}
