import { payoutStates } from "@moneyspine/contract";
import { sellerBankPayouts } from "@moneyspine/db";
import { formatMoney } from "@moneyspine/money";
import { inArray } from "drizzle-orm";
import type Stripe from "stripe";
import { daySeconds, fromUnixSeconds, unixSeconds } from "../../platform/clock.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { publishEvent } from "../../platform/webhooks/publish.ts";
import { fromStripe } from "../../stripe/amounts.ts";
import { allAtStripe } from "../../stripe/client.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { payoutStateOf } from "../../sync/handlers/payouts.ts";
import type { Seller } from "../sellers/seller.ts";
import { refreshAccount, type PayoutAccount } from "./account.ts";

type BankPayout = typeof sellerBankPayouts.$inferSelect;

/** Stripe fails a payout within days. This leaves room for a slow bank. */
const lookBackSeconds = 30 * daySeconds;

export const bankPayoutView = (payout: BankPayout) => ({
  id: payout.id,
  state: payout.state,
  currency: payout.currency,
  amount_minor: payout.amountMinor,
  failure_code: payout.failureCode,
  arrives_at: payout.arrivesAt,
  created_at: payout.createdAt,
});

/** A payout only moves on, from pending to paid to failed, so a stale reading cannot undo a newer one. */
export async function recordBankPayout(tx: Tx, seller: Seller, payout: Stripe.Payout): Promise<void> {
  const state = payoutStateOf(payout);
  const set = { state, failureCode: payout.failure_code, arrivesAt: fromUnixSeconds(payout.arrival_date) };
  const [changed] = await tx
    .insert(sellerBankPayouts)
    .values({
      id: payout.id,
      sellerId: seller.id,
      ...fromStripe(payout.amount, payout.currency),
      ...set,
      createdAt: fromUnixSeconds(payout.created),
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
    const message = `${formatMoney(changed)} did not reach the bank of ${seller.id} (${payout.failure_code ?? payout.status}). It is back in their Stripe balance, so do not transfer it again.`;
    await raiseNotice(tx, "payout_failed", payout.id, message);
  }
}

/** Reads an account and its recent payouts, which is all that a Connect webhook would tell. */
export async function pollAccount(
  runtime: Runtime,
  seller: Seller & { stripeAccountId: string },
): Promise<PayoutAccount> {
  const { stripe, clock, transact } = runtime;
  const account = await refreshAccount(runtime, seller);
  if (account.disabledReason === "access_revoked") return account;

  const created = { gte: unixSeconds(clock.now()) - lookBackSeconds };
  const payouts = await allAtStripe((paging) =>
    stripe.v1.payouts.list({ created, ...paging }, { stripeAccount: seller.stripeAccountId }),
  );
  await transact(async (tx) => {
    for (const payout of payouts) await recordBankPayout(tx, seller, payout);
  });
  return account;
}
