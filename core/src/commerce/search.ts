import { sql } from "drizzle-orm";
import type { LookUps } from "../platform/database/search.ts";

export const commerceLookUps: LookUps = (_text, hasId) => ({
  orders: [
    sql`SELECT order_id FROM stripe_invoices WHERE ${hasId("id")}`,
    sql`SELECT order_id FROM codes WHERE ${hasId("id")}`,
  ],
  customers: [
    sql`SELECT customer_id FROM subscriptions WHERE ${hasId("id")}`,
    sql`SELECT customer_id FROM subscriptions JOIN stripe_subscriptions ON subscription_id = id WHERE ${hasId("stripe_subscription_id")}`,
    sql`SELECT customer_id FROM billing_sessions WHERE ${hasId("id", "stripe_session_id")}`,
    sql`SELECT customer_id FROM carts WHERE ${hasId("id")}`,
  ],
});

export const giftIdsOfOrder = (orderId: string) => [sql`SELECT ARRAY[id] FROM codes WHERE order_id = ${orderId}`];
