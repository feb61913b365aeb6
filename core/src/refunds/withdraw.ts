import { refunds } from "@moneyspine/db";
import { and, desc, eq, isNull, type SQL } from "drizzle-orm";
import type { Payments } from "../payments/context.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { advanceRefund } from "./advance.ts";
import { absorbableMinor } from "./outflow.ts";
import type { Refund } from "./refund.ts";

/** No call is out for it, and none can begin while the order's lease is held. */
export const neverReachedStripe = and(eq(refunds.state, "requested"), isNull(refunds.attemptedAt));

/** Newest first. */
export const refundsOf = (tx: Tx, paymentId: string, where: SQL | undefined): Promise<Refund[]> =>
  tx
    .select()
    .from(refunds)
    .where(and(eq(refunds.paymentId, paymentId), where))
    .orderBy(desc(refunds.id));

/** Fails a refund whose money has not left, which makes its amount owed again. */
export async function withdrawRefund(
  payments: Payments,
  tx: Tx,
  refund: Refund,
  { why, isReplaced }: { why: string; isReplaced: boolean },
): Promise<void> {
  const failureMessage = `withdrawn unsent, because ${why}`;
  await advanceRefund(payments, tx, refund, {
    state: "failed",
    sentAt: null,
    providerRefundId: null,
    failureMessage,
    isReplaced,
  });
}

/**
 * Runs before money that has left a payment is absorbed. A refund that is still `unsent` has paid the buyer nothing,
 * so it gives way, where otherwise the buyer would count as paid twice.
 */
export async function makeRoom(
  payments: Payments,
  tx: Tx,
  paymentId: string,
  amountMinor: bigint,
  unsent: SQL | undefined,
): Promise<void> {
  for (const refund of await refundsOf(tx, paymentId, unsent)) {
    const lackingMinor = amountMinor - (await absorbableMinor(tx, paymentId));
    if (lackingMinor <= 0n) return;
    await withdrawRefund(payments, tx, refund, {
      why: "its payment no longer covers it",
      isReplaced: refund.externalMinor <= lackingMinor,
    });
  }
}
