import { sql } from "drizzle-orm";
import type { LookUps } from "../platform/database/search.ts";

export const commerceLookUps: LookUps = (text) => ({
  orders: [
    sql`SELECT order_id FROM stripe_invoices WHERE id = ${text}`,
    sql`SELECT order_id FROM codes WHERE id = ${text}`,
  ],
  customers: [
    sql`SELECT customer_id FROM subscriptions WHERE id = ${text}`,
    sql`SELECT customer_id FROM subscriptions JOIN stripe_subscriptions ON subscription_id = id WHERE stripe_subscription_id = ${text}`,
    sql`SELECT customer_id FROM billing_sessions WHERE ${text} IN (id, stripe_session_id)`,
    sql`SELECT customer_id FROM carts WHERE id = ${text}`,
  ],
});

export const giftIdsOfOrder = (orderId: string) => [sql`SELECT ARRAY[id] FROM codes WHERE order_id = ${orderId}`];
