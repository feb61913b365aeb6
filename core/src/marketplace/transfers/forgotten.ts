import { orders, sellerEarnings, sellers, transfers } from "@moneyspine/db";
import { and, eq, isNull } from "drizzle-orm";
import type Stripe from "stripe";
import { idsWhere } from "../../platform/database/paging.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { stripeId } from "../../stripe/client.ts";
import { claimedRow, metadataKeys } from "../../stripe/metadata.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { toTransferSnapshot } from "../../stripe/transfers.ts";
import { lockEarning } from "../earnings/earning.ts";

/**
 * A transfer that we asked for after the backup that this database was restored from. Left as another app's, its seller
 * would be paid again. If its order and seller are known, this returns what writes its row anew and gives its earning.
 */
export async function findForgotten(
  runtime: Runtime,
  transfer: Stripe.Transfer,
): Promise<((tx: Tx) => Promise<string>) | undefined> {
  const { db, installation } = runtime;
  const { claimedId: id, settlement, createdAt } = toTransferSnapshot(runtime, "transfer", transfer);
  const worth = transfer.metadata[metadataKeys.presentmentAmount] ?? "";
  const orderId = claimedRow(installation.id, transfer, "order");
  const destination = stripeId(transfer.destination) ?? "";
  // With its row in place, this is a copy of the metadata.
  if (id === null || !/^\d{1,18}$/.test(worth) || (await idsWhere(db, transfers.id, eq(transfers.id, id))).length > 0)
    return undefined;
  const [sellerId] = await idsWhere(db, sellers.id, eq(sellers.stripeAccountId, destination));
  if (!sellerId || (orderId && (await idsWhere(db, orders.id, eq(orders.id, orderId))).length === 0)) return undefined;

  const paidFor = orderId
    ? eq(sellerEarnings.orderId, orderId)
    : and(isNull(sellerEarnings.orderId), eq(sellerEarnings.currency, settlement.currency));
  return async (tx) => {
    const [earningId] = await idsWhere(tx, sellerEarnings.id, and(eq(sellerEarnings.sellerId, sellerId), paidFor));
    if (!earningId)
      throw new Error(`${transfer.id} paid out ${orderId ?? "an opening balance"}, which is not booked yet`);
    const { currency } = await lockEarning(tx, earningId);
    const sourceChargeId = stripeId(transfer.source_transaction);
    const { amount, metadata } = transfer;
    await tx
      .insert(transfers)
      .values({
        id,
        sellerId,
        earningId,
        type: "transfer",
        // Like any call whose answer we gave up on, until the caller records the fact.
        state: "abandoned",
        currency,
        amountMinor: BigInt(worth),
        settlementCurrency: settlement.currency,
        settlementMinor: settlement.amountMinor,
        sourceChargeId,
        request: {
          amount,
          currency: transfer.currency,
          destination,
          source_transaction: sourceChargeId ?? undefined,
          metadata,
        },
        createdAt,
      })
      .onConflictDoNothing();
    return earningId;
  };
}
