import type * as api from "@moneyspine/contract/api";
import { sellers } from "@moneyspine/db";
import { money, sumOver } from "@moneyspine/money";
import { sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { dayOf } from "../../ledger/periods/calendar.ts";
import { within, type Period } from "../../ledger/periods/period.ts";
import { isAnyOf } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import { byCurrency } from "../by-currency.ts";
import { assertRates, converted, missingRates, withRates } from "../exchange/convert.ts";
import type { PartsOf } from "../figures/parts.ts";
import type { Cell } from "../spreadsheet.ts";
import { feeTaken, grossIn, isIn, sellerActivity, activityParts } from "./categories.ts";

type SellerIncome = z.output<typeof api.SellerIncome>;

const isTrade = isIn("sale", "fee", "refund", "dispute");

const quarterOf = (month: string) => `${month.slice(0, 4)}-Q${Math.ceil(Number(month.slice(5)) / 3)}`;

/** What DAC7 asks by quarter and 1099-K by month, from the same figures as each seller's statement. */
export async function sellerIncome(db: Queries, period: Period, currency?: string): Promise<SellerIncome> {
  const trading = sql`
    SELECT *, to_char(${dayOf(sql`effective_at`, period.time_zone)}, 'YYYY-MM') AS month
    FROM (${sellerActivity((time) => within(period, time))}) AS activity WHERE ${isTrade}`;
  const rows = await db
    .select({
      currency: sql<string>`in_currency`,
      sellerId: sql<string>`seller_id`,
      month: sql<string>`month`,
      saleCount: sql`count(*) FILTER (WHERE ${isIn("sale")})`.mapWith(Number),
      grossMinor: sumMinor(converted(grossIn("sale"))),
      feesMinor: sumMinor(converted(feeTaken)),
      considerationMinor: sumMinor(converted(sql`earned_minor`)),
      missing: missingRates,
    })
    .from(withRates(trading, currency, period.time_zone))
    .groupBy(sql`in_currency, seller_id, month`)
    .orderBy(sql`month`);
  assertRates(rows, currency);
  const ids = [...new Set(rows.map((row) => row.sellerId))];
  const everySeller = await db.select().from(sellers).where(isAnyOf(sellers.id, ids)).orderBy(sellers.externalId);

  const dac7 = (months: typeof rows) => ({
    consideration_minor: sumOver(months, (month) => month.considerationMinor),
    fees_minor: sumOver(months, (month) => month.feesMinor),
    sale_count: months.reduce((total, month) => total + month.saleCount, 0),
  });
  const currencies = byCurrency(rows, (own) => {
    const bySeller = Map.groupBy(own, (row) => row.sellerId);
    return {
      sellers: everySeller.flatMap((seller) => {
        const months = bySeller.get(seller.id);
        if (!months) return [];
        return {
          seller: seller.externalId,
          legal_details: seller.legalDetails,
          stripe_account_id: seller.stripeAccountId,
          gross_minor: sumOver(months, (month) => month.grossMinor),
          months: months.map(({ month, grossMinor, saleCount }) => ({
            month,
            gross_minor: grossMinor,
            sale_count: saleCount,
          })),
          ...dac7(months),
          quarters: [...Map.groupBy(months, ({ month }) => quarterOf(month))].map(([quarter, part]) => ({
            quarter,
            ...dac7(part),
          })),
        };
      }),
    };
  });
  return { period, currencies };
}

const identity = ["name", "vat_id", "tax_number", "taxpayer_id", "registration_number", "date_of_birth"] as const;
const address = ["line1", "line2", "postal_code", "city", "state", "country"] as const;
const totals = ["sales", "gross", "consideration", "fees"];
const firstColumns = ["currency", "seller", ...identity, ...address, "stripe_account_id", ...totals];

/** A row for each seller, with columns for each quarter and month in which anybody traded. */
export function sellerIncomeRows({ currencies }: SellerIncome): Cell[][] {
  const everySeller = currencies.flatMap(({ currency, sellers }) => sellers.map((seller) => ({ currency, ...seller })));
  const months = [...new Set(everySeller.flatMap((seller) => seller.months.map(({ month }) => month)))].toSorted();
  const quarters = [...new Set(months.map(quarterOf))];
  return [
    [
      ...firstColumns,
      ...quarters.flatMap((quarter) => ["sales", "consideration", "fees"].map((figure) => `${quarter}_${figure}`)),
      ...months.map((month) => `${month}_gross`),
    ],
    ...everySeller.map(({ currency, legal_details: details, ...seller }) => {
      const amounts = (...minors: (bigint | undefined)[]) => minors.map((minor = 0n) => money(minor, currency));
      return [
        currency,
        seller.seller,
        ...identity.map((field) => details?.[field] ?? null),
        ...address.map((field) => details?.address[field] ?? null),
        seller.stripe_account_id,
        seller.sale_count,
        ...amounts(seller.gross_minor, seller.consideration_minor, seller.fees_minor),
        ...quarters.flatMap((name) => {
          const part = seller.quarters.find(({ quarter }) => quarter === name);
          return [part?.sale_count ?? 0, ...amounts(part?.consideration_minor, part?.fees_minor)];
        }),
        ...amounts(...months.map((name) => seller.months.find(({ month }) => month === name)?.gross_minor)),
      ];
    }),
  ];
}

/** A column is a figure, or a quarter or month and a figure, as `2026-Q1_fees` is. */
export const sellerIncomeParts: PartsOf = (period, { row, column }) => {
  const [figure = "", span] = column.split("_").toReversed();
  const amountMinor = { gross: grossIn("sale"), fees: feeTaken, consideration: sql`earned_minor` }[figure];
  const isInSpan = (time: SQL) =>
    span
      ? sql`to_char(${dayOf(time, period.time_zone)}, ${span.includes("Q") ? 'YYYY-"Q"Q' : "YYYY-MM"}) = ${span}`
      : sql`true`;
  return (
    amountMinor &&
    activityParts(
      row.seller,
      (time) => sql`${within(period, time)} AND ${isInSpan(time)}`,
      sql`CASE WHEN ${isTrade} THEN ${amountMinor} END`,
    )
  );
};
