import { Refusal } from "@moneyspine/contract";
import { productStock, stockHolds } from "@moneyspine/db";
import { eq, isNotNull } from "drizzle-orm";
import { unitsNotPaidFor } from "../../orders/limits.ts";
import type { Order } from "../../orders/order.ts";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import type { Settings } from "../../platform/config/settings.ts";
import type { Tx } from "../../platform/database/transaction.ts";

/** Keeps one browser from emptying the shelves without paying. Only products that have a stock count. */
export async function assertWithinStockLimits(settings: Settings, tx: Tx, order: Order): Promise<void> {
  const { MAX_STOCK_PER_ORDER: perOrder, MAX_UNPAID_STOCK: perCustomer } = settings;
  const holds = await tx.select().from(stockHolds).where(eq(stockHolds.orderId, order.id));
  if (holds.length === 0) return;
  if (holds.reduce((total, { quantity }) => total + quantity, 0) > perOrder)
    throw Refusal.ofField("order_limit_reached", "lines", `may hold at most ${perOrder} units of stock`);

  const stocked = tx.select({ id: productStock.productId }).from(productStock).where(isNotNull(productStock.onHand));
  if ((await unitsNotPaidFor(tx, order, stocked, { freeSince: addSeconds(tx.now, -daySeconds) })) > perCustomer) {
    throw Refusal.ofField(
      "order_limit_reached",
      "lines",
      `would give the customer more than ${perCustomer} units of stock that are unpaid, or were free in the last day`,
    );
  }
}
