import { payoutStates } from "@moneyspine/contract";
import { sellerBankPayouts } from "@moneyspine/db";
import { formatMoney } from "@moneyspine/money";
import { eq, inArray, type SQL } from "drizzle-orm";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import { listPage, type ListQuery, type ListSource } from "../../platform/database/list.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import { listPayouts, type PayoutSnapshot } from "../../stripe/payouts.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import type { Seller } from "../sellers/seller.ts";

type BankPayout = typeof sellerBankPayouts.$inferSelect;

/** Stripe fails a payout within days. This leaves room for a slow bank. */
export const lookBackSeconds = 30 * daySeconds;

const bankPayoutView = (payout: BankPayout) => ({
  id: payout.id,
  state: payout.state,
  currency: payout.currency,
  amount_minor: payout.amountMinor,
  failure_code: payout.failureCode,
  arrives_at: payout.arrivesAt,
  created_at: payout.createdAt,
});

/** A payout only moves on, from pending to paid to failed, so a stale snapshot cannot undo a newer one. */
export async function recordBankPayout(tx: Tx, seller: Seller, payout: PayoutSnapshot): Promise<void> {
  const { state, failureCode, arrivesAt } = payout;
  const set = { state, failureCode, arrivesAt };
  const [changed] = await tx
    .insert(sellerBankPayouts)
    .values({
      id: payout.id,
      sellerId: seller.id,
      ...payout.amount,
      ...set,
      createdAt: payout.createdAt,
    })
    .onConflictDoUpdate({
      target: sellerBankPayouts.id,
      set,
      setWhere: inArray(sellerBankPayouts.state, payoutStates.slice(0, payoutStates.indexOf(state))),
    })
    .returning();
  if (!changed || state === "pending") return;

  await publishEvent(tx, `bank_payout.${state}`, seller.id, {
    seller: seller.externalId,
    bank_payout: bankPayoutView(changed),
  });
  if (state === "failed") {
    const message = `${formatMoney(changed)} did not reach the bank of ${seller.id} (${failureCode ?? "canceled"}). It is back in their Stripe balance, so do not transfer it again.`;
    await raiseNotice(tx, "payout_failed", payout.id, message);
  }
}

export async function refreshBankPayouts(
  runtime: Runtime,
  seller: Seller & { stripeAccountId: string },
): Promise<void> {
  const payouts = await listPayouts(runtime, addSeconds(runtime.clock.now(), -lookBackSeconds), seller.stripeAccountId);
  await runtime.transact(async (tx) => {
    for (const payout of payouts) await recordBankPayout(tx, seller, payout);
  });
}

export function listBankPayouts(source: ListSource, seller: Seller, query: ListQuery) {
  const { id, sellerId, createdAt } = sellerBankPayouts;
  const read = async (where: SQL) =>
    (await source.db.select().from(sellerBankPayouts).where(where)).map(bankPayoutView);
  return listPage(source, query, { id, time: createdAt, sortBy: createdAt, filters: [eq(sellerId, seller.id)], read });
}
