import { sellerEarnings } from "@moneyspine/db";
import type { Money } from "@moneyspine/money";
import { and, eq, lte, min, sql, type SQL, max } from "drizzle-orm";
import { one, type Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";

const {
  sellerId: seller,
  currency: earningCurrency,
  dueMinor,
  releaseAt,
  awaitsDestinationTransfer,
  unreadable,
} = sellerEarnings;

/** An inquiry often becomes a chargeback, so its order's share waits for the outcome. */
const hasNoInquiry = sql`NOT EXISTS (SELECT FROM disputes WHERE disputes.order_id = seller_earnings.order_id AND disputes.state = 'inquiry')`;

/** The earnings that a payout run takes up. The comparisons with 0 are literal, so that the partial indexes apply. */
export const isReleased = (now: Date) =>
  sql`(${dueMinor} <> 0 AND ${dueMinor} > 0 AND ${lte(releaseAt, now)} AND NOT ${awaitsDestinationTransfer} AND ${hasNoInquiry})`;

export const isPayable = (now: Date) => sql`(${isReleased(now)} AND NOT ${unreadable})`;

export const isDebt = sql`${dueMinor} < 0`;

export const ofSellerIn = (sellerId: string, currency: string) =>
  and(eq(seller, sellerId), eq(earningCurrency, currency));

/** Oldest first. */
export const earningsWhere = (db: Queries, where: SQL | undefined) =>
  db.select().from(sellerEarnings).where(where).orderBy(sellerEarnings.id);

export async function totalDueMinor(db: Queries, where: SQL | undefined): Promise<bigint> {
  return one(
    await db
      .select({ minor: sumMinor(dueMinor) })
      .from(sellerEarnings)
      .where(where),
  ).minor;
}

/** What a seller owes, in each currency. */
export function debtsOf(db: Queries, sellerId: string): Promise<Money[]> {
  return db
    .select({ currency: earningCurrency, amountMinor: sumMinor(sql`-${dueMinor}`) })
    .from(sellerEarnings)
    .where(and(eq(seller, sellerId), isDebt))
    .groupBy(earningCurrency)
    .orderBy(earningCurrency);
}

/** What is owed to a seller and is not payable yet, by the reason. */
export function heldEarnings(db: Queries, sellerId: string, now: Date) {
  const why = sql<"unreadable" | "with_stripe" | "inquiry" | "until_released" | "hold_period">`CASE
    WHEN ${unreadable} THEN 'unreadable' WHEN ${awaitsDestinationTransfer} THEN 'with_stripe' WHEN NOT ${hasNoInquiry} THEN 'inquiry'
    WHEN ${releaseAt} IS NULL THEN 'until_released' ELSE 'hold_period' END`;
  return db
    .select({
      currency: earningCurrency,
      why,
      amountMinor: sumMinor(dueMinor),
      first: min(releaseAt),
      last: max(releaseAt),
    })
    .from(sellerEarnings)
    .where(and(eq(seller, sellerId), sql`${dueMinor} > 0 AND ${isPayable(now)} IS NOT TRUE`))
    .groupBy(sql`1, 2`)
    .orderBy(sql`1, 2`);
}

export function sellerBalances(db: Queries, sellerId: string, now: Date) {
  const total = (counts: SQL) => sumMinor(sql`CASE WHEN ${counts} THEN abs(${dueMinor}) END`);
  return db
    .select({
      currency: earningCurrency,
      held_minor: total(sql`${dueMinor} > 0 AND ${isPayable(now)} IS NOT TRUE`),
      released_minor: total(isPayable(now)),
      debt_minor: total(isDebt),
    })
    .from(sellerEarnings)
    .where(and(eq(seller, sellerId), sql`${dueMinor} <> 0`))
    .groupBy(earningCurrency)
    .orderBy(min(sellerEarnings.id));
}
