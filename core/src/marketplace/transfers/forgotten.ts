import { lostObjects, orders, sellerEarnings, sellers, transfers } from "@moneyspine/db";
import { and, eq, isNull } from "drizzle-orm";
import { noteLostClaims, unbookedLost } from "../../clearing/lost.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import {
  findTransferOrigin,
  readTransferActivity,
  transferParams,
  type TransferActivity,
  type TransferOrigin,
} from "../../stripe/transfers.ts";
import { formerAccountIds } from "../accounts/account.ts";
import { lockEarning, readEarning, type Earning } from "../earnings/earning.ts";
import { readSeller } from "../sellers/seller.ts";
import { transfersOf } from "./book.ts";

/**
 * A transfer that we asked for after the backup that this database was restored from. Left as another app's, its seller
 * would be paid again. If its order and seller are known, this returns what writes its row anew and gives its earning.
 */
export async function findForgotten(
  runtime: Runtime,
  transfer: TransferOrigin,
): Promise<((tx: Tx) => Promise<string>) | undefined> {
  const { db } = runtime;
  const { claimedId: id, claimedOrderId: orderId, claimedPresentmentMinor: presentmentMinor } = transfer;
  const { accountId, sourceChargeId, settlement, createdAt } = transfer;
  // With its row in place, this is a copy of the metadata.
  if (id === null || presentmentMinor === null || (await idsWhere(db, transfers.id, eq(transfers.id, id))).length > 0)
    return undefined;
  // The link to the account may be lost too. An earlier release did not name the seller.
  const [sellerId] = await idsWhere(
    db,
    sellers.id,
    transfer.claimedSellerId ? eq(sellers.id, transfer.claimedSellerId) : eq(sellers.stripeAccountId, accountId),
  );
  if (!sellerId || (orderId && (await idsWhere(db, orders.id, eq(orders.id, orderId))).length === 0)) return undefined;

  const paidFor = orderId
    ? eq(sellerEarnings.orderId, orderId)
    : and(isNull(sellerEarnings.orderId), eq(sellerEarnings.currency, settlement.currency));
  return async (tx) => {
    // Once its row is back, no later look could tell that the database is behind.
    const claim = { id: transfer.providerId, rowId: id, orderId, amount: settlement, createdAt };
    await noteLostClaims(tx, [{ ...claim, type: "transfer", paymentIntentId: null, stripeCustomerId: null }]);
    const [earningId] = await idsWhere(tx, sellerEarnings.id, and(eq(sellerEarnings.sellerId, sellerId), paidFor));
    if (!earningId)
      throw new Error(
        `${transfer.providerId} paid out ${orderId ?? "an opening balance or a bonus"}, which is not booked yet`,
      );
    const { currency } = await lockEarning(tx, earningId);

    await tx
      .insert(transfers)
      .values({
        id,
        sellerId,
        earningId,
        type: "transfer",
        // Like any call whose answer we gave up on, until the caller books it.
        state: "abandoned",
        currency,
        amountMinor: presentmentMinor,
        settlementCurrency: settlement.currency,
        settlementMinor: settlement.amountMinor,
        sourceChargeId,
        request: transferParams(runtime, {
          transferId: id,
          sellerId,
          orderId,
          presentmentMinor,
          settlement,
          to: { accountId, sourceChargeId },
        }),
        createdAt,
      })
      .onConflictDoNothing();
    await pauseIfReplaced(tx, sellerId, transfer);
    return earningId;
  };
}

/** A transfer to an account that the seller never had here shows that the restore lost its replacement too. */
async function pauseIfReplaced(tx: Tx, sellerId: string, { providerId, accountId }: TransferOrigin): Promise<void> {
  const { stripeAccountId } = await readSeller(tx, sellerId);
  if (stripeAccountId === null || [stripeAccountId, ...(await formerAccountIds(tx, sellerId))].includes(accountId))
    return;
  await tx.update(sellers).set({ payoutsPaused: true }).where(eq(sellers.id, sellerId));
  const message = `${providerId} paid ${sellerId} at ${accountId}, but the restored database has ${stripeAccountId}. They are paused. Replace their account again, resume them, and resolve this notice.`;
  await raiseNotice(tx, "payout_held", sellerId, message);
}

/** Books the lost transfers that paid an earning which is known again, as once a bank transfer has been approved anew. */
export async function bookForgotten(
  runtime: Runtime,
  { id, orderId, currency }: Earning,
  record: (tx: Tx, activity: TransferActivity) => Promise<void>,
): Promise<void> {
  // What belongs to no order is kept by currency, and is never converted.
  const paidIt = orderId
    ? eq(lostObjects.orderId, orderId)
    : and(isNull(lostObjects.orderId), eq(lostObjects.currency, currency));
  for (const lost of await unbookedLost(runtime.db, and(eq(lostObjects.type, "transfer"), paidIt))) {
    const origin = await findTransferOrigin(runtime, lost.id);
    const { sellerId } = await readEarning(runtime.db, id);
    if (!origin || (origin.claimedSellerId ?? sellerId) !== sellerId) continue;
    const writeAgain = await findForgotten(runtime, origin);
    const activity = await readTransferActivity(runtime, lost.id);
    const isOwnRow = (await transfersOf(runtime.db, id)).some((row) => row.id === lost.rowId);
    await runtime.transact(async (tx) => {
      if (isOwnRow || (await writeAgain?.(tx)) === id) await record(tx, activity);
    });
  }
}
