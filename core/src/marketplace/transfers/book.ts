import { transfers } from "@moneyspine/db";
import { money, negate, sumOver, totalOf } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { accounts } from "../../ledger/accounts/chart.ts";
import { signedLeg } from "../../ledger/posting/legs.ts";
import { post } from "../../ledger/posting/post.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import { readEarning, updateEarning, type Earning } from "../earnings/earning.ts";
import { readSeller, type Seller } from "../sellers/seller.ts";

export type Transfer = typeof transfers.$inferSelect;

export const transfersOf = (db: Queries, earningId: string): Promise<Transfer[]> =>
  db.select().from(transfers).where(eq(transfers.earningId, earningId)).orderBy(transfers.id);

export function updateTransfer(tx: Tx, id: string, changes: Partial<Transfer>): Promise<Transfer> {
  return updateRow(tx, transfers, id, changes);
}

const postingTypes = {
  transfer: "transfer",
  reversal: "transfer_reversal",
  application_fee: "application_fee",
  fee_refund: "application_fee_refund",
} as const;

/** What is left of a transfer or a fee after its reversals or refunds, in our currency and in Stripe's. */
export function remainderOf(parent: Transfer, all: readonly Transfer[]) {
  const parts = all.filter((part) => part.state === "succeeded" && part.parentProviderId === parent.providerId);
  return {
    amountMinor: parent.amountMinor - totalOf(parts),
    settlementMinor: parent.settlementMinor - sumOver(parts, (part) => part.settlementMinor),
  };
}

/** Books what Stripe has moved, against a locked earning. Without a conversion the two `fx` legs cancel. */
export async function bookTransfer(tx: Tx, transfer: Transfer, effectiveAt: Date): Promise<Earning> {
  const { id, type, sellerId, earningId, currency, settlementCurrency } = transfer;
  const sign = type === "transfer" || type === "fee_refund" ? 1n : -1n;
  const [ours, settlement] = [
    money(sign * transfer.amountMinor, currency),
    money(sign * transfer.settlementMinor, settlementCurrency),
  ];
  const stripeObjectId = transfer.parentProviderId ?? transfer.providerId ?? undefined;
  await post(tx, { type: postingTypes[type], reference: { type: "transfer", id }, effectiveAt, stripeObjectId }, [
    signedLeg(accounts.sellerPayable(sellerId), ours),
    signedLeg(accounts.fx, negate(ours)),
    signedLeg(accounts.fx, settlement),
    signedLeg(accounts.stripeClearing, negate(settlement)),
  ]);

  const before = await readEarning(tx, earningId);
  const inDebt = before.dueMinor < ours.amountMinor;
  const earning = await updateEarning(tx, earningId, {
    transferredMinor: before.transferredMinor + ours.amountMinor,
    checkAt: before.checkAt ?? (inDebt ? tx.now : null),
  });
  if (type === "transfer" || type === "reversal") {
    const view = transferView(transfer, await readSeller(tx, sellerId), earning.orderId);
    await publishEvent(tx, type === "transfer" ? "transfer.sent" : "transfer.reversed", earning.orderId ?? sellerId, {
      transfer: view,
    });
  }
  return earning;
}

export const transferView = (transfer: Transfer, seller: Seller, orderId: string | null) => ({
  id: transfer.id,
  seller: seller.externalId,
  order_id: orderId,
  type: transfer.type,
  state: transfer.state,
  currency: transfer.currency,
  amount_minor: transfer.amountMinor,
  moved_currency: transfer.settlementCurrency,
  moved_minor: transfer.settlementMinor,
  source_charge_id: transfer.sourceChargeId,
  provider_id: transfer.providerId,
  failure_message: transfer.failureMessage,
  created_at: transfer.createdAt,
});
