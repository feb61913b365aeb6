import { disputes } from "@moneyspine/db";
import { sql } from "drizzle-orm";
import type { Queries } from "../platform/database/pool.ts";
import { rowWithId, type LookUps } from "../platform/database/search.ts";

export const refundLookUps: LookUps = (_text, hasId) => ({
  orders: [
    sql`SELECT order_id FROM refunds WHERE ${hasId("id", "provider_refund_id")}`,
    sql`SELECT order_id FROM fraud_warnings JOIN payments ON payments.id = payment_id WHERE ${hasId("provider_warning_id")}`,
  ],
  disputes: [sql`SELECT id FROM disputes WHERE ${hasId("id", "provider_dispute_id")}`],
});

export const refundIdsOfOrder = (orderId: string) => [
  sql`SELECT ARRAY[id, provider_refund_id] FROM refunds WHERE order_id = ${orderId}`,
  sql`SELECT ARRAY[id, provider_dispute_id] FROM disputes WHERE order_id = ${orderId}`,
];

export const disputeWithId = (db: Queries, id: string) => rowWithId(db, disputes, id);
