import type * as api from "@moneyspine/contract/api";
import { formatMoney, money, type Money } from "@moneyspine/money";
import { and, or } from "drizzle-orm";
import { z } from "zod";
import { behindSince, isBehindStripe } from "../../clearing/lost.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { readMaintenance } from "../../platform/maintenance/maintenance.ts";
import { clearNotices } from "../../platform/notices/notice.ts";
import { openNoticeSubjects } from "../../platform/notices/open.ts";
import type { Store } from "../../platform/store.ts";
import { stepMinor } from "../../stripe/amounts.ts";
import { readBalance } from "../../stripe/balance.ts";
import { isReadOnly } from "../../stripe/read-only.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { isReachable, linked, refreshAccount } from "../accounts/account.ts";
import { debtsOf, isDebt, isPayable, ofSellerIn, totalDueMinor } from "../earnings/balances.ts";
import { sellerView, type Seller } from "../sellers/seller.ts";

export type PayoutResult = z.output<typeof api.PayoutResult>;
export type Hold = Pick<PayoutResult, "hold_reason" | "detail">;
export const held = (reason: Hold["hold_reason"], detail: string | null = null): Hold => ({
  hold_reason: reason,
  detail,
});

/** Why no money may move to or from any seller, if that is so. It asks Stripe whether the database is behind. */
export async function whyAllHeld(runtime: Runtime): Promise<Hold> {
  if (await isReadOnly(runtime, runtime.db)) return held("read_only", "See `moneyspine writes`.");
  const { hold_payouts: holdsPayouts, reason } = await readMaintenance(runtime.db);
  if (holdsPayouts) return held("maintenance", reason);
  return (await isBehindStripe(runtime)) ? held("restored", "See `moneyspine restore status`.") : held(null);
}

/** The same without asking Stripe, for a hold that begins in the middle of a run. */
export async function isAllHeld(db: Queries): Promise<boolean> {
  return (await readMaintenance(db)).hold_payouts || (await behindSince(db)) !== null;
}

/** What is released, less the seller's debt in that currency. Below zero, the debt is the greater. */
const netPayableMinor = ({ db, clock }: Store, sellerId: string, currency: string) =>
  totalDueMinor(
    db,
    or(and(ofSellerIn(sellerId, currency), isPayable(clock.now())), and(ofSellerIn(sellerId, currency), isDebt)),
  );

export async function payableMinor(store: Store, sellerId: string, currency: string): Promise<bigint> {
  const netMinor = await netPayableMinor(store, sellerId, currency);
  return netMinor > 0n ? netMinor : 0n;
}

/** A debt in another currency that the seller's released earnings there do not cover. No rate is known to net it at. */
export async function debtElsewhere(store: Store, sellerId: string, currency: string): Promise<Money | undefined> {
  for (const debt of await debtsOf(store.db, sellerId)) {
    const netMinor = debt.currency === currency ? 0n : await netPayableMinor(store, sellerId, debt.currency);
    if (netMinor < 0n) return money(-netMinor, debt.currency);
  }
  return undefined;
}

export async function whyHeld(runtime: Runtime, seller: Seller, currency: string): Promise<Hold> {
  if (seller.payoutsPaused) return held("paused");
  const amountMinor = await payableMinor(runtime, seller.id, currency);
  const own = sellerView(seller).payout_minimums.find((minimum) => minimum.currency === currency)?.amount_minor;
  const chosenMinor = own ?? runtime.settings.PAYOUT_MINIMUMS[currency] ?? 0n;
  const minimumMinor = chosenMinor > stepMinor(currency) ? chosenMinor : stepMinor(currency);
  if (amountMinor === 0n)
    return held((await debtsOf(runtime.db, seller.id)).some((debt) => debt.currency === currency) ? "in_debt" : null);
  const debt = await debtElsewhere(runtime, seller.id, currency);
  if (debt) return held("in_debt", `They owe ${formatMoney(debt)}.`);
  if (amountMinor < minimumMinor)
    return held("below_minimum", `The minimum is ${formatMoney(money(minimumMinor, currency))}.`);

  const account = seller.stripeAccountId === null ? undefined : await refreshAccount(runtime, linked(seller));
  if (!account?.canReceive) return held("not_ready", account?.disabledReason);
  if (!isReachable(runtime, account)) return held("unreachable", `Stripe makes no transfers to ${account.country}.`);
  // A transfer would vanish into the hole, and the seller would see nothing of it.
  const overdrawn = (await readBalance(runtime, linked(seller).stripeAccountId)).find(
    (funds) => funds.amountMinor < 0n,
  );
  return overdrawn ? held("negative_balance", `Their Stripe balance is ${formatMoney(overdrawn)}.`) : held(null);
}

/** Closes a seller's `payout_held` notices, but for those in these currencies. */
export async function clearPayoutNotices(tx: Tx, sellerId: string, exceptIn: readonly string[]): Promise<void> {
  for (const subject of await openNoticeSubjects(tx, "payout_held", `${sellerId}:`))
    if (!exceptIn.includes(subject.slice(sellerId.length + 1))) await clearNotices(tx, ["payout_held"], subject);
}
