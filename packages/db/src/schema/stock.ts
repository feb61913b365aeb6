import { sql } from "drizzle-orm";
import { check, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { products } from "./catalog.ts";
import { orderId } from "./orders.ts";

export const productStock = pgTable(
  "product_stock",
  {
    productId: text("product_id")
      .primaryKey()
      .references(() => products.id),
    /** Unsold units, the held ones included. Null is unlimited. */
    onHand: integer("on_hand"),
    held: integer("held").notNull().default(0),
  },
  (t) => [check("product_stock_never_oversold", sql`${t.held} >= 0 AND ${t.held} <= ${t.onHand}`)],
);

export const stockHolds = pgTable(
  "stock_holds",
  {
    orderId: orderId(),
    productId: text("product_id")
      .notNull()
      .references(() => productStock.productId),
    quantity: integer("quantity").notNull(),
  },
  (t) => [
    primaryKey({ name: "stock_holds_pkey", columns: [t.orderId, t.productId] }),
    check("stock_holds_quantity_positive", sql`${t.quantity} > 0`),
  ],
);
