import { orders } from "@moneyspine/db";
import { inArray, sql } from "drizzle-orm";
import type { Queries } from "../platform/database/pool.ts";
import type { LookUps } from "../platform/database/search.ts";
import { readOrders } from "./order.ts";

export const orderLookUps: LookUps = (text) => ({
  orders: [
    sql`SELECT id FROM orders WHERE id = ${text} OR reference = ${text} OR lower(buyer_email) = lower(${text})`,
    sql`SELECT order_id FROM checkouts WHERE id = ${text}`,
    sql`SELECT order_id FROM fulfilments WHERE id = ${text}`,
  ],
  customers: [sql`SELECT customer_id FROM checkouts WHERE id = ${text} AND order_id IS NULL`],
});

/** An id that is no order's is passed over. */
export const ordersWithIds = (db: Queries, ids: string[]) => readOrders(db, inArray(orders.id, ids), ids.length);
