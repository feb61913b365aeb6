import { refunds } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import type { Payment } from "../orders/payment.ts";
import type { Payments } from "../payments/context.ts";
import type { Tx } from "../platform/database/transaction.ts";
import type { RefundSnapshot } from "../stripe/refunds.ts";
import { advanceRefund } from "./advance.ts";
import { absorbOutflow } from "./outflow.ts";
import { findRefund, insertRefund } from "./refund.ts";
import { makeRoom, neverReachedStripe } from "./withdraw.ts";

/** Makes a locked order match what Stripe says of one refund. One that we did not ask for is adopted. */
export async function recordRefund(
  payments: Payments,
  tx: Tx,
  payment: Payment,
  snapshot: RefundSnapshot,
): Promise<void> {
  const { providerRefundId, claimedId, amount } = snapshot;
  if (amount.currency !== payment.currency) throw new Error(`${providerRefundId} is not in the currency of its charge`);
  // Anyone with the account's key can copy metadata. So it counts only while the row it names still lacks its answer.
  const unanswered = and(
    eq(refunds.id, claimedId ?? ""),
    eq(refunds.paymentId, payment.id),
    eq(refunds.state, "requested"),
    eq(refunds.externalMinor, amount.amountMinor),
  );
  const refund =
    (await findRefund(tx, eq(refunds.providerRefundId, providerRefundId))) ??
    (await findRefund(tx, unanswered)) ??
    (await adoptRefund(payments, tx, payment, snapshot));
  await advanceRefund(payments, tx, refund, snapshot);
}

async function adoptRefund(
  payments: Payments,
  tx: Tx,
  payment: Payment,
  { providerRefundId, amount, createdAt }: RefundSnapshot,
) {
  const id = tx.newId("ref");
  await makeRoom(payments, tx, payment.id, amount.amountMinor, neverReachedStripe);
  const { legs, ...parts } = await absorbOutflow(
    payments,
    tx,
    { paymentId: payment.id, amountMinor: amount.amountMinor, referenceId: id },
    "refund",
  );
  return insertRefund(
    tx,
    {
      id,
      orderId: payment.orderId,
      paymentId: payment.id,
      provider: payment.provider,
      idempotencyKey: `stripe:${providerRefundId}`,
      requestHash: "",
      origin: "stripe",
      state: "pending",
      currency: amount.currency,
      ...parts,
      externalMinor: amount.amountMinor,
      walletMinor: 0n,
      restoredMinor: 0n,
      goodwill: false,
      providerRefundId,
      createdAt,
    },
    legs,
  );
}
