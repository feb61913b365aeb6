import { Refusal } from "@moneyspine/contract";
import { refunds } from "@moneyspine/db";
import { formatMoney, money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { credit, debit } from "../ledger/posting/legs.ts";
import { post } from "../ledger/posting/post.ts";
import { lockOrder } from "../orders/order.ts";
import { readPayment, settlementAccountOf, type Payment } from "../orders/payment.ts";
import type { Payments } from "../payments/context.ts";
import { audit } from "../platform/audit/record.ts";
import { addSeconds, hourSeconds } from "../platform/clock.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { clearNotices, raiseNotice } from "../platform/notices/notice.ts";
import type { RefundSnapshot } from "../stripe/refunds.ts";
import { postAndCollect } from "../wallet/debt.ts";
import { absorbOutflow, absorbReturn } from "./outflow.ts";
import {
  announceRefund,
  findRefund,
  insertRefund,
  readRefund,
  refundPosting,
  updateRefund,
  type Refund,
} from "./refund.ts";

/** A pending refund is also asked after this often, in case its event never comes. */
const pendingPollSeconds = 6 * hourSeconds;

type Progress = Pick<RefundSnapshot, "state" | "sentAt" | "failureMessage"> & { providerRefundId: string | null };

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
  await advanceRefund(payments, tx, payment, refund, snapshot);
}

async function adoptRefund(
  payments: Payments,
  tx: Tx,
  payment: Payment,
  { providerRefundId, amount, createdAt }: RefundSnapshot,
) {
  const id = tx.newId("ref");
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

/** The second of a refund's two facts: its external part is paid, or fails. It never moves back, and failure is final. */
export async function advanceRefund(
  payments: Payments,
  tx: Tx,
  payment: Payment,
  before: Refund,
  progress: Progress,
): Promise<Refund> {
  // guard: only-failure-is-final
  if (before.state === "failed") return before;
  const state = before.state === "succeeded" && progress.state === "pending" ? before.state : progress.state;
  const { providerRefundId, failureMessage } = progress;
  const refund = await updateRefund(tx, before.id, {
    state,
    providerRefundId,
    failureMessage,
    sentAt: before.sentAt ?? progress.sentAt,
    checkAt: state === "pending" ? addSeconds(tx.now, pendingPollSeconds) : null,
  });

  const amount = money(refund.externalMinor, refund.currency);
  const settlement = settlementAccountOf(payment, providerRefundId);
  if (refund.sentAt && !before.sentAt) {
    await post(tx, refundPosting("refund_sent", refund, refund.sentAt, settlement.stripeObjectId), [
      debit(accounts.refundsPayable, amount),
      credit(settlement.account, amount),
    ]);
  }
  if (state === "failed") {
    const { owed, legs } = await absorbReturn(payments, tx, {
      paymentId: payment.id,
      amountMinor: amount.amountMinor,
      referenceId: refund.id,
    });
    const returned = debit(refund.sentAt ? settlement.account : accounts.refundsPayable, amount);
    await postAndCollect(tx, refundPosting("refund_failed", refund, tx.now, settlement.stripeObjectId), [
      returned,
      ...legs,
    ]);
    const message = `${refund.id} failed (${failureMessage}), and the buyer of ${refund.orderId} is still owed ${formatMoney(owed)}. Refund ${payment.id} again.`;
    if (owed.amountMinor > 0n) await raiseNotice(tx, "refund_failed", payment.id, message);
  }
  if (state !== before.state && state !== "pending") await announceRefund(tx, `refund.${state}`, refund);
  return refund;
}

/** An operator's word on the refund of a bank transfer. One that was sent may still come back. */
export async function completeRefund(
  payments: Payments,
  tx: Tx,
  id: string,
  { outcome, ...operator }: { outcome: "succeeded" | "failed"; actor: string; reason: string },
): Promise<Refund> {
  await lockOrder(tx, (await readRefund(tx, id)).orderId);
  const refund = await readRefund(tx, id);
  const payment = refund.paymentId ? await readPayment(tx, refund.paymentId) : undefined;
  if (!payment || payments.providers[payment.provider].refundCall || refund.externalMinor === 0n)
    throw new Refusal("wrong_provider", "Only the refund of a bank transfer is completed by an operator.");
  if (refund.state === outcome) return refund;
  if (refund.state === "failed")
    throw new Refusal("already_decided", "The refund has failed. Refund its payment again.");

  await audit(tx, { ...operator, action: "refund.completed", subjectId: id });
  await clearNotices(tx, ["refund_to_send"], id);
  const sent = outcome === "succeeded";
  return advanceRefund(payments, tx, payment, refund, {
    state: outcome,
    sentAt: sent ? tx.now : null,
    providerRefundId: null,
    failureMessage: sent ? null : "reported by an operator",
  });
}
