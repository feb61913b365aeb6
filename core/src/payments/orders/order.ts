import { Refusal } from "@moneyspine/contract";
import { customers, orderLines, orders, productVersions, sellers } from "@moneyspine/db";
import { and, desc, eq, inArray, type SQL } from "drizzle-orm";
import { lockCustomer } from "../../platform/customers/customer.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";

/** A priced line, with the names by which the shop knows its product and seller. */
export type Line = Omit<typeof orderLines.$inferSelect, "orderId"> & {
  productId: string | null;
  productVersion: number | null;
  sellerExternalId: string | null;
};

export type Order = typeof orders.$inferSelect & { customerExternalId: string | null; lines: Line[] };

/** Reads orders with their lines, newest first. `where` may name columns of `orders` and `customers`. */
export async function readOrders(db: Queries, where: SQL | undefined, limit: number): Promise<Order[]> {
  const rows = await db
    .select({ order: orders, customerExternalId: customers.externalId })
    .from(orders)
    .leftJoin(customers, eq(customers.id, orders.customerId))
    .where(where)
    .orderBy(desc(orders.id))
    .limit(limit);
  if (rows.length === 0) return [];

  const lines = await db
    .select({
      line: orderLines,
      productId: productVersions.productId,
      productVersion: productVersions.version,
      sellerExternalId: sellers.externalId,
    })
    .from(orderLines)
    .leftJoin(productVersions, eq(productVersions.id, orderLines.productVersionId))
    .leftJoin(sellers, eq(sellers.id, orderLines.sellerId))
    .where(
      inArray(
        orderLines.orderId,
        rows.map(({ order }) => order.id),
      ),
    )
    .orderBy(orderLines.position);

  return rows.map(({ order, customerExternalId }) => ({
    ...order,
    customerExternalId,
    lines: lines.filter(({ line }) => line.orderId === order.id).map(({ line, ...names }) => ({ ...line, ...names })),
  }));
}

const noSuchOrder = (id: string) => new Refusal("not_found", `There is no order ${id}.`);

/** An order outside `visible` is reported exactly as one that does not exist. */
export async function readOrder(db: Queries, id: string, visible?: SQL): Promise<Order> {
  const [order] = await readOrders(db, and(eq(orders.id, id), visible), 1);
  if (!order) throw noSuchOrder(id);
  return order;
}

/** Locks the order's customer and then the order. Every change to an order or its payments starts here. */
export async function lockOrder(tx: Tx, id: string): Promise<Order> {
  const owner = () => tx.select({ customerId: orders.customerId }).from(orders).where(eq(orders.id, id));
  const [seen] = await owner();
  if (!seen) throw noSuchOrder(id);
  if (seen.customerId) await lockCustomer(tx, seen.customerId);

  const { customerId } = one(await owner().for("no key update"));
  // A guest's order was attached between the two reads. Out of turn, this may deadlock, and is then retried.
  if (customerId && !seen.customerId) await lockCustomer(tx, customerId);
  return readOrder(tx, id);
}
