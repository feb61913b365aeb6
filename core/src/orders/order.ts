import { Refusal, type TokenHolder } from "@moneyspine/contract";
import { customers, orderLines, orders, productVersions, sellers } from "@moneyspine/db";
import { and, desc, eq, isNull, type SQL } from "drizzle-orm";
import { isAnyOf } from "../platform/database/paging.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import { prepared, type Given } from "../platform/database/prepared.ts";
import { lockOf, type Tx } from "../platform/database/transaction.ts";

/** A priced line, with the names by which the shop knows its product and seller. */
export type Line = Omit<typeof orderLines.$inferSelect, "orderId"> & {
  productId: string | null;
  productVersion: number | null;
  sellerExternalId: string | null;
};

export type Order = typeof orders.$inferSelect & { customerExternalId: string | null; lines: Line[] };

const selectOrders = (db: Queries) =>
  db
    .select({ order: orders, customerExternalId: customers.externalId })
    .from(orders)
    .leftJoin(customers, eq(customers.id, orders.customerId));

const selectLines = (db: Queries, where: SQL) =>
  db
    .select({
      line: orderLines,
      productId: productVersions.productId,
      productVersion: productVersions.version,
      sellerExternalId: sellers.externalId,
    })
    .from(orderLines)
    .leftJoin(productVersions, eq(productVersions.id, orderLines.productVersionId))
    .leftJoin(sellers, eq(sellers.id, orderLines.sellerId))
    .where(where)
    .orderBy(orderLines.position);

const linesOf = prepared((db, { id }: Given<"id">) => selectLines(db, eq(orderLines.orderId, id)));

type OrderRows = Awaited<ReturnType<typeof selectOrders>>;

const withLines = (rows: OrderRows, lines: Awaited<ReturnType<typeof linesOf>>): Order[] =>
  rows.map(({ order, customerExternalId }) => ({
    ...order,
    customerExternalId,
    lines: lines.filter(({ line }) => line.orderId === order.id).map(({ line, ...names }) => ({ ...line, ...names })),
  }));

/** Reads orders with their lines, newest first. `where` may name columns of `orders` and `customers`. */
export async function readOrders(db: Queries, where: SQL | undefined, limit: number): Promise<Order[]> {
  const rows = await selectOrders(db).where(where).orderBy(desc(orders.id)).limit(limit);
  const [first, ...more] = rows.map(({ order }) => order.id);
  if (first === undefined) return [];
  const lines =
    more.length > 0 ? selectLines(db, isAnyOf(orderLines.orderId, [first, ...more])) : linesOf(db, { id: first });
  return withLines(rows, await lines);
}

const rowOf = prepared((db, { id }: Given<"id">) => selectOrders(db).where(eq(orders.id, id)));

const noSuchOrder = (id: string) => new Refusal("not_found", `There is no order ${id}.`);

/** An order outside `visible` is reported exactly as one that does not exist. */
export async function readOrder(db: Queries, id: string, visible?: SQL): Promise<Order> {
  const [order] = visible
    ? await readOrders(db, and(eq(orders.id, id), visible), 1)
    : withLines(await rowOf(db, { id }), await linesOf(db, { id }));
  if (!order) throw noSuchOrder(id);
  return order;
}

const lockOwner = prepared((db, { id }: Given<"id">) =>
  db
    .select({ customerId: orders.customerId, lock: lockOf(orders.customerId) })
    .from(orders)
    .where(eq(orders.id, id)),
);

const lockRow = prepared((db, { id }: Given<"id">) =>
  selectOrders(db).where(eq(orders.id, id)).for("no key update", { of: orders }),
);

/** Locks the order's customer and then the order. Every change to an order or its payments starts here. */
export async function lockOrder(tx: Tx, id: string): Promise<Order> {
  const [[seen], rows, lines] = await Promise.all([lockOwner(tx, { id }), lockRow(tx, { id }), linesOf(tx, { id })]);
  if (!seen) throw noSuchOrder(id);
  const order = one(withLines(rows, lines));
  // A guest's order was attached between the two reads. Out of turn, the second lock may deadlock, and is then retried.
  return order.customerId === seen.customerId ? order : lockOrder(tx, id);
}

/** The orders that a token may see. */
export const ordersHeldBy = (holder: TokenHolder) =>
  holder.type === "customer"
    ? eq(customers.externalId, holder.externalId)
    : and(eq(orders.id, holder.orderId), isNull(orders.customerId));
