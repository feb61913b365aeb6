import { sellers, transfers } from "@moneyspine/db";
import { formatMoney, least, money, shareHalfUp } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { bookBalanceTransactions } from "../../clearing/book.ts";
import { insertRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import type { TransferActivity, TransferSnapshot } from "../../stripe/transfers.ts";
import { recoverWriteOff } from "../earnings/adjust.ts";
import { lockEarning, updateEarning, type Earning } from "../earnings/earning.ts";
import { bookTransfer, remainderOf, transfersOf, updateTransfer, type Transfer } from "./book.ts";

/** Books each once. They never change at Stripe, so a stale snapshot is harmless and readers need no lease. */
export async function recordTransferActivity(
  runtime: Runtime,
  tx: Tx,
  earningId: string,
  { snapshots, transactions }: TransferActivity,
): Promise<void> {
  const earning = await lockEarning(tx, earningId);
  for (const snapshot of snapshots) {
    const known = await transfersOf(tx, earningId);
    if (known.some((row) => row.providerId === snapshot.providerId)) continue;

    const asked = known.find(
      (row) =>
        row.id === snapshot.claimedId &&
        row.type === snapshot.type &&
        row.providerId === null &&
        row.settlementMinor === snapshot.settlement.amountMinor,
    );
    const transfer = asked
      ? await updateTransfer(tx, asked.id, { state: "succeeded", providerId: snapshot.providerId })
      : await adopt(tx, earning, snapshot, known);
    const booked = await bookTransfer(tx, transfer, snapshot.createdAt);
    const after = snapshot.type === "reversal" ? await recoverWriteOff(tx, booked) : booked;

    if (!asked && !snapshot.expected && after.dueMinor > 0n) {
      if (earning.orderId) await updateEarning(tx, earningId, { releaseAt: null });
      else await tx.update(sellers).set({ payoutsPaused: true }).where(eq(sellers.id, earning.sellerId));
      const until = earning.orderId ? `${earning.orderId} is released or refunded` : "their payouts are resumed";
      const message = `${snapshot.parentProviderId} was reversed at Stripe, so ${earning.sellerId} is owed ${formatMoney(money(after.dueMinor, after.currency))} again. It is held until ${until}.`;
      await raiseNotice(tx, "transfer_reversed", earningId, message);
    }
  }
  await bookBalanceTransactions(runtime, tx, transactions);
}

async function adopt(
  tx: Tx,
  { id: earningId, sellerId, currency }: Earning,
  snapshot: TransferSnapshot,
  known: readonly Transfer[],
): Promise<Transfer> {
  const { type, providerId, parentProviderId, sourceChargeId, settlement } = snapshot;
  const amountMinor = settlement.currency === currency ? settlement.amountMinor : presentmentOf(snapshot, known);

  const row = {
    id: tx.newId("trf"),
    sellerId,
    earningId,
    type,
    currency,
    amountMinor,
    settlementCurrency: settlement.currency,
    settlementMinor: settlement.amountMinor,
  };
  return insertRow(tx, transfers, {
    ...row,
    state: "succeeded",
    providerId,
    parentProviderId,
    sourceChargeId,
    createdAt: snapshot.createdAt,
  });
}

/** What an amount that Stripe moved in another currency comes to in the order's. */
function presentmentOf(snapshot: TransferSnapshot, known: readonly Transfer[]): bigint {
  const { providerId, parentProviderId, settlement, presentmentMinor, returnedSoFarMinor } = snapshot;
  if (presentmentMinor !== undefined) return presentmentMinor;
  const parent = known.find((row) => row.providerId !== null && row.providerId === parentProviderId);
  if (!parent) throw new Error(`${providerId} has no known amount in its order's currency`);
  const left = remainderOf(parent, known);
  if (returnedSoFarMinor === undefined)
    return shareHalfUp(left.amountMinor, settlement.amountMinor, left.settlementMinor);
  const bookedMinor = parent.amountMinor - left.amountMinor;
  return returnedSoFarMinor - least(returnedSoFarMinor, bookedMinor);
}
