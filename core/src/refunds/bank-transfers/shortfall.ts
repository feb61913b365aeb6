import { atLeastZero, least, sumOver } from "@moneyspine/money";
import type { Payment } from "../../orders/payment.ts";
import type { Payments } from "../../payments/context.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Refund } from "../refund.ts";
import { refundsOf, withdrawRefund } from "../withdraw.ts";
import { awaitsSending } from "./correction.ts";

/** What the refunds of a settling payment come to, without the credit that they restored. */
async function readRefunded(tx: Tx, payment: Payment) {
  const all = await refundsOf(tx, payment.id, undefined);
  const inState = (wanted: Refund["state"]) => all.filter(({ state }) => state === wanted);
  const forfeitedMinor = sumOver(all, (refund) => refund.forfeitedMinor);
  const promisedMinor = sumOver(all, (refund) => refund.grantedMinor - refund.restoredMinor) - forfeitedMinor;
  const creditedMinor = sumOver(all, (refund) => refund.walletMinor - refund.restoredMinor);
  const sentMinor = creditedMinor + sumOver(inState("succeeded"), (refund) => refund.externalMinor);
  const unsentMinor = sumOver(inState("pending"), (refund) => refund.externalMinor);
  const unsentCarriedMinor = sumOver(inState("pending"), (refund) => refund.carriedMinor);
  // A refund that left a waived part out has used it up. If that part comes after all, it is the buyer's.
  const usedMinor = least(forfeitedMinor, payment.waivedMinor);
  const surplusMinor = atLeastZero(sentMinor + unsentMinor - unsentCarriedMinor - promisedMinor);
  return { promisedMinor, sentMinor, unsentMinor, usedMinor, surplusMinor };
}

/** What has gone back of a settling payment because it seemed to be more than the price. */
export async function surplusSentMinor(tx: Tx, payment: Payment): Promise<bigint> {
  const { surplusMinor, usedMinor } = await readRefunded(tx, payment);
  return atLeastZero(surplusMinor - usedMinor);
}

/** Refunds that are still to be sent give way, newest first, until no more goes back than arrived. */
export async function withdrawUncovered(
  payments: Payments,
  tx: Tx,
  payment: Payment,
  trueMinor: bigint,
): Promise<void> {
  for (const refund of await refundsOf(tx, payment.id, awaitsSending)) {
    const { sentMinor, unsentMinor } = await readRefunded(tx, payment);
    if (sentMinor + unsentMinor <= trueMinor) return;
    await withdrawRefund(payments, tx, refund, { why: "its payment no longer covers it", isReplaced: true });
  }
}

/** How much of a settling payment the platform bears once this much of it has arrived. */
export async function waivedOf(tx: Tx, payment: Payment, trueMinor: bigint, waives: boolean): Promise<bigint> {
  const { promisedMinor, sentMinor, usedMinor, surplusMinor } = await readRefunded(tx, payment);
  if (!waives) return usedMinor;
  // What is waived must not pay for a refund. One that is unpaid shrinks instead.
  const uncoveredMinor = atLeastZero(promisedMinor - sentMinor - atLeastZero(trueMinor - sentMinor));
  return usedMinor + atLeastZero(payment.amountMinor + surplusMinor - trueMinor - usedMinor - uncoveredMinor);
}
