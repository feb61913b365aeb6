import { lineReversals, orderLines, orders, productVersions } from "@moneyspine/db";
import { and, eq, gt, inArray, or, sql, type SQLWrapper } from "drizzle-orm";
import { one } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import type { Order } from "./order.ts";

/**
 * The units of some products that the browser of this order's customer has taken and not paid for: those that open
 * orders hold, this one included, and those that cost nothing. The customer is locked, so no other tab can add to them.
 */
export async function unitsNotPaidFor(
  tx: Tx,
  { customerId }: Order,
  productIds: SQLWrapper,
  { freeSince }: { freeSince?: Date } = {},
): Promise<number> {
  const returned = tx
    .select({ units: sql`coalesce(sum(${lineReversals.quantity}), 0)` })
    .from(lineReversals)
    .where(and(eq(lineReversals.orderId, orderLines.orderId), eq(lineReversals.position, orderLines.position)));
  const wasFree = and(
    eq(orders.state, "paid"),
    eq(orderLines.subtotalMinor, orderLines.discountMinor),
    freeSince && gt(orders.paidAt, freeSince),
  );
  const tally = await tx
    .select({ units: sql`coalesce(sum(${orderLines.quantity} - ${returned}), 0)`.mapWith(Number) })
    .from(orders)
    .innerJoin(orderLines, eq(orderLines.orderId, orders.id))
    .innerJoin(productVersions, eq(productVersions.id, orderLines.productVersionId))
    .where(
      and(
        eq(orders.customerId, customerId ?? ""),
        eq(orders.fromBrowser, true),
        or(inArray(orders.state, ["pending", "processing"]), wasFree),
        inArray(productVersions.productId, productIds),
      ),
    );
  return one(tally).units;
}
