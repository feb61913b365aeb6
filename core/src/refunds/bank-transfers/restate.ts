import { Refusal, type UnappliedReason } from "@moneyspine/contract";
import { refunds } from "@moneyspine/db";
import { atLeastZero, formatMoney, money, type Money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { readOrder, type Order } from "../../orders/order.ts";
import { arrivedMinor, insertPayment, paymentsOf, type Payment } from "../../orders/payment.ts";
import { settleOrder } from "../../orders/settle.ts";
import { classifyPayment } from "../../payments/attempts/classify.ts";
import { bookUnapplied, whyUnapplied } from "../../payments/attempts/receive.ts";
import type { Payments } from "../../payments/context.ts";
import { receivedOf, type BankTransfer } from "../../payments/providers/manual/transfer.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { refundsOf, withdrawRefund } from "../withdraw.ts";
import { concludeTransfer, takesAnyAmount, type Difference, type Statement } from "./conclude.ts";
import { awaitsSending, correctPayment } from "./correction.ts";
import { surplusSentMinor, waivedOf, withdrawUncovered } from "./shortfall.ts";

/** What has gone back of a payment's amount, or is on its way. */
const returnedMinor = (payment: Payment) => arrivedMinor(payment) - payment.owedMinor + payment.excessMinor;

/**
 * Makes the books and a locked order match all that has arrived under its reference, whatever was recorded before.
 * A part payment, its rest and a correction all end here.
 */
export async function restateTransfer(
  payments: Payments,
  tx: Tx,
  transfer: BankTransfer,
  { total, difference: asked, actor }: Statement,
): Promise<void> {
  const { order } = transfer;
  const before = receivedOf(transfer.booked);
  const isSameAmount = before?.currency === total.currency && before.amountMinor === total.amountMinor;
  const refundsStand = isSameAmount && (asked === "return" || order.state === "paid");
  // These were worked out from the earlier amount. Whatever is owed at the end goes back in one new refund.
  for (const { id } of refundsStand ? [] : transfer.booked) {
    for (const refund of await refundsOf(
      tx,
      id,
      and(awaitsSending, eq(refunds.grantedMinor, 0n), eq(refunds.excessMinor, 0n)),
    ))
      await withdrawRefund(payments, tx, refund, { why: "its bank transfer was corrected", isReplaced: true });
  }
  const booked = await paymentsOf(tx, order.id);
  const own = booked.filter(({ currency }) => currency === total.currency);
  const unapplied = own.find(({ unappliedReason }) => unappliedReason !== null);
  const settling = own.find(({ unappliedReason }) => unappliedReason === null);

  // Money that has been sent back cannot pay for the order too.
  const kept = money(atLeastZero(total.amountMinor - (unapplied ? returnedMinor(unapplied) : 0n)), total.currency);
  // Nor can a surplus, unless it became a top-up's credit, or the rest is now to follow it.
  const returnsRest = asked === "return" && kept.amountMinor !== order.externalMinor;
  const surplusMinor =
    settling && !returnsRest && !takesAnyAmount(payments, order) ? await surplusSentMinor(tx, settling) : 0n;
  const difference = choiceFor(order, money(atLeastZero(kept.amountMinor - surplusMinor), kept.currency), asked);
  for (const payment of booked.filter((each) => !own.includes(each))) await correctPayment(payments, tx, payment, 0n);

  const outcome = settling ?? (await settle(payments, tx, transfer, kept, difference));
  const appliedMinor = typeof outcome === "string" ? 0n : kept.amountMinor;
  if (unapplied) await correctPayment(payments, tx, unapplied, total.amountMinor - appliedMinor);
  if (typeof outcome !== "string") {
    const waives = difference === "accept" && !takesAnyAmount(payments, order);
    // What a top-up has paid to the wallet can be taken back, and so leaves no refund uncovered.
    if (!takesAnyAmount(payments, order)) await withdrawUncovered(payments, tx, outcome, appliedMinor);
    await correctPayment(payments, tx, outcome, appliedMinor, await waivedOf(tx, outcome, appliedMinor, waives));
  } else if (!unapplied && total.amountMinor > 0n) {
    await bookUnapplied(tx, await readOrder(tx, order.id), await addPayment(tx, transfer, total, outcome));
  }
  await concludeTransfer(payments, tx, transfer, { total, difference, actor });
}

/** The operator's choice, if there is a difference for it to apply to. */
function choiceFor(order: Order, kept: Money, asked: Difference | undefined): Difference | undefined {
  const due = money(order.externalMinor, order.currency);
  const isInCurrency = kept.currency === due.currency;
  if (isInCurrency && kept.amountMinor === due.amountMinor) return undefined;
  const refuse = (rule: string) =>
    Refusal.ofField(
      "invalid_request",
      "difference",
      `${rule}, because the order asks for ${formatMoney(due)} and has ${formatMoney(kept)}`,
    );
  if (asked === undefined) throw refuse("must say what to do");
  if (!isInCurrency && asked !== "return") throw refuse("can only be return");
  if (asked === "wait" && kept.amountMinor > due.amountMinor) throw refuse("cannot be wait");
  if (asked === "accept" && kept.amountMinor === 0n && order.state !== "paid") throw refuse("cannot be accept");
  return asked;
}

/** Settles the order at its price, or says why not. The caller corrects the payment to what came. */
async function settle(
  payments: Payments,
  tx: Tx,
  transfer: BankTransfer,
  kept: Money,
  difference: Difference | undefined,
): Promise<Payment | UnappliedReason> {
  const { order, reference: chargeId } = transfer;
  if (difference === "wait" || difference === "return") {
    const classification = classifyPayment(order, kept, false);
    if (classification === "exact" || classification === "late") throw new Error(`${chargeId} has no difference`);
    if (difference === "wait" && order.state === "cancelled")
      throw new Refusal("order_not_pending", "The order is cancelled, so the rest could not settle it.");
    return classification;
  }

  const amount = takesAnyAmount(payments, order) ? kept : money(order.externalMinor, order.currency);
  const charge = { chargeId, amount, paidAt: tx.now, receiptUrl: null, invoiceId: null, consentAccepted: false };
  const reason = await whyUnapplied(payments, tx, order, charge);
  if (reason && difference === "accept")
    throw new Refusal("order_not_pending", `The order can no longer be settled (${reason}). Return the money.`);
  if (reason) return reason;
  const payment = await addPayment(tx, transfer, amount, null);
  await settleOrder(payments, tx, order, payment);
  return payment;
}

function addPayment(
  tx: Tx,
  { reference, attemptId, order, booked }: BankTransfer,
  amount: Money,
  unappliedReason: UnappliedReason | null,
): Promise<Payment> {
  const isFirst = booked.length === 0;
  return insertPayment(tx, {
    orderId: order.id,
    attemptId: isFirst ? attemptId : null,
    provider: "manual",
    providerChargeId: isFirst ? reference : `${reference}/${booked.length + 1}`,
    ...amount,
    unappliedReason,
    owedMinor: unappliedReason ? amount.amountMinor : 0n,
    paidAt: tx.now,
  });
}
