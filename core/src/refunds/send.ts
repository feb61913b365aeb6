import { refunds } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { destinationOf } from "../orders/kind.ts";
import { readOrder } from "../orders/order.ts";
import { readPayment, type Payment } from "../orders/payment.ts";
import type { OrderLease } from "../payments/attempts/attempt.ts";
import type { Payments } from "../payments/context.ts";
import type { Tx } from "../platform/database/transaction.ts";
import type { ChargeRefundRequest } from "../stripe/refunds.ts";
import { resumeWrite, sendWrite } from "../stripe/write.ts";
import { advanceRefund } from "./advance.ts";
import { recordRefund } from "./record.ts";
import { findRefund, readRefund, updateRefund, type Refund } from "./refund.ts";

/** Asks the provider for a refund that it has not answered yet. It throws if there is still no answer. */
export async function sendRefund(payments: Payments, underLease: OrderLease, id: string): Promise<void> {
  const before = await readRefund(payments.db, id);
  if (before.state !== "requested" || before.paymentId === null) return;
  const payment = await readPayment(payments.db, before.paymentId);
  const { refundCall } = payments.providers[before.provider];
  if (!refundCall) return;

  const refund = before.attemptedAt
    ? before
    : await underLease(async (tx) => {
        const request = before.request ?? refundCall.params(await requestOf(payments, tx, payment, before));
        return updateRefund(tx, id, { request, attempt: before.attempt + 1, attemptedAt: tx.now });
      });
  const write = refundCall.write(id, refund.request);
  const row = { key: `${id}:${refund.attempt}`, attemptedAt: refund.attemptedAt ?? refund.createdAt };
  const outcome = await (before.attemptedAt
    ? resumeWrite(payments.clock, write, row, () => true)
    : sendWrite(write, row));

  const dropKey = (request = refund.request) =>
    underLease((tx) => updateRefund(tx, id, { request, attemptedAt: null }));
  switch (outcome.status) {
    case "done":
      return underLease((tx) => recordRefund(payments, tx, payment, outcome.object));
    case "unknown":
      throw outcome.error;
    case "not_run":
      await dropKey();
      throw outcome.error;
    case "lapsed":
      await dropKey();
      return sendRefund(payments, underLease, id);
    case "refused": {
      const fallback = refundCall.fallback(refund.request);
      if (fallback) return dropKey(fallback).then(() => sendRefund(payments, underLease, id));
      const failure = {
        state: "failed",
        sentAt: null,
        providerRefundId: null,
        failureMessage: outcome.error.message,
      } as const;
      await underLease((tx) => advanceRefund(payments, tx, refund, failure));
    }
  }
}

async function requestOf({ kinds }: Payments, tx: Tx, payment: Payment, refund: Refund): Promise<ChargeRefundRequest> {
  const destination = destinationOf(kinds, await readOrder(tx, refund.orderId));
  const hasFailedBefore = await findRefund(tx, and(eq(refunds.paymentId, payment.id), eq(refunds.state, "failed")));
  const stripeCanSplit =
    destination?.keepsFee || destination?.feeIsEven || refund.externalMinor === payment.amountMinor;
  // A refund that is paid again has had its reversal, and goodwill spares the seller.
  const reverses = destination && stripeCanSplit && !refund.goodwill && !(refund.carriedMinor > 0n && hasFailedBefore);
  return {
    refundId: refund.id,
    orderId: refund.orderId,
    chargeId: payment.providerChargeId,
    amount: money(refund.externalMinor, refund.currency),
    reversal: reverses
      ? { refundsFee: destination.feeMinor > 0n && (payment.unappliedReason !== null || !destination.keepsFee) }
      : undefined,
  };
}
