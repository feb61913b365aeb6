import { sellers, transfers } from "@moneyspine/db";
import { formatMoney, money, shareHalfUp, type Money } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { insertRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { lockEarning, updateEarning, type Earning } from "../earnings/earning.ts";
import { bookTransfer, remainderOf, transfersOf, updateTransfer, type Transfer } from "./book.ts";

/** A transfer, a reversal, an application fee or its refund, as Stripe has it. */
export interface Fact {
  type: Transfer["type"];
  providerId: string;
  parentProviderId: string | null;
  moved: Money;
  /** Its worth in the order's currency, if that does not follow from a parent. */
  worthMinor?: bigint;
  sourceChargeId?: string;
  claimedId: string | null;
  /** False for a reversal that neither we nor a refund asked for. */
  expected: boolean;
  createdAt: Date;
}

/** Books each fact once. Facts never change, so a stale reading is harmless and readers need no lease. */
export async function recordFacts(tx: Tx, earningId: string, facts: readonly Fact[]): Promise<void> {
  const earning = await lockEarning(tx, earningId);
  for (const fact of facts) {
    const known = await transfersOf(tx, earningId);
    if (known.some((row) => row.providerId === fact.providerId)) continue;

    const asked = known.find(
      (row) =>
        row.id === fact.claimedId &&
        row.type === fact.type &&
        row.providerId === null &&
        row.movedMinor === fact.moved.amountMinor,
    );
    const transfer = asked
      ? await updateTransfer(tx, asked.id, { state: "succeeded", providerId: fact.providerId })
      : await adopt(tx, earning, fact, known);
    const after = await bookTransfer(tx, transfer, fact.createdAt);

    if (!asked && !fact.expected && after.dueMinor > 0n) {
      if (earning.orderId) await updateEarning(tx, earningId, { releaseAt: null });
      else await tx.update(sellers).set({ payoutsPaused: true }).where(eq(sellers.id, earning.sellerId));
      const until = earning.orderId ? `${earning.orderId} is released or refunded` : "their payouts are resumed";
      const message = `${fact.parentProviderId} was reversed at Stripe, so ${earning.sellerId} is owed ${formatMoney(money(after.dueMinor, after.currency))} again. It is held until ${until}.`;
      await raiseNotice(tx, "transfer_reversed", earningId, message);
    }
  }
}

async function adopt(
  tx: Tx,
  { id: earningId, sellerId, currency }: Earning,
  fact: Fact,
  known: readonly Transfer[],
): Promise<Transfer> {
  const { type, providerId, parentProviderId, sourceChargeId, moved } = fact;
  const parent = known.find((row) => row.providerId !== null && row.providerId === parentProviderId);
  const left = parent && remainderOf(parent, known);
  const convertedMinor = left ? shareHalfUp(left.amountMinor, moved.amountMinor, left.movedMinor) : fact.worthMinor;
  const amountMinor = moved.currency === currency ? moved.amountMinor : convertedMinor;
  if (amountMinor === undefined) throw new Error(`${providerId} has no known worth in ${currency}`);

  const row = {
    id: tx.newId("trf"),
    sellerId,
    earningId,
    type,
    currency,
    amountMinor,
    movedCurrency: moved.currency,
    movedMinor: moved.amountMinor,
  };
  return insertRow(tx, transfers, {
    ...row,
    state: "succeeded",
    providerId,
    parentProviderId,
    sourceChargeId,
    createdAt: fact.createdAt,
  });
}
