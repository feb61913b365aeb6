import { Refusal, type PaymentEventResult, type UnappliedReason } from "@moneyspine/contract";
import { consents } from "@moneyspine/db";
import { formatMoney, money } from "@moneyspine/money";
import { accounts } from "../../ledger/accounts/chart.ts";
import { credit, debit } from "../../ledger/posting/legs.ts";
import { post } from "../../ledger/posting/post.ts";
import { readOrder, type Order } from "../../orders/order.ts";
import { addPaperwork, insertPayment, settlementAccountOf, type Payment } from "../../orders/payment.ts";
import { settleOrder } from "../../orders/settle.ts";
import { closeOrder, isOpen, reserveOrder } from "../../orders/transition.ts";
import { orderFacts, paymentView } from "../../orders/view.ts";
import { withSavepoint, type Tx } from "../../platform/database/transaction.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import type { CapturedCharge } from "../../stripe/payment-intents.ts";
import { holdCredit } from "../../wallet/holds.ts";
import type { Payments } from "../context.ts";
import type { PaymentAttempt } from "./attempt.ts";
import { classifyPayment } from "./classify.ts";

/** Books money that has arrived for a locked order, exactly once: as its sale, or as an unapplied payment. */
export async function receivePayment(
  payments: Payments,
  tx: Tx,
  { order, attempt, charge }: { order: Order; attempt: PaymentAttempt; charge: CapturedCharge },
): Promise<PaymentEventResult> {
  const { receiptUrl, invoiceId } = charge;
  if (charge.consentAccepted && order.consentText !== null) {
    const consent = { id: tx.newId("con"), orderId: order.id, text: order.consentText, acceptedAt: charge.paidAt };
    await tx.insert(consents).values(consent).onConflictDoNothing();
  }
  if (attempt.state === "succeeded") {
    // The money is booked, but Stripe may have made the receipt or the invoice since.
    await addPaperwork(tx, attempt.id, charge);
    return "unchanged";
  }

  // guard: second-payment-is-booked
  const unappliedReason = await whyUnapplied(payments, tx, order, charge);
  const resolvesItself = unappliedReason !== null && payments.settings.UNAPPLIED_PAYMENTS !== "operator";
  const received = {
    orderId: order.id,
    attemptId: attempt.id,
    provider: attempt.provider,
    providerChargeId: charge.chargeId,
    ...charge.amount,
    unappliedReason,
    owedMinor: unappliedReason ? charge.amount.amountMinor : 0n,
    resolveAt: resolvesItself ? tx.now : null,
    receiptUrl,
    invoiceId,
    // A debit's charge dates from when it was started, which can be days before there was any money.
    paidAt: attempt.state === "processing" ? tx.now : charge.paidAt,
  };
  if (unappliedReason) {
    const payment = await insertPayment(tx, received);
    await bookUnapplied(tx, await readOrder(tx, order.id), payment);
    return "unapplied";
  }

  tx.pipeline(insertPayment(tx, received));
  await settleOrder(payments, tx, order, received);
  return "settled";
}

/** Null means that the payment settles, and that the order's holds are in place. */
export async function whyUnapplied(
  payments: Payments,
  tx: Tx,
  order: Order,
  charge: CapturedCharge,
): Promise<UnappliedReason | null> {
  const takesAnyAmount = order.lines.every((line) => payments.kinds[line.kind].takesAnyAmount);
  const classification = classifyPayment(order, charge.amount, takesAnyAmount);
  if (classification !== "exact" && classification !== "late") return classification;
  if (classification === "exact" && order.walletMinor === 0n) return null;
  try {
    await withSavepoint(tx, () =>
      classification === "late" ? reserveOrder(payments, tx, order) : holdCredit(tx, order),
    );
    return null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A chargeback took the wallet part, so no payment of this amount can settle the order any more.
    if (isOpen(order)) await closeOrder(payments, tx, order, "failed");
    return "no_longer_available";
  }
}

export async function bookUnapplied(tx: Tx, order: Order, payment: Payment): Promise<void> {
  const amount = money(payment.amountMinor, payment.currency);
  const reference = { type: "payment", id: payment.id } as const;
  const { account, stripeObjectId } = settlementAccountOf(payment, payment.providerChargeId);
  await post(tx, { type: "unapplied_payment", reference, effectiveAt: payment.paidAt, stripeObjectId }, [
    debit(account, amount),
    credit(accounts.unappliedPayments, amount),
  ]);
  await publishEvent(tx, "payment.unapplied", order.id, { order: orderFacts(order), payment: paymentView(payment) });
  const arrived = `${formatMoney(amount)} arrived as ${payment.providerChargeId} for ${order.id}`;
  await raiseNotice(
    tx,
    "unapplied_payment",
    payment.id,
    `${arrived} and settled nothing (${payment.unappliedReason}).`,
  );
}
