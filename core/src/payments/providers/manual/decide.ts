import { Refusal } from "@moneyspine/contract";
import { manualDecisions, paymentAttempts } from "@moneyspine/db";
import type { Money } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { lockOrder, readOrder, type Order } from "../../../orders/order.ts";
import { closeOrder, isOpen } from "../../../orders/transition.ts";
import { audit } from "../../../platform/audit/record.ts";
import type { Tx } from "../../../platform/database/transaction.ts";
import { recordSnapshot } from "../../attempts/record.ts";
import type { Payments } from "../../context.ts";
import { isTransfer, readTransfer } from "./provider.ts";

export interface Decision {
  /** What reached the bank, or null to reject. */
  received: Money | null;
  actor: string;
  reason: string | undefined;
}

/** Decides a transfer and applies the decision like any provider's answer. The same decision again changes nothing. */
export async function decideTransfer(
  payments: Payments,
  tx: Tx,
  reference: string,
  { received, ...operator }: Decision,
): Promise<Order> {
  const [attempt] = await tx.select().from(paymentAttempts).where(isTransfer(reference));
  if (!attempt) throw new Refusal("not_found", `No order has the reference ${reference}.`);
  const order = await lockOrder(tx, attempt.orderId);

  const [earlier] = await tx.select().from(manualDecisions).where(eq(manualDecisions.attemptId, attempt.id));
  if (earlier) {
    if (earlier.amountMinor === (received?.amountMinor ?? null) && earlier.currency === (received?.currency ?? null))
      return order;
    throw new Refusal("already_decided", `${reference} was ${earlier.outcome} already, on other terms.`);
  }

  const outcome = received ? "approved" : "rejected";
  await tx.insert(manualDecisions).values({ attemptId: attempt.id, outcome, ...received, decidedAt: tx.now });
  await audit(tx, { ...operator, action: `manual_payment.${outcome}`, subjectId: order.id });
  await recordSnapshot(payments, tx, order, {
    attemptId: attempt.id,
    reference,
    snapshot: await readTransfer(tx, reference),
    eventId: null,
  });

  // After a wrong amount the reference is used up, and the order has no other way to be paid.
  const decided = await readOrder(tx, order.id);
  if (isOpen(decided)) await closeOrder(payments, tx, decided, "failed");
  return readOrder(tx, order.id);
}
