import { Refusal } from "@moneyspine/contract";
import { money } from "@moneyspine/money";
import { lockOrder } from "../orders/order.ts";
import type { Payments } from "../payments/context.ts";
import { audit, moneyOut } from "../platform/audit/record.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { advanceRefund } from "./advance.ts";
import { readRefund, type Refund } from "./refund.ts";

/** An operator's word on a refund by bank transfer. One that was sent may still come back. */
export async function completeRefund(
  payments: Payments,
  tx: Tx,
  id: string,
  { outcome, ...operator }: { outcome: "succeeded" | "failed"; actor: string; reason: string },
): Promise<Refund> {
  await lockOrder(tx, (await readRefund(tx, id)).orderId);
  const refund = await readRefund(tx, id);
  if (payments.providers[refund.provider].refundCall || refund.externalMinor === 0n)
    throw new Refusal("wrong_provider", "Only a refund by bank transfer is completed by an operator.");
  if (refund.state === outcome) return refund;
  if (refund.state === "failed")
    throw new Refusal(
      "already_decided",
      `The refund has failed (${refund.failureMessage}). What is still owed goes by another refund.`,
    );

  await audit(tx, {
    ...operator,
    action: "refund.completed",
    subjectId: id,
    money: outcome === "succeeded" ? moneyOut(money(refund.externalMinor, refund.currency)) : undefined,
  });
  const sent = outcome === "succeeded";
  return advanceRefund(payments, tx, refund, {
    state: outcome,
    sentAt: sent ? tx.now : null,
    providerRefundId: null,
    failureMessage: sent ? null : "reported by an operator",
  });
}
