import type { AccountType } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { formatMoney, money, negate, totalOf, type Money } from "@moneyspine/money";
import { sql } from "drizzle-orm";
import { z } from "zod";
import { platformBalances } from "../ledger/balances/balances.ts";
import { minuteSeconds } from "../platform/clock.ts";
import type { Queries } from "../platform/database/pool.ts";
import { sumMinor } from "../platform/database/sums.ts";
import { route, type Route } from "../platform/http/route.ts";
import type { Job } from "../platform/jobs/job.ts";
import { clearNotices, raiseNotice } from "../platform/notices/notice.ts";
import { openNoticeSubjects } from "../platform/notices/open.ts";
import type { Store } from "../platform/store.ts";

/**
 * What sellers are owed, as a transfer would take it from the balance: at each charge's rate, unless the sale was in
 * the platform's own currency. A charge that is not in the ledger's balance yet is left out, and so is one that Stripe
 * transfers by itself.
 */
async function owedToSellers(db: Queries): Promise<Money[]> {
  const bySeller = sql`(
    SELECT coalesce(converted.currency, earning.currency) AS currency, sum(round(due_minor * coalesce(rate, 1))) AS owed_minor
    FROM seller_earnings AS earning
    LEFT JOIN payments ON payments.order_id = earning.order_id AND unapplied_reason IS NULL AND provider = 'stripe'
    LEFT JOIN balance_transactions AS charge ON charge.object_id = provider_charge_id AND charge.amount_minor > 0
    LEFT JOIN LATERAL (SELECT charge.currency, charge.amount_minor::numeric / charge.object_amount_minor AS rate) AS converted
      ON earning.currency IS DISTINCT FROM (SELECT default_currency FROM installation)
    WHERE due_minor <> 0 AND NOT awaits_forwarding AND (payments.id IS NULL OR charge.id IS NOT NULL)
    GROUP BY seller_id, 1
  ) AS seller`;
  return db
    .select({ currency: sql<string>`currency`, amountMinor: sumMinor(sql`owed_minor`) })
    .from(bySeller)
    .where(sql`owed_minor > 0`)
    .groupBy(sql`currency`);
}

/** Whose the money in the platform's Stripe balance is, in each currency. */
function readFunds({ snapshot }: Store): Promise<z.output<typeof api.Funds>[]> {
  return snapshot(async (tx) => {
    const owed = async (type: AccountType) => (await platformBalances(tx, type)).map(negate);
    const balance = await platformBalances(tx, "stripe_balance");
    const sellers = await owedToSellers(tx);
    const wallets = await owed("customer_wallet");
    const refunds = [...(await owed("refunds_payable")), ...(await owed("unapplied_payments"))];
    const claims = [...sellers, ...wallets, ...refunds].filter(({ amountMinor }) => amountMinor !== 0n);
    const currencies = new Set([...balance, ...claims].map(({ currency }) => currency));
    return [...currencies].toSorted().map((currency) => {
      const total = (amounts: Money[]) => totalOf(amounts.filter((amount) => amount.currency === currency));
      return {
        currency,
        stripe_balance_minor: total(balance),
        sellers_minor: total(sellers),
        wallets_minor: total(wallets),
        refunds_minor: total(refunds),
        platform_minor: total(balance) - total(claims),
      };
    });
  });
}

export const fundsRoutes = (store: Store): Route[] => [
  route(api.getFunds, async () => ({ data: await readFunds(store) })),
];

/** Says so while the balance is short of what sellers are owed, which is before the first transfer is refused. */
export const checkFundsJob = (store: Store): Job => ({
  name: "check_funds",
  everySeconds: 10 * minuteSeconds,
  async run() {
    const short = (await readFunds(store)).filter(
      (funds) => funds.sellers_minor > 0n && funds.stripe_balance_minor < funds.sellers_minor,
    );
    await store.transact(async (tx) => {
      for (const currency of await openNoticeSubjects(tx, "balance_short"))
        if (!short.some((funds) => funds.currency === currency)) await clearNotices(tx, ["balance_short"], currency);
      for (const { currency, sellers_minor: owedMinor, stripe_balance_minor: heldMinor } of short) {
        const [owed, held] = [owedMinor, heldMinor].map((amountMinor) => formatMoney(money(amountMinor, currency)));
        const message = `Sellers are owed ${owed}, and the Stripe balance holds ${held}. Top it up, and keep automatic payouts from taking their money.`;
        await raiseNotice(tx, "balance_short", currency, message);
      }
    });
  },
});
