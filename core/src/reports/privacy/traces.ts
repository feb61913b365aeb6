import { orders, stripeEvents, subscriptions } from "@moneyspine/db";
import { eq, sql, type SQL, type SQLWrapper } from "drizzle-orm";
import { byId } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";

export const ordersOf = (db: Queries, customerId: string) =>
  db.select({ id: orders.id }).from(orders).where(eq(orders.customerId, customerId));

export const subscriptionsOf = (db: Queries, customerId: string) =>
  db.select({ id: subscriptions.id }).from(subscriptions).where(eq(subscriptions.customerId, customerId));

/** Every id, ours or Stripe's, that stands for a customer or for something of theirs. */
export async function idsOf(db: Queries, customerId: string): Promise<string[]> {
  const [ownOrders, ownSubscriptions] = [ordersOf(db, customerId), subscriptionsOf(db, customerId)];
  const { rows } = await db.execute<{ id: string }>(sql`
    SELECT DISTINCT unnest(ids) AS id FROM (
      SELECT ARRAY[id, stripe_customer_id] AS ids FROM customers WHERE id = ${customerId}
      UNION ALL SELECT ARRAY[id] FROM orders WHERE customer_id = ${customerId}
      UNION ALL SELECT ARRAY[id] FROM checkouts WHERE customer_id = ${customerId}
      UNION ALL SELECT ARRAY[id] FROM subscriptions WHERE customer_id = ${customerId}
      UNION ALL SELECT ARRAY[provider_reference, provider_payment_id] FROM payment_intents WHERE order_id IN ${ownOrders}
      UNION ALL SELECT ARRAY[provider_charge_id, invoice_id] FROM payments WHERE order_id IN ${ownOrders}
      UNION ALL SELECT ARRAY[id, stripe_session_id] FROM billing_sessions WHERE customer_id = ${customerId}
      UNION ALL SELECT ARRAY[stripe_customer_id, payment_method_id] FROM saved_cards WHERE customer_id = ${customerId}
      UNION ALL SELECT ARRAY[stripe_subscription_id, stripe_customer_id] FROM stripe_subscriptions WHERE subscription_id IN ${ownSubscriptions}
    ) AS found`);
  return rows.map(byId).filter(Boolean);
}

/** Whether JSON text holds one of these ids as a string. It reads the text once, however many ids there are. */
export const mentionsId = (json: SQLWrapper, ids: readonly string[]): SQL =>
  sql`EXISTS (SELECT FROM regexp_split_to_table(${json}, '"') AS part WHERE part IN (SELECT unnest(${sql.param(ids)}::text[])))`;

/** A body's ASCII, which is all that an id or an email address is made of. */
export const bodyText = sql`encode(${stripeEvents.body}, 'escape')`;
