import { Refusal } from "@moneyspine/contract";
import { manualDecisions } from "@moneyspine/db";
import type { Money } from "@moneyspine/money";
import { readOrder } from "../../../orders/order.ts";
import { closeOrder, isOpen } from "../../../orders/transition.ts";
import { audit, moneyIn } from "../../../platform/audit/record.ts";
import type { Tx } from "../../../platform/database/transaction.ts";
import { recordSnapshot } from "../../attempts/record.ts";
import type { Payments } from "../../context.ts";
import { readTransfer } from "./provider.ts";
import type { BankTransfer } from "./transfer.ts";

interface Decision {
  /** What reached the bank, or null to reject. */
  received: Money | null;
  actor: string;
  reason: string | undefined;
}

/** Decides a transfer and applies the decision like any provider's answer. The same decision again changes nothing. */
export async function decideTransfer(
  payments: Payments,
  tx: Tx,
  { reference, attemptId, order, decision: earlier }: BankTransfer,
  { received, ...operator }: Decision,
): Promise<void> {
  if (earlier) {
    if (earlier.amountMinor === (received?.amountMinor ?? null) && earlier.currency === (received?.currency ?? null))
      return;
    throw new Refusal(
      "already_decided",
      `${reference} was ${earlier.outcome} already, on other terms. Correct it instead.`,
    );
  }

  const outcome = received ? "approved" : "rejected";
  await tx.insert(manualDecisions).values({ attemptId, outcome, ...received, decidedAt: tx.now });
  await audit(tx, {
    ...operator,
    action: `manual_payment.${outcome}`,
    subjectId: order.id,
    money: received ? moneyIn(received) : undefined,
  });
  await recordSnapshot(payments, tx, order, {
    attemptId,
    reference,
    snapshot: await readTransfer(tx, reference),
    eventId: null,
  });

  // After a wrong amount only a correction can still pay the order.
  const decided = await readOrder(tx, order.id);
  if (isOpen(decided)) await closeOrder(payments, tx, decided, "failed");
}
