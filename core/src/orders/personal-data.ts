import { checkouts, orders } from "@moneyspine/db";
import { and, eq, inArray, isNull, lt, not, sql, type SQL } from "drizzle-orm";
import { idsWhere } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { RetentionRule } from "../platform/database/retention.ts";
import type { Tx } from "../platform/database/transaction.ts";
import type { Runtime } from "../stripe/runtime.ts";
import { serviceViews } from "./details.ts";
import { readOrders } from "./order.ts";

/** A subquery, for the nouns whose rows reach a customer by way of an order. */
export const ordersOf = (customerId: string) => sql`(SELECT id FROM orders WHERE customer_id = ${customerId})`;

/** The same for the orders that were placed as a guest under one of these addresses, in any case. */
export function guestOrdersOf(emails: readonly string[]): SQL {
  const lowered = sql`(SELECT lower(email) FROM unnest(${sql.param(emails)}::text[]) AS email)`;
  const { id, customerId, buyerEmail } = orders;
  return sql`(SELECT ${id} FROM ${orders} WHERE ${isNull(customerId)} AND ${buyerEmail} IS NOT NULL AND lower(${buyerEmail}) IN ${lowered})`;
}

export const orderIdsAmong = (own: SQL) => [sql`SELECT ARRAY[id] FROM orders WHERE id IN ${own}`];

export const checkoutIdsOfCustomer = (customerId: string) => [
  sql`SELECT ARRAY[id] FROM checkouts WHERE customer_id = ${customerId}`,
];

const isNoGuests = sql`NOT EXISTS (
  SELECT FROM orders AS guests
  WHERE guests.customer_id IS NULL AND guests.buyer_email IS NOT NULL AND lower(guests.buyer_email) = lower(orders.buyer_email))`;

/** The addresses on a customer's orders. Anybody can type any address, so one that a guest has used is left to that guest. */
export const buyerEmailsOf = (db: Queries, customerId: string) =>
  idsWhere(db, orders.buyerEmail, and(eq(orders.customerId, customerId), isNoGuests));

export const exportOrders = async (runtime: Runtime, db: Queries, own: SQL, limit: number) =>
  serviceViews(runtime, db, await readOrders(db, inArray(orders.id, own), limit));

export const exportCheckouts = (db: Queries, customerId: string) =>
  db
    .select({ id: checkouts.id, selection: checkouts.selection, created_at: checkouts.createdAt })
    .from(checkouts)
    .where(eq(checkouts.customerId, customerId));

export const unpaidOrders = (db: Queries, customerId: string) =>
  idsWhere(db, orders.id, and(eq(orders.customerId, customerId), inArray(orders.state, ["pending", "processing"])));

/**
 * The buyer's country and VAT id stay, because they are why a line was taxed as it was. So do the name and address on
 * an order that has an invoice, because its credit notes must repeat them.
 */
export async function eraseFromOrders(tx: Tx, customerId: string): Promise<void> {
  await tx
    .update(orders)
    .set({ buyerEmail: null, buyerLocale: null, metadata: {} })
    .where(eq(orders.customerId, customerId));
  const hasInvoice = sql`(${orders.invoiced} AND EXISTS (
    SELECT FROM invoices WHERE order_id = ${orders.id} UNION ALL SELECT FROM invoice_queue WHERE order_id = ${orders.id}))`;
  await tx
    .update(orders)
    .set({ buyerName: null, buyerAddress: null })
    .where(and(eq(orders.customerId, customerId), not(hasInvoice)));
}

export async function eraseCheckouts(tx: Tx, customerId: string): Promise<void> {
  await tx.delete(checkouts).where(eq(checkouts.customerId, customerId));
}

export const orderRetention: RetentionRule[] = [
  { table: checkouts, days: 30, isOlder: (cutoff) => lt(checkouts.createdAt, cutoff) },
];
