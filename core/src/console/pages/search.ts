import { providers } from "@moneyspine/contract";
import { orders } from "@moneyspine/db";
import { inArray, sql, type SQL } from "drizzle-orm";
import { html } from "hono/html";
import { keyOf } from "../../ledger/ids.ts";
import { serviceViews } from "../../orders/details.ts";
import { readOrders } from "../../orders/order.ts";
import { byId } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import type { PageMaker } from "../view/layout.ts";
import { address, code, link, section } from "../view/parts.ts";
import { ordersTable } from "./orders.ts";

const limit = 50;

const ofProviders = sql`provider IN ${providers}`;

/** For each page, the look-ups that lead to it. Every one is answered from an index. */
const lookUps = (q: string, ledgerKey: bigint | null): Record<string, SQL[]> => ({
  orders: [
    sql`SELECT id FROM orders WHERE id = ${q} OR reference = ${q} OR lower(buyer_email) = lower(${q})`,
    sql`SELECT order_id FROM payment_intents WHERE id = ${q}
      OR (${ofProviders} AND provider_reference IN (${q}, ${q.replaceAll(" ", "").toUpperCase()})) OR (${ofProviders} AND provider_payment_id = ${q})`,
    sql`SELECT order_id FROM payments WHERE id = ${q} OR (${ofProviders} AND provider_charge_id = ${q})`,
    sql`SELECT order_id FROM refunds WHERE ${q} IN (id, provider_refund_id)`,
    sql`SELECT order_id FROM disputes WHERE ${q} IN (id, provider_dispute_id)`,
    sql`SELECT order_id FROM tickets WHERE id = ${q} OR code = lower(${q})`,
    sql`SELECT order_id FROM stripe_invoices WHERE id = ${q}`,
    sql`SELECT order_id FROM checkouts WHERE id = ${q}`,
    sql`SELECT order_id FROM codes WHERE id = ${q}`,
    sql`SELECT order_id FROM fulfilments WHERE id = ${q}`,
    sql`SELECT order_id FROM seller_earnings WHERE id = ${q}`,
    sql`SELECT order_id FROM transfers JOIN seller_earnings ON seller_earnings.id = earning_id WHERE ${q} IN (transfers.id, provider_id)`,
    sql`SELECT order_id FROM fraud_warnings JOIN payments ON payments.id = payment_id WHERE provider_warning_id = ${q}`,
    sql`SELECT subject_id FROM webhook_events WHERE id = ${q} AND subject_id LIKE 'ord%'`,
  ],
  customers: [
    sql`SELECT id FROM customers WHERE ${q} IN (id, external_id, stripe_customer_id) OR lower(email) = lower(${q})`,
    sql`SELECT customer_id FROM subscriptions WHERE id = ${q}`,
    sql`SELECT customer_id FROM subscriptions JOIN stripe_subscriptions ON subscription_id = id WHERE stripe_subscription_id = ${q}`,
    sql`SELECT customer_id FROM billing_sessions WHERE ${q} IN (id, stripe_session_id)`,
    sql`SELECT customer_id FROM carts WHERE id = ${q}`,
    sql`SELECT customer_id FROM checkouts WHERE id = ${q} AND order_id IS NULL`,
    sql`SELECT customer_id FROM wallet_adjustments WHERE id = ${q}`,
    sql`SELECT customer_id FROM wallet_credits WHERE id = ${q}`,
    sql`SELECT subject_id FROM webhook_events WHERE id = ${q} AND subject_id LIKE 'cst%'`,
  ],
  sellers: [
    // A notice about a payout names the seller and the currency.
    sql`SELECT id FROM sellers WHERE id = split_part(${q}, ':', 1) OR ${q} IN (external_id, stripe_account_id)`,
    sql`SELECT seller_id FROM seller_bank_payouts WHERE id = ${q}`,
    sql`SELECT subject_id FROM webhook_events WHERE id = ${q} AND subject_id LIKE 'sel%'`,
  ],
  events: [sql`SELECT id FROM ticketed_events WHERE ${q} IN (id, external_id)`],
  inbox: [sql`SELECT stripe_event_id FROM stripe_events WHERE stripe_event_id = ${q}`],
  accounts: [sql`SELECT ${q}::text FROM ledger_accounts WHERE id = ${ledgerKey} AND ${q} LIKE 'lac%'`],
});

/** Where else an id shows, for one that has no page: another app's charge, a payout, an operator. */
const mentions = (q: string, ledgerKey: bigint | null) => [
  {
    label: "Journal",
    href: address("/journal", { id: q }),
    rows: sql`ledger_transactions WHERE ${q} IN (reference_id, stripe_object_id) OR id = ${ledgerKey}`,
  },
  {
    label: "Stripe events",
    href: address("/inbox", { object_id: q }),
    rows: sql`stripe_events WHERE object_id = ${q}`,
  },
  {
    label: "Audit trail",
    href: address("/audit", { subject_id: q }),
    rows: sql`audit_records WHERE subject_id = ${q}`,
  },
];

const nouns: Record<string, string> = {
  orders: "Order",
  customers: "Customer",
  sellers: "Seller",
  events: "Ticketed event",
  inbox: "Stripe event",
  accounts: "Account",
};

export const searchPage: PageMaker = async (desk, { query: { q = "" } }) => {
  const { db, table } = desk;
  const ledgerKey = /^(lac|ltx)_\d{15}$/.test(q) ? keyOf(q) : null;
  const selects = Object.entries(lookUps(q, ledgerKey)).flatMap(([page, queries]) =>
    queries.map((query) => sql`SELECT ${page}::text AS page, id FROM (${query}) AS hit (id)`),
  );
  const { rows } = await db.execute<{ page: string; id: string }>(
    sql`SELECT * FROM (${sql.join(selects, sql` UNION `)}) AS hits WHERE id IS NOT NULL ORDER BY page, id DESC LIMIT ${limit}`,
  );
  const hits = rows.map(({ page, id }) => ({ label: nouns[page], id, href: address(`/${page}/${id}`) }));
  for (const { rows: from, ...mention } of rows.length === 0 ? mentions(q, ledgerKey) : []) {
    if ((await db.execute(sql`SELECT FROM ${from} LIMIT 1`)).rowCount) hits.push({ ...mention, id: q });
  }
  if (hits.length === 1) return { redirect: one(hits).href };

  const ordered = await readOrders(db, inArray(orders.id, hits.map(byId)), limit);
  const others = hits
    .filter(({ id }) => !ordered.some((order) => order.id === id))
    .map(({ label, id, href }) => [label, link(href, code(id))]);
  const empty = "Nothing has this id, reference or email address. Search matches whole values only.";
  return {
    title: `Search for “${q}”`,
    body: html`${(others.length > 0 || hits.length === 0) && table(["What", "Id"], others, { empty })}
    ${ordered.length > 0 && section("Latest orders", ordersTable(desk, await serviceViews(desk, db, ordered)))}`,
  };
};
