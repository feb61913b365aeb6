import { formatMoney, least, money, sumOver } from "@moneyspine/money";
import { credit, debit } from "../ledger/posting/legs.ts";
import type { Reversal } from "../orders/kind.ts";
import { readOrder } from "../orders/order.ts";
import { owedAccount, readPayment, updatePayment, type Payment } from "../orders/payment.ts";
import type { Payments } from "../payments/context.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { clearNotices, raiseNotice } from "../platform/notices/notice.ts";
import { hasWallet } from "./destination.ts";
import { chargeExcess, undoExcess } from "./excess.ts";
import { allocationsToRestore, leftMinor, readRefundableBalances, spreadOverLines } from "./lines.ts";
import { changeLines } from "./reverse.ts";

/**
 * Money that leaves or reaches a payment without our deciding it. What leaves pays first what the buyer was owed, then takes
 * back the order's lines, and the rest is an excess. What returns undoes those steps from the last. So the books end
 * the same in whatever order refunds, failures, chargebacks and wins become known.
 */
interface Flow {
  paymentId: string;
  amountMinor: bigint;
  referenceId: string;
}

async function readParties(tx: Tx, paymentId: string) {
  const payment = await readPayment(tx, paymentId);
  const order = await readOrder(tx, payment.orderId);
  // A payment that settled nothing bought none of the order's lines.
  return { payment, order, balances: payment.unappliedReason ? [] : await readRefundableBalances(tx, order) };
}

/** How much can leave a payment before any of it is an excess. */
export async function absorbableMinor(tx: Tx, paymentId: string): Promise<bigint> {
  const { payment, balances } = await readParties(tx, paymentId);
  return payment.owedMinor + sumOver(balances, leftMinor);
}

/** Says what pays for money that has left. The legs come to the amount. */
export async function absorbOutflow(
  payments: Payments,
  tx: Tx,
  { paymentId, amountMinor, referenceId }: Flow,
  cause: Reversal["cause"],
) {
  const { payment, order, balances } = await readParties(tx, paymentId);
  const amount = (partMinor: bigint) => money(partMinor, payment.currency);
  const carriedMinor = least(amountMinor, payment.owedMinor);
  const grantedMinor = least(amountMinor - carriedMinor, sumOver(balances, leftMinor));
  const excessMinor = amountMinor - carriedMinor - grantedMinor;

  const allocations = grantedMinor > 0n ? spreadOverLines(balances, grantedMinor) : [];
  const reversed = await changeLines(payments, tx, order, "reverse", { referenceId, cause, allocations, forced: true });
  // A guest's excess stays our loss even if the order is attached later, so that undoing it credits nobody's wallet.
  const reachableId = (await hasWallet(tx, order)) ? order.customerId : null;
  const debtorId = payment.excessMinor > 0n ? payment.debtorId : reachableId;
  await changeOwed(tx, payment, {
    owedMinor: payment.owedMinor - carriedMinor,
    excessMinor: payment.excessMinor + excessMinor,
    debtorId,
  });
  if (excessMinor > 0n) {
    const bearer = debtorId
      ? "It is taken from their wallet, and the rest is their debt."
      : "They have no wallet, so it is booked as a loss.";
    await raiseNotice(
      tx,
      "overpaid_buyer",
      payment.id,
      `The buyer of ${order.id} got back ${formatMoney(amount(excessMinor))} more than was due. ${bearer} If a refund by bank transfer is still to be sent, report it as failed instead.`,
    );
  }

  const excess = await chargeExcess(tx, { ...payment, debtorId }, excessMinor, { forced: true });
  const legs = [debit(owedAccount(payment), amount(carriedMinor)), ...reversed, ...excess];
  return { carriedMinor, grantedMinor, excessMinor, legs };
}

/** Says where money goes that has come back. The legs come to minus the amount. */
export async function absorbReturn(payments: Payments, tx: Tx, { paymentId, amountMinor, referenceId }: Flow) {
  const { payment, order, balances } = await readParties(tx, paymentId);
  const { currency } = payment;
  const undoneMinor = least(amountMinor, payment.excessMinor);
  const restoredMinor = least(
    amountMinor - undoneMinor,
    sumOver(balances, (balance) => balance.chargedBackMinor),
  );
  const owedMinor = amountMinor - undoneMinor - restoredMinor;

  const allocations = restoredMinor > 0n ? allocationsToRestore(balances, restoredMinor) : [];
  const restored = await changeLines(payments, tx, order, "restore", {
    referenceId,
    cause: "chargeback",
    allocations,
    forced: true,
  });
  await changeOwed(tx, payment, {
    owedMinor: payment.owedMinor + owedMinor,
    excessMinor: payment.excessMinor - undoneMinor,
  });

  const undone = await undoExcess(tx, payment, undoneMinor, referenceId);
  return {
    owed: money(owedMinor, currency),
    legs: [undone, ...restored, credit(owedAccount(payment), money(owedMinor, currency))],
  };
}

/** Updates what stands between us and the buyer, and closes the notices of whatever has come to nothing. */
export async function changeOwed(
  tx: Tx,
  payment: Payment,
  changes: Partial<Pick<Payment, "owedMinor" | "excessMinor" | "debtorId">>,
): Promise<void> {
  const { owedMinor, excessMinor } = await updatePayment(tx, payment.id, changes);
  if (owedMinor === 0n && payment.owedMinor > 0n)
    await clearNotices(tx, ["unapplied_payment", "refund_failed", "buyer_owed"], payment.id);
  if (excessMinor === 0n && payment.excessMinor > 0n) await clearNotices(tx, ["overpaid_buyer"], payment.id);
}
