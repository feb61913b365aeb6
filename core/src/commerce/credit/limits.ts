import { Refusal } from "@moneyspine/contract";
import { codes, orderLines, orders, topUpLimits } from "@moneyspine/db";
import { formatMoney, least, money, totalOf, type Money } from "@moneyspine/money";
import { and, eq, gt, inArray, isNull, or, sql } from "drizzle-orm";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Wallet } from "../../wallet/credits.ts";

async function limitsFor(db: Queries, currency: string) {
  const [limits] = await db.select().from(topUpLimits).where(eq(topUpLimits.currency, currency));
  if (!limits)
    throw Refusal.ofField(
      "currency_not_offered",
      "currency",
      `has no top-up limits. Set them with PUT /v1/top-up-limits/${currency}`,
    );
  return limits;
}

export async function assertTopUpInRange(db: Queries, { amountMinor, currency }: Money): Promise<void> {
  const { minimumMinor, maximumMinor } = await limitsFor(db, currency);
  if (amountMinor >= minimumMinor && amountMinor <= maximumMinor) return;
  const range = [minimumMinor, maximumMinor].map((limitMinor) => formatMoney(money(limitMinor, currency)));
  throw Refusal.ofField("top_up_out_of_range", "amount_minor", `must be from ${range.join(" to ")}`);
}

/** Top-ups that were paid in the last 24 hours or still can be, and gifts of credit that their own buyer claimed in them. */
async function usedMinor(tx: Tx, { customerId, currency }: Wallet): Promise<bigint> {
  const since = addSeconds(tx.now, -daySeconds);
  const ownOrders = and(eq(orders.customerId, customerId), eq(orders.currency, currency));
  const topUps = await tx
    .select({
      amountMinor: sumMinor(
        sql`CASE ${orders.state} WHEN 'paid' THEN ${orders.paidMinor} ELSE ${orders.externalMinor} END`,
      ),
    })
    .from(orders)
    .innerJoin(orderLines, and(eq(orderLines.orderId, orders.id), eq(orderLines.kind, "top_up")))
    .where(and(ownOrders, or(inArray(orders.state, ["pending", "processing"]), gt(orders.paidAt, since))));
  const gifts = await tx
    .select({ amountMinor: sumMinor(codes.amountMinor) })
    .from(orders)
    .innerJoin(codes, eq(codes.orderId, orders.id))
    .where(and(ownOrders, eq(codes.claimedBy, customerId), isNull(codes.planVersionId), gt(codes.claimedAt, since)));
  return totalOf([...topUps, ...gifts]);
}

/** `amountMinor` is stored already, so it is counted. `field` is where it was asked for. The customer is locked. */
export async function assertWithinDailyLimit(
  tx: Tx,
  wallet: Wallet,
  { amountMinor, field }: { amountMinor: bigint; field: string },
): Promise<void> {
  const { dailyMinor } = await limitsFor(tx, wallet.currency);
  const totalMinor = await usedMinor(tx, wallet);
  if (totalMinor <= dailyMinor) return;
  const left = money(dailyMinor - least(dailyMinor, totalMinor - amountMinor), wallet.currency);
  throw Refusal.ofField("top_up_limit_reached", field, `is more than the ${formatMoney(left)} left for these 24 hours`);
}
