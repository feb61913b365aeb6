import { disputes, disputeTransactions, fraudWarnings } from "@moneyspine/db";
import { formatMoney, money } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { bookBalanceTransactions } from "../../clearing/book.ts";
import { accounts } from "../../ledger/accounts/chart.ts";
import { signedLeg } from "../../ledger/posting/legs.ts";
import { readOrder } from "../../orders/order.ts";
import type { Payment } from "../../orders/payment.ts";
import { orderFacts } from "../../orders/view.ts";
import type { Payments } from "../../payments/context.ts";
import { one } from "../../platform/database/pool.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { clearNotices, raiseNotice } from "../../platform/notices/notice.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import type { BalanceTransaction } from "../../stripe/balance-transactions.ts";
import type { DisputeSnapshot } from "../../stripe/disputes.ts";
import { postAndCollect } from "../../wallet/debt.ts";
import { absorbOutflow, absorbReturn } from "../outflow.ts";
import { makeRoom, neverReachedStripe } from "../withdraw.ts";
import { disputeViews, type Dispute } from "./dispute.ts";

/** Makes a locked order match one dispute. Its status only informs: money is booked from its balance transactions. */
export async function recordDispute(
  payments: Payments,
  tx: Tx,
  payment: Payment,
  { amount, transactions, ...details }: DisputeSnapshot,
): Promise<void> {
  if (amount.currency !== payment.currency)
    throw new Error(`${details.providerDisputeId} is not in the currency of its charge`);
  const [before] = await tx.select().from(disputes).where(eq(disputes.providerDisputeId, details.providerDisputeId));
  const id = before?.id ?? tx.newId("dsp");
  if (!before)
    await tx
      .insert(disputes)
      .values({ id, orderId: payment.orderId, paymentId: payment.id, ...details, ...amount, withheldMinor: 0n });

  let withheldMinor = before?.withheldMinor ?? 0n;
  // Within one second, money is taken before it is given back.
  const inOrder = transactions.toSorted(
    (left, right) =>
      left.occurredAt.getTime() - right.occurredAt.getTime() || Number(left.amountMinor - right.amountMinor),
  );
  for (const transaction of inOrder) {
    const [isNew] = await tx
      .insert(disputeTransactions)
      .values({ balanceTransactionId: transaction.id, disputeId: id })
      .onConflictDoNothing()
      .returning();
    if (!isNew) continue;
    await bookDisputeTransaction(payments, tx, payment, transaction);
    withheldMinor -= transaction.objectAmountMinor;
  }
  await bookBalanceTransactions(payments, tx, transactions);

  const dispute = await updateRow(tx, disputes, id, { ...details, ...amount, withheldMinor });
  if (before?.state !== dispute.state || before.withheldMinor !== withheldMinor)
    await announce(tx, dispute, before ? "dispute.updated" : "dispute.opened");
}

async function bookDisputeTransaction(
  payments: Payments,
  tx: Tx,
  payment: Payment,
  { id, objectId, objectAmountMinor, occurredAt }: BalanceTransaction,
): Promise<void> {
  const posting = {
    reference: { type: "balance_transaction", id },
    effectiveAt: occurredAt,
    stripeObjectId: objectId,
  } as const;
  const cleared = signedLeg(accounts.stripeClearing, money(objectAmountMinor, payment.currency));
  const moved = { paymentId: payment.id, referenceId: id };

  if (objectAmountMinor < 0n) {
    await makeRoom(payments, tx, payment.id, -objectAmountMinor, neverReachedStripe);
    const { legs } = await absorbOutflow(payments, tx, { ...moved, amountMinor: -objectAmountMinor }, "chargeback");
    return postAndCollect(tx, { ...posting, type: "chargeback" }, [...legs, cleared]);
  }
  const { legs, owed } = await absorbReturn(payments, tx, { ...moved, amountMinor: objectAmountMinor });
  await postAndCollect(tx, { ...posting, type: "chargeback_reversed" }, [cleared, ...legs]);
  if (owed.amountMinor > 0n) {
    await raiseNotice(
      tx,
      "buyer_owed",
      payment.id,
      `${objectId} was won, so the buyer of ${payment.orderId} is owed ${formatMoney(owed)} again. Refund ${payment.id}.`,
    );
  }
}

async function announce(tx: Tx, dispute: Dispute, type: "dispute.opened" | "dispute.updated"): Promise<void> {
  const { id, orderId, state, respondBy } = dispute;
  await publishEvent(tx, type, orderId, {
    order: orderFacts(await readOrder(tx, orderId)),
    dispute: one(await disputeViews(tx, [dispute])),
  });

  // An inquiry that becomes a chargeback has a new deadline, so the notice is replaced.
  await clearNotices(tx, ["dispute_opened"], id);
  if (state !== "inquiry" && state !== "open") return;
  const what = `${state === "inquiry" ? "An inquiry" : "A chargeback"} of ${formatMoney(dispute)} on ${orderId} (${dispute.reason})`;
  const deadline = respondBy
    ? `Answer ${dispute.providerDisputeId} at Stripe by ${respondBy.toISOString()}.`
    : "The bank takes no answer.";
  await raiseNotice(tx, "dispute_opened", id, `${what}. ${deadline}`);
}

/** Tells an operator once, so that they can refund before the warning turns into a dispute and its fee. */
export async function recordFraudWarning(
  tx: Tx,
  payment: Payment,
  warning: { id: string; fraudType: string },
): Promise<void> {
  const [isNew] = await tx
    .insert(fraudWarnings)
    .values({ providerWarningId: warning.id, paymentId: payment.id, receivedAt: tx.now })
    .onConflictDoNothing()
    .returning();
  const message = `The card's issuer reports ${payment.providerChargeId} of ${payment.orderId} as fraud (${warning.fraudType}). A refund now may avoid a dispute.`;
  if (isNew) await raiseNotice(tx, "fraud_warning", payment.id, message);
}
