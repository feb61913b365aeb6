import { orders, sellerEarnings, sellers, transfers } from "@moneyspine/db";
import { and, eq, isNull } from "drizzle-orm";
import { idsWhere } from "../../platform/database/paging.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { transferParams, type TransferOrigin } from "../../stripe/transfers.ts";
import { lockEarning } from "../earnings/earning.ts";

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
  const [sellerId] = await idsWhere(db, sellers.id, eq(sellers.stripeAccountId, accountId));
  if (!sellerId || (orderId && (await idsWhere(db, orders.id, eq(orders.id, orderId))).length === 0)) return undefined;

  const paidFor = orderId
    ? eq(sellerEarnings.orderId, orderId)
    : and(isNull(sellerEarnings.orderId), eq(sellerEarnings.currency, settlement.currency));
  return async (tx) => {
    const [earningId] = await idsWhere(tx, sellerEarnings.id, and(eq(sellerEarnings.sellerId, sellerId), paidFor));
    if (!earningId)
      throw new Error(`${transfer.providerId} paid out ${orderId ?? "an opening balance"}, which is not booked yet`);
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
          orderId,
          presentmentMinor,
          settlement,
          to: { accountId, sourceChargeId },
        }),
        createdAt,
      })
      .onConflictDoNothing();
    return earningId;
  };
}
