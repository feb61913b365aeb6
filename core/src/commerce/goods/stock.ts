import { Refusal } from "@moneyspine/contract";
import { orderLines, orders, products, productStock, productVersions, stockHolds } from "@moneyspine/db";
import { and, eq, exists, inArray, isNotNull, or, sql, sum } from "drizzle-orm";
import type { RefundAllocation } from "../../orders/kind.ts";
import type { Line } from "../../orders/order.ts";
import { byId } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import type { Tx } from "../../platform/database/transaction.ts";

const ofProduct = (productId: string) => eq(productStock.productId, productId);

/** The product whose stock a line draws on, at the catalogue's price or at one of its own. */
export const productOf = (line: Line) => line.productId ?? line.inlineProductId;

const goodsBySku = prepared((db, { sku }: Given<"sku">) =>
  db
    .select({ id: products.id })
    .from(products)
    .where(and(eq(products.sku, sku), eq(products.kind, "product"))),
);

/** The plain product that has this SKU. One that is off sale still has its stock. */
export async function goodsUnderSku(db: Queries, sku: string): Promise<string | undefined> {
  return (await goodsBySku(db, { sku }))[0]?.id;
}

/** Holds the units that an order needs of each product that has a stock. Lines of one product count together. */
export async function holdStock(tx: Tx, orderId: string, lines: readonly Line[]): Promise<void> {
  const productIds = lines.flatMap((line) => productOf(line) ?? []);
  if (productIds.length === 0) return;
  const limited = await tx
    .select()
    .from(productStock)
    .where(and(inArray(productStock.productId, productIds), isNotNull(productStock.onHand)))
    .orderBy(productStock.productId)
    .for("no key update");

  for (const { productId, onHand, held } of limited) {
    const wanting = lines.filter((line) => productOf(line) === productId);
    const quantity = wanting.reduce((total, line) => total + line.quantity, 0);
    const free = (onHand ?? 0) - held;
    if (quantity > free) {
      throw Refusal.ofField(
        "out_of_stock",
        `lines.${one(wanting).position}.quantity`,
        `is more than the ${free} available`,
      );
    }
    await tx
      .update(productStock)
      .set({ held: held + quantity })
      .where(ofProduct(productId));
    await tx.insert(stockHolds).values({ orderId, productId, quantity });
  }
}

export async function endHolds(
  tx: Tx,
  orderId: string,
  lines: readonly Line[],
  ending: "sold" | "released",
): Promise<void> {
  if (lines.every((line) => productOf(line) === null)) return;
  const holds = await tx.delete(stockHolds).where(eq(stockHolds.orderId, orderId)).returning();
  for (const { productId, quantity } of holds.toSorted((left, right) => (left.productId < right.productId ? -1 : 1))) {
    await tx
      .update(productStock)
      .set({
        held: sql`${productStock.held} - ${quantity}`,
        onHand: sql`${productStock.onHand} - ${ending === "sold" ? quantity : 0}`,
      })
      .where(ofProduct(productId));
  }
}

export async function readStock(db: Queries, productId: string) {
  const [stock] = await db.select().from(productStock).where(ofProduct(productId));
  return { on_hand: stock?.onHand ?? null, held: stock?.held ?? 0 };
}

export async function setStock(tx: Tx, productId: string, onHand: number | null) {
  await tx.insert(productStock).values({ productId }).onConflictDoNothing();
  if (onHand !== null) await holdForOpenOrders(tx, productId);
  const { held } = one(await tx.select().from(productStock).where(ofProduct(productId)).for("no key update"));
  if (onHand !== null && onHand < held) {
    throw Refusal.ofField("stock_below_held", "on_hand", `is less than the ${held} that open orders hold`);
  }
  await tx.update(productStock).set({ onHand }).where(ofProduct(productId));
  return { on_hand: onHand, held };
}

/** Orders placed while a product was unlimited hold nothing. Once it has a limit, they count against it. */
async function holdForOpenOrders(tx: Tx, productId: string): Promise<void> {
  // A line share-locks its product's version, or if inline the product, so this waits for orders being placed and stops new ones.
  await tx.select({ id: products.id }).from(products).where(eq(products.id, productId)).for("update");
  const versions = await tx
    .select()
    .from(productVersions)
    .where(eq(productVersions.productId, productId))
    .for("update");
  const ofThisProduct = or(
    inArray(orderLines.productVersionId, versions.map(byId)),
    eq(orderLines.inlineProductId, productId),
  );
  const wanting = tx
    .select()
    .from(orderLines)
    .where(and(eq(orderLines.orderId, orders.id), ofThisProduct));
  const open = await tx
    .select({ id: orders.id })
    .from(orders)
    .where(and(inArray(orders.state, ["pending", "processing"]), exists(wanting)))
    .orderBy(orders.id)
    .for("no key update");
  const wanted = await tx
    .select({ orderId: orderLines.orderId, quantity: sum(orderLines.quantity).mapWith(Number) })
    .from(orderLines)
    .where(and(inArray(orderLines.orderId, open.map(byId)), ofThisProduct))
    .groupBy(orderLines.orderId);
  for (const hold of wanted) {
    const [added] = await tx
      .insert(stockHolds)
      .values({ ...hold, productId })
      .onConflictDoNothing()
      .returning();
    if (added)
      await tx
        .update(productStock)
        .set({ held: sql`${productStock.held} + ${hold.quantity}` })
        .where(ofProduct(productId));
  }
}

/** Puts refunded units back on sale. */
export async function restock(tx: Tx, allocations: readonly RefundAllocation[]): Promise<void> {
  for (const { line, quantity } of allocations) {
    const productId = productOf(line);
    if (productId)
      await tx
        .update(productStock)
        .set({ onHand: sql`${productStock.onHand} + ${quantity}` })
        .where(ofProduct(productId));
  }
}
