import { orders } from "@moneyspine/db";
import { inArray, sql } from "drizzle-orm";
import type { Queries } from "../platform/database/pool.ts";
import type { LookUps } from "../platform/database/search.ts";
import { readOrders } from "./order.ts";

export const orderLookUps: LookUps = (text, hasId) => ({
  orders: [
    sql`SELECT id FROM orders WHERE ${hasId("id")} OR lower(reference) = lower(${text}) OR lower(buyer_email) = lower(${text})`,
    sql`SELECT order_id FROM invoices WHERE ${hasId("id")} OR number IN (${text}, upper(${text}))`,
    sql`SELECT order_id FROM checkouts WHERE ${hasId("id")}`,
    sql`SELECT order_id FROM fulfilments WHERE ${hasId("id")}`,
  ],
  customers: [sql`SELECT customer_id FROM checkouts WHERE ${hasId("id")} AND order_id IS NULL`],
});

/** An id that is no order's is passed over. */
export const ordersWithIds = (db: Queries, ids: string[]) => readOrders(db, inArray(orders.id, ids), ids.length);
