import type { transferDifference } from "@moneyspine/contract/api";
import { manualDecisions, paymentEvents } from "@moneyspine/db";
import { formatMoney, money, type Money } from "@moneyspine/money";
import type { z } from "zod";
import { readOrder, type Order } from "../../orders/order.ts";
import { paymentsOf, settlingPayment, updatePayment, type Payment } from "../../orders/payment.ts";
import { closeOrder, isOpen } from "../../orders/transition.ts";
import { updateAttempt } from "../../payments/attempts/attempt.ts";
import type { Payments } from "../../payments/context.ts";
import type { BankTransfer } from "../../payments/providers/manual/transfer.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { clearNotices, raiseNotice } from "../../platform/notices/notice.ts";
import { hasWallet, unappliedDestination } from "../destination.ts";
import { creditedSurplusMinor } from "../excess.ts";
import { grantRefund } from "../grant.ts";

export type Difference = z.output<typeof transferDifference>;

export interface Statement {
  /** All that has reached the bank under the reference. */
  total: Money;
  /** Undefined when there is none. */
  difference: Difference | undefined;
  actor: string;
}

export const takesAnyAmount = ({ kinds }: Payments, order: Order) =>
  order.lines.every(({ kind }) => kinds[kind].takesAnyAmount);

/** Once the books hold what arrived: waits for the rest, or ends the transfer and gives back what is not ours. */
export async function concludeTransfer(
  payments: Payments,
  tx: Tx,
  transfer: BankTransfer,
  statement: Statement,
): Promise<void> {
  const { total, difference } = statement;
  const order = await readOrder(tx, transfer.order.id);
  await stopWaiting(tx, order.id);
  if (difference === "wait") return awaitRest(payments, tx, transfer, order, total);

  await endAttempt(tx, transfer, order, total);
  if (isOpen(order)) await closeOrder(payments, tx, order, "failed");
  if (difference === "return") await returnRest(payments, tx, transfer, order, statement);
  for (const payment of await paymentsOf(tx, order.id)) await giveBack(payments, tx, payment, statement);
}

/** Refunds what is left of a paid order. If the correction left nothing, no refund's event tells the shop, so a notice does. */
async function returnRest(
  payments: Payments,
  tx: Tx,
  { reference, order: before }: BankTransfer,
  order: Order,
  { total, actor }: Statement,
) {
  const surplusMinor = await creditedSurplusMinor(payments, tx, order, await settlingPayment(tx, order.id));
  if (order.paidMinor + surplusMinor > order.refundedMinor + order.disputedMinor) {
    await grantRefund(payments, tx, order, {
      key: tx.newId("return"),
      origin: "request",
      destination: "original",
      actor,
    });
  } else if (order.disputedMinor > (total.amountMinor === 0n ? 0n : before.disputedMinor)) {
    const message = `${order.id} was paid and may have been delivered, but ${formatMoney(total)} arrived under ${reference}, and the sale is undone. Stop or recover the delivery, and resolve this notice.`;
    await raiseNotice(tx, "payment_short", order.id, message);
  }
}

export async function stopWaiting(tx: Tx, orderId: string): Promise<void> {
  for (const { id } of await paymentsOf(tx, orderId))
    await updatePayment(tx, id, { awaitsRest: false, resolveAt: null });
  await clearNotices(tx, ["payment_short"], orderId);
}

async function awaitRest(payments: Payments, tx: Tx, { reference }: BankTransfer, order: Order, total: Money) {
  // If the rest never comes, the part goes back when the order expires.
  const resolvesItself = isOpen(order) && payments.settings.UNAPPLIED_PAYMENTS !== "operator";
  for (const payment of await paymentsOf(tx, order.id)) {
    await updatePayment(tx, payment.id, { awaitsRest: true, resolveAt: resolvesItself ? order.expiresAt : null });
    await announceOwed(tx, payment);
  }
  // An open order is listed as awaited, and one that has closed holds nothing. A paid one has been delivered.
  if (order.state !== "paid") return;
  const due = formatMoney(money(order.externalMinor, order.currency));
  const message = `${order.id} counts as paid, but only ${formatMoney(total)} of ${due} arrived under ${reference}. Approve the rest when it comes, or correct the transfer to accept or return it.`;
  await raiseNotice(tx, "payment_short", order.id, message);
}

async function endAttempt(tx: Tx, { attemptId, decision }: BankTransfer, order: Order, total: Money): Promise<void> {
  const hasCome = total.amountMinor > 0n;
  const word = hasCome ? ({ outcome: "approved", ...total } as const) : ({ outcome: "rejected" } as const);
  if (!decision) await tx.insert(manualDecisions).values({ attemptId, ...word, decidedAt: tx.now });
  if (decision && !hasCome) return;

  const state = hasCome ? "succeeded" : "failed";
  const result = order.state === "paid" ? "settled" : hasCome ? "unapplied" : "recorded";
  await updateAttempt(tx, attemptId, { state, checkAt: null });
  await tx.insert(paymentEvents).values({ attemptId, type: state, result, recordedAt: tx.now }).onConflictDoNothing();
}

/** What is owed goes the way of any money that bought nothing, unless the operator said to return it. */
export async function giveBack(
  payments: Payments,
  tx: Tx,
  payment: Payment,
  { difference, actor }: Pick<Statement, "difference" | "actor">,
): Promise<void> {
  if (payment.owedMinor === 0n) return;
  const order = await readOrder(tx, payment.orderId);
  const destination = difference === "return" ? "original" : await destinationOf(payments, tx, order, payment);
  if (!destination) return announceOwed(tx, payment);
  const key = tx.newId("return");
  await grantRefund(payments, tx, order, {
    paymentId: payment.id,
    key,
    origin: "unapplied_payment",
    destination,
    actor,
  });
}

async function destinationOf(payments: Payments, tx: Tx, order: Order, payment: Payment) {
  // All that arrives for a top-up is credit.
  const isCredit = payment.unappliedReason === null && takesAnyAmount(payments, order) && order.refundedMinor === 0n;
  return isCredit && (await hasWallet(tx, order)) ? "wallet" : unappliedDestination(payments, tx, order);
}

async function announceOwed(tx: Tx, { id, orderId, owedMinor, currency, providerChargeId }: Payment): Promise<void> {
  if (owedMinor === 0n) return;
  const message = `${formatMoney(money(owedMinor, currency))} of ${providerChargeId} pays for nothing of ${orderId}.`;
  await raiseNotice(tx, "unapplied_payment", id, message);
}
