import { sellers, ticketedEvents } from "@moneyspine/db";
import { sql } from "drizzle-orm";
import type { Queries } from "../platform/database/pool.ts";
import { rowWithId, type LookUps } from "../platform/database/search.ts";

const transfersOfEarnings = sql`transfers JOIN seller_earnings ON seller_earnings.id = earning_id`;

export const marketplaceLookUps: LookUps = (text) => ({
  orders: [
    sql`SELECT order_id FROM tickets WHERE id = ${text} OR code = lower(${text})`,
    sql`SELECT order_id FROM seller_earnings WHERE id = ${text}`,
    sql`SELECT order_id FROM ${transfersOfEarnings} WHERE ${text} IN (transfers.id, provider_id)`,
  ],
  sellers: [
    // A notice about a payout names the seller and the currency.
    sql`SELECT id FROM sellers WHERE id = split_part(${text}, ':', 1) OR ${text} IN (external_id, stripe_account_id)`,
    sql`SELECT seller_id FROM seller_bank_payouts WHERE id = ${text}`,
  ],
  events: [sql`SELECT id FROM ticketed_events WHERE ${text} IN (id, external_id)`],
});

export const transferIdsOfOrder = (orderId: string) => [
  sql`SELECT ARRAY[transfers.id, provider_id] FROM ${transfersOfEarnings} WHERE order_id = ${orderId}`,
];

export const sellerWithId = (db: Queries, id: string) => rowWithId(db, sellers, id);

export const eventWithId = (db: Queries, id: string) => rowWithId(db, ticketedEvents, id);
