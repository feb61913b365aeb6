import { Refusal } from "@moneyspine/contract";
import { orderLines, orders, topUpLimits } from "@moneyspine/db";
import { formatMoney, least, money, type Money } from "@moneyspine/money";
import { and, eq, gt, inArray, or, sql } from "drizzle-orm";
import type { Order } from "../../orders/order.ts";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { walletOf } from "../../wallet/holds.ts";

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

/** Counts what was paid in the last 24 hours and what still can be, this order included. The customer is locked. */
export async function assertWithinDailyLimit(tx: Tx, order: Order): Promise<void> {
  const { dailyMinor } = await limitsFor(tx, order.currency);
  const { usedMinor } = one(
    await tx
      .select({
        usedMinor: sumMinor(
          sql`CASE ${orders.state} WHEN 'paid' THEN ${orders.paidMinor} ELSE ${orders.externalMinor} END`,
        ),
      })
      .from(orders)
      .innerJoin(orderLines, and(eq(orderLines.orderId, orders.id), eq(orderLines.kind, "top_up")))
      .where(
        and(
          eq(orders.customerId, walletOf(order).customerId),
          eq(orders.currency, order.currency),
          or(inArray(orders.state, ["pending", "processing"]), gt(orders.paidAt, addSeconds(tx.now, -daySeconds))),
        ),
      ),
  );
  if (usedMinor <= dailyMinor) return;
  const left = money(dailyMinor - least(dailyMinor, usedMinor - order.externalMinor), order.currency);
  throw Refusal.ofField(
    "top_up_limit_reached",
    "amount_minor",
    `is more than the ${formatMoney(left)} left for these 24 hours`,
  );
}
