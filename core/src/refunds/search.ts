import { sql } from "drizzle-orm";
import type { LookUps } from "../platform/database/search.ts";

export const refundLookUps: LookUps = (text) => ({
  orders: [
    sql`SELECT order_id FROM refunds WHERE ${text} IN (id, provider_refund_id)`,
    sql`SELECT order_id FROM disputes WHERE ${text} IN (id, provider_dispute_id)`,
    sql`SELECT order_id FROM fraud_warnings JOIN payments ON payments.id = payment_id WHERE provider_warning_id = ${text}`,
  ],
});

export const refundIdsOfOrder = (orderId: string) => [
  sql`SELECT ARRAY[id, provider_refund_id] FROM refunds WHERE order_id = ${orderId}`,
  sql`SELECT ARRAY[id, provider_dispute_id] FROM disputes WHERE order_id = ${orderId}`,
];
