import type * as api from "@moneyspine/contract/api";
import { ledgerAccounts, ledgerEntries, ledgerTransactions, sellers } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq, inArray, lt, not, sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import type { Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import { byCurrency } from "../by-currency.ts";
import { within, type Period } from "../periods/period.ts";
import type { Cell } from "../spreadsheet.ts";
import { categoryOf, platformFee, returnedFee, type Category } from "./categories.ts";

type SellerTotals = z.output<typeof api.SellerTotals>;

const figures = ["opening", "sales", "fees", "refunds", "disputes", "transfers", "other", "closing"] as const;

/** The totals of every seller's statement for a period, such as a year. A seller with nothing to show is left out. */
export async function sellerTotals(db: Queries, period: Period): Promise<SellerTotals> {
  const type = sql`${ledgerTransactions.type}`;
  const inPeriod = sql`(${within(period, sql`${ledgerEntries.effectiveAt}`)})`;
  const isIn = (category: Category) =>
    inArray(
      type,
      Object.entries(categoryOf).flatMap(([name, own]) => (own === category ? name : [])),
    );
  const earned = (chosen: SQL | undefined) => sumMinor(sql`CASE WHEN ${chosen} THEN -${ledgerEntries.amountMinor} END`);
  const isSale = and(inPeriod, isIn("sale"));
  const isRefund = and(inPeriod, isIn("refund"));

  const rows = await db
    .select({
      currency: ledgerAccounts.currency,
      seller: sellers.externalId,
      orderCount: sql`count(*) FILTER (WHERE ${isSale})`.mapWith(Number),
      feesMinor: sumMinor(sql`CASE WHEN ${isSale} THEN ${platformFee(ledgerTransactions.referenceId, sellers.id)} END`),
      returnedFeesMinor: sumMinor(
        sql`CASE WHEN ${isRefund} THEN ${returnedFee(ledgerTransactions.referenceId, sellers.id)} END`,
      ),
      sharesMinor: earned(isSale),
      refundedSharesMinor: earned(isRefund),
      importedFeesMinor: earned(and(inPeriod, isIn("fee"))),
      openingMinor: earned(not(inPeriod)),
      rest: {
        disputes_minor: earned(and(inPeriod, isIn("dispute"))),
        transfers_minor: earned(and(inPeriod, isIn("transfer"))),
        other_minor: earned(and(inPeriod, not(inArray(type, Object.keys(categoryOf))))),
        closing_minor: earned(sql`true`),
      },
    })
    .from(ledgerEntries)
    .innerJoin(ledgerAccounts, eq(ledgerAccounts.id, ledgerEntries.accountId))
    .innerJoin(sellers, eq(sellers.id, ledgerAccounts.ownerId))
    .innerJoin(ledgerTransactions, eq(ledgerTransactions.id, ledgerEntries.transactionId))
    .where(lt(ledgerEntries.effectiveAt, period.ends_at))
    .groupBy(ledgerAccounts.currency, sellers.id)
    .having(sql`bool_or(${inPeriod}) OR sum(${ledgerEntries.amountMinor}) <> 0`)
    .orderBy(sellers.externalId);

  const currencies = byCurrency(rows, (own) => ({
    sellers: own.map((row) => ({
      seller: row.seller,
      order_count: row.orderCount,
      opening_minor: row.openingMinor,
      sales_minor: row.sharesMinor + row.feesMinor,
      fees_minor: row.returnedFeesMinor - row.feesMinor + row.importedFeesMinor,
      refunds_minor: row.refundedSharesMinor - row.returnedFeesMinor,
      ...row.rest,
    })),
  }));
  return { period, currencies };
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
