import { cancellationResults, orders, refunds } from "@moneyspine/db";
import { and, eq, sql, or } from "drizzle-orm";
import type { Queries } from "../../platform/database/pool.ts";

/** For a row of `orders`: what its buyer has paid and not had back. A refund that failed has given nothing back. */
export const unreturnedMinor = sql`(orders.paid_minor - orders.refunded_minor - orders.disputed_minor
  + (SELECT coalesce(sum(owed_minor), 0) FROM payments WHERE payments.order_id = orders.id AND unapplied_reason IS NULL))`;

/** The orders of a cancelled event whose refund was refused or has failed. */
export const unrefundedOrders = (db: Queries, eventId: string, limit: number) =>
  db
    .select({
      orderId: orders.id,
      currency: orders.currency,
      amountMinor: sql`${unreturnedMinor}`.mapWith(BigInt),
      why: sql<string | null>`coalesce(${cancellationResults.detail}, ${refunds.failureMessage})`,
    })
    .from(cancellationResults)
    .innerJoin(orders, eq(orders.id, cancellationResults.orderId))
    .leftJoin(refunds, eq(refunds.id, cancellationResults.refundId))
    .where(
      and(
        eq(cancellationResults.eventId, eventId),
        or(sql`${unreturnedMinor} > 0`, eq(cancellationResults.outcome, "refused")),
      ),
    )
    .orderBy(orders.id)
    .limit(limit);
