import { formatMoney, money } from "@moneyspine/money";
import { accounts } from "../ledger/accounts/chart.ts";
import { credit, debit } from "../ledger/posting/legs.ts";
import { post } from "../ledger/posting/post.ts";
import { settlementAccountOf } from "../orders/payment.ts";
import type { Payments } from "../payments/context.ts";
import { addSeconds, hourSeconds } from "../platform/clock.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { clearNotices, raiseNotice } from "../platform/notices/notice.ts";
import type { RefundSnapshot } from "../stripe/refunds.ts";
import { postAndCollect } from "../wallet/debt.ts";
import { absorbReturn } from "./outflow.ts";
import { announceRefund, insertRefund, refundPosting, updateRefund, type Refund } from "./refund.ts";

/** A pending refund is also asked after this often, in case its event never comes. */
const pendingPollSeconds = 6 * hourSeconds;

interface Progress extends Pick<RefundSnapshot, "state" | "sentAt" | "failureMessage"> {
  providerRefundId: string | null;
  /** The caller sees to whatever a failure leaves owed, so nobody is told of it. */
  isReplaced?: boolean;
}

/** The second of a refund's two facts: its external part is paid, or fails. It never moves back, and failure is final. */
export async function advanceRefund(payments: Payments, tx: Tx, before: Refund, progress: Progress): Promise<Refund> {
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

  if (refund.sentAt && !before.sentAt) {
    const amount = money(refund.externalMinor, refund.currency);
    const settlement = settlementAccountOf(refund, providerRefundId);
    await post(tx, refundPosting("refund_sent", refund, refund.sentAt, settlement.stripeObjectId), [
      debit(accounts.refundsPayable, amount),
      credit(settlement.account, amount),
    ]);
  }
  if (state === "failed") await bookFailure(payments, tx, refund, progress);
  if (state !== before.state && state !== "pending") {
    await clearNotices(tx, ["refund_to_send"], refund.id);
    await announceRefund(tx, `refund.${state}`, refund);
  }
  return refund;
}

async function bookFailure(payments: Payments, tx: Tx, refund: Refund, { isReplaced }: Progress): Promise<void> {
  const { id, orderId, paymentId, externalMinor } = refund;
  const amount = money(externalMinor, refund.currency);
  const settlement = settlementAccountOf(refund, refund.providerRefundId);
  const posting = refundPosting("refund_failed", refund, tx.now, settlement.stripeObjectId);
  const returned = debit(refund.sentAt ? settlement.account : accounts.refundsPayable, amount);
  if (paymentId === null) {
    await postAndCollect(tx, posting, [returned, credit(accounts.refundsPayable, amount)]);
    return beginAgain(payments, tx, refund);
  }

  const { owed, legs } = await absorbReturn(payments, tx, { paymentId, amountMinor: externalMinor, referenceId: id });
  await postAndCollect(tx, posting, [returned, ...legs]);
  const message = `${id} failed (${refund.failureMessage}), and the buyer of ${orderId} is still owed ${formatMoney(owed)}. Refund ${paymentId} again, if need be by bank transfer.`;
  if (owed.amountMinor > 0n && !isReplaced) await raiseNotice(tx, "refund_failed", paymentId, message);
}

/** An order that the wallet paid has no payment on which to stay owed, so another refund carries the amount at once. */
async function beginAgain({ providers }: Payments, tx: Tx, failed: Refund): Promise<void> {
  const { orderId, provider, origin, currency, externalMinor } = failed;
  const [id, amount] = [tx.newId("ref"), money(externalMinor, currency)];
  await insertRefund(
    tx,
    {
      id,
      orderId,
      provider,
      idempotencyKey: `again:${failed.id}`,
      requestHash: "",
      origin,
      state: await providers[provider].beginRefund(tx, { id, orderId, amount }),
      currency,
      grantedMinor: 0n,
      carriedMinor: externalMinor,
      excessMinor: 0n,
      externalMinor,
      walletMinor: 0n,
      restoredMinor: 0n,
      goodwill: false,
      createdAt: tx.now,
    },
    [debit(accounts.refundsPayable, amount)],
  );
}
