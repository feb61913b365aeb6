import { Refusal, type PaymentEventResult, type UnappliedReason } from "@moneyspine/contract";
import { consents, payments } from "@moneyspine/db";
import { formatMoney, money } from "@moneyspine/money";
import { eq, sql } from "drizzle-orm";
import { accounts } from "../../ledger/accounts/chart.ts";
import { credit, debit } from "../../ledger/posting/legs.ts";
import { post } from "../../ledger/posting/post.ts";
import { one } from "../../platform/database/pool.ts";
import { withSavepoint, type Tx } from "../../platform/database/transaction.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import { forEachKind, type OrderKinds } from "../orders/kind.ts";
import type { Order } from "../orders/order.ts";
import { settleOrder, type Payment } from "../orders/settle.ts";
import { orderFacts, paymentView } from "../orders/view.ts";
import type { Receipt } from "../providers/provider.ts";
import { classifyPayment } from "./classify.ts";
import type { Intent } from "./intent.ts";

/** Books money that has arrived for a locked order, exactly once: as its sale, or as an unapplied payment. */
export async function receivePayment(
  kinds: OrderKinds,
  tx: Tx,
  { order, intent, receipt }: { order: Order; intent: Intent; receipt: Receipt },
): Promise<PaymentEventResult> {
  const { receiptUrl, invoiceId } = receipt;
  if (receipt.consentAccepted && order.consentText !== null) {
    const consent = { id: tx.newId("con"), orderId: order.id, text: order.consentText, acceptedAt: receipt.paidAt };
    await tx.insert(consents).values(consent).onConflictDoNothing();
  }
  if (intent.state === "succeeded") {
    // The money is booked, but Stripe may have made the receipt or the invoice since.
    await tx
      .update(payments)
      .set({
        receiptUrl: sql`coalesce(${payments.receiptUrl}, ${receiptUrl})`,
        invoiceId: sql`coalesce(${payments.invoiceId}, ${invoiceId})`,
      })
      .where(eq(payments.intentId, intent.id));
    return "unchanged";
  }

  const unappliedReason = await whyUnapplied(kinds, tx, order, receipt);
  const payment = one(
    await tx
      .insert(payments)
      .values({
        id: tx.newId("pay"),
        orderId: order.id,
        intentId: intent.id,
        provider: intent.provider,
        providerChargeId: receipt.chargeId,
        ...receipt.amount,
        unappliedReason,
        receiptUrl,
        invoiceId,
        // A debit's charge dates from when it was started, which can be days before there was any money.
        paidAt: intent.state === "processing" ? tx.now : receipt.paidAt,
      })
      .returning(),
  );
  if (unappliedReason) {
    await bookUnapplied(tx, order, payment);
    return "unapplied";
  }

  await settleOrder(kinds, tx, order, payment);
  return "settled";
}

/** Null means that the payment settles, and that the order's holds are in place. */
async function whyUnapplied(
  kinds: OrderKinds,
  tx: Tx,
  order: Order,
  receipt: Receipt,
): Promise<UnappliedReason | null> {
  const classification = classifyPayment(order, receipt.amount);
  if (classification === "exact") return null;
  if (classification !== "late") return classification;
  try {
    await withSavepoint(tx, () => forEachKind(kinds, order, (kind, lines) => kind.reserve(tx, order, lines)));
    return null;
  } catch (error) {
    if (error instanceof Refusal) return "no_longer_available";
    throw error;
  }
}

async function bookUnapplied(tx: Tx, order: Order, payment: Payment): Promise<void> {
  const amount = money(payment.amountMinor, payment.currency);
  const reference = { type: "payment", id: payment.id } as const;
  await post(
    tx,
    { type: "unapplied_payment", reference, effectiveAt: payment.paidAt, stripeObjectId: payment.providerChargeId },
    [debit(accounts.stripeClearing, amount), credit(accounts.unappliedPayments, amount)],
  );
  await publishEvent(tx, "payment.unapplied", order.id, { order: orderFacts(order), payment: paymentView(payment) });
  const arrived = `${formatMoney(amount)} arrived as ${payment.providerChargeId} for ${order.id}`;
  await raiseNotice(
    tx,
    "unapplied_payment",
    payment.id,
    `${arrived} and settled nothing (${payment.unappliedReason}).`,
  );
}
