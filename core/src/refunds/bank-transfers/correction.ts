import { paymentCorrections, refunds } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq, isNull } from "drizzle-orm";
import { accounts } from "../../ledger/accounts/chart.ts";
import { signedLeg, type Leg } from "../../ledger/posting/legs.ts";
import { arrivedMinor, updatePayment, type Payment } from "../../orders/payment.ts";
import type { Payments } from "../../payments/context.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { postAndCollect } from "../../wallet/debt.ts";
import { absorbOutflow, absorbReturn } from "../outflow.ts";
import { makeRoom } from "../withdraw.ts";

/** No operator has reported it as sent. */
export const awaitsSending = and(eq(refunds.state, "pending"), isNull(refunds.sentAt));

/**
 * Moves the bank account to what really arrived of a payment. To the order, money that never came is like a debit
 * that bounced, except for what is waived; and money that came after all is like a dispute that was won.
 */
export async function correctPayment(
  payments: Payments,
  tx: Tx,
  payment: Payment,
  trueMinor: bigint,
  waivedMinor = 0n,
): Promise<void> {
  const { id: paymentId, currency } = payment;
  const change = { amountMinor: trueMinor - arrivedMinor(payment), waivedMinor: waivedMinor - payment.waivedMinor };
  if (change.amountMinor === 0n && change.waivedMinor === 0n) return;
  const id = tx.newId("cor");
  await tx.insert(paymentCorrections).values({ id, paymentId, currency, ...change, recordedAt: tx.now });
  await updatePayment(tx, paymentId, { correctedMinor: trueMinor - payment.amountMinor, waivedMinor });

  await postAndCollect(tx, { type: "payment_correction", reference: { type: "correction", id }, effectiveAt: tx.now }, [
    signedLeg(accounts.bank, money(change.amountMinor, currency)),
    signedLeg(accounts.adjustments, money(change.waivedMinor, currency)),
    ...(await absorb(payments, tx, paymentId, id, change.amountMinor + change.waivedMinor)),
  ]);
}

async function absorb(
  payments: Payments,
  tx: Tx,
  paymentId: string,
  referenceId: string,
  gainedMinor: bigint,
): Promise<Leg[]> {
  const flow = { paymentId, referenceId, amountMinor: gainedMinor };
  if (gainedMinor >= 0n) return (await absorbReturn(payments, tx, flow)).legs;
  await makeRoom(payments, tx, paymentId, -gainedMinor, awaitsSending);
  return (await absorbOutflow(payments, tx, { ...flow, amountMinor: -gainedMinor }, "chargeback")).legs;
}
