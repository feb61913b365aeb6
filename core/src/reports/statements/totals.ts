import type * as api from "@moneyspine/contract/api";
import { sellers } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { within, type Period } from "../../ledger/periods/period.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import { byCurrency } from "../by-currency.ts";
import type { PartsOf } from "../figures/parts.ts";
import type { Cell } from "../spreadsheet.ts";
import { categoryOf, feeTaken, grossIn, isIn, sellerActivity, activityParts } from "./categories.ts";

type SellerTotals = z.output<typeof api.SellerTotals>;

const figures = ["opening", "sales", "fees", "refunds", "disputes", "transfers", "other", "closing"] as const;

/** For a row of `sellerActivity`: what it adds to each figure. */
const moved = {
  sales: grossIn("sale"),
  fees: sql`-${feeTaken}`,
  refunds: grossIn("refund"),
  disputes: grossIn("dispute"),
  transfers: grossIn("transfer"),
  other: sql`CASE WHEN type NOT IN ${Object.keys(categoryOf)} THEN earned_minor END`,
};

/** The totals of every seller's statement for a period, such as a year. A seller with nothing to show is left out. */
export async function sellerTotals(db: Queries, period: Period): Promise<SellerTotals> {
  const inPeriod = (time: SQL) => within(period, time);
  const activity = sql`(
    SELECT seller_id, currency, type, earned_minor, fee_minor, 0 AS opening_minor FROM (${sellerActivity(inPeriod)}) AS activity
    UNION ALL
    SELECT owner_id, account.currency, NULL, 0, 0, -sum(amount_minor)
    FROM ledger_accounts AS account JOIN ledger_entries ON account_id = account.id
    WHERE type = 'seller_payable' AND effective_at < ${period.starts_at} GROUP BY 1, 2 HAVING sum(amount_minor) <> 0
  ) AS activity`;
  const rows = await db
    .select({
      currency: sql<string>`currency`,
      totals: {
        seller: sellers.externalId,
        order_count: sql`count(*) FILTER (WHERE ${isIn("sale")})`.mapWith(Number),
        opening_minor: sumMinor(sql`opening_minor`),
        sales_minor: sumMinor(moved.sales),
        fees_minor: sumMinor(moved.fees),
        refunds_minor: sumMinor(moved.refunds),
        disputes_minor: sumMinor(moved.disputes),
        transfers_minor: sumMinor(moved.transfers),
        other_minor: sumMinor(moved.other),
        closing_minor: sumMinor(sql`opening_minor + earned_minor`),
      },
    })
    .from(activity)
    .innerJoin(sellers, sql`${sellers.id} = seller_id`)
    .groupBy(sql`currency`, sellers.id)
    .orderBy(sellers.externalId);
  return { period, currencies: byCurrency(rows, (own) => ({ sellers: own.map(({ totals }) => totals) })) };
}

export const sellerTotalsRows = ({ currencies }: SellerTotals): Cell[][] => [
  ["currency", "seller", "orders", ...figures],
  ...currencies.flatMap(({ currency, sellers }) =>
    sellers.map((totals) => [
      currency,
      totals.seller,
      totals.order_count,
      ...figures.map((figure) => money(totals[`${figure}_minor`], currency)),
    ]),
  ),
];

export const sellerTotalsParts: PartsOf = (period, { row, column }) => {
  const amountMinor = Object.entries(moved).find(([figure]) => figure === column)?.[1];
  if (amountMinor) return activityParts(row.seller, (time) => within(period, time), amountMinor);
  const until = column === "opening" ? period.starts_at : period.ends_at;
  return activityParts(row.seller, (time) => sql`${time} < ${until}`, sql`earned_minor`);
};
