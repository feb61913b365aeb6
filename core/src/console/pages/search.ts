import { html } from "hono/html";
import { commerceLookUps } from "../../commerce/search.ts";
import { findTransactions, ledgerLookUps } from "../../ledger/search.ts";
import { marketplaceLookUps } from "../../marketplace/search.ts";
import { serviceViews } from "../../orders/details.ts";
import { orderLookUps, ordersWithIds } from "../../orders/search.ts";
import { paymentLookUps } from "../../payments/search.ts";
import { auditRecordsAbout } from "../../platform/audit/search.ts";
import { customerLookUps } from "../../platform/customers/search.ts";
import { byId } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { search, type Subject } from "../../platform/database/search.ts";
import { webhookLookUps } from "../../platform/webhooks/search.ts";
import { refundLookUps } from "../../refunds/search.ts";
import { importLookUps } from "../../sync/import/search.ts";
import { eventsAbout, inboxLookUps } from "../../sync/inbox/search.ts";
import { walletLookUps } from "../../wallet/search.ts";
import type { PageMaker } from "../view/layout.ts";
import { address, code, link, section } from "../view/parts.ts";
import { ordersTable } from "./orders.ts";

const limit = 50;

const lookUps = [
  inboxLookUps,
  commerceLookUps,
  marketplaceLookUps,
  refundLookUps,
  paymentLookUps,
  orderLookUps,
  walletLookUps,
  ledgerLookUps,
  customerLookUps,
  webhookLookUps,
  importLookUps,
];

const labels: Record<Subject, string> = {
  orders: "Order",
  disputes: "Dispute",
  customers: "Customer",
  sellers: "Seller",
  events: "Ticketed event",
  inbox: "Stripe event",
  accounts: "Account",
  "imported-sales": "Imported sale",
};

/** Where else an id shows, for one that has no page: another app's charge, a payout, an operator. */
async function mentions(db: Queries, id: string) {
  return [
    { label: "Journal", href: address("/journal", { id }), rows: await findTransactions(db, id) },
    { label: "Stripe events", href: address("/inbox", { object_id: id }), rows: await eventsAbout(db, [id]) },
    { label: "Audit trail", href: address("/audit", { subject_id: id }), rows: await auditRecordsAbout(db, [id]) },
  ].flatMap(({ label, href, rows }) => (rows.length > 0 ? { label, id, href } : []));
}

export const searchPage: PageMaker = async (desk, { query: { q = "" } }) => {
  const { db, table } = desk;
  const pages = (await search(db, lookUps, q, limit, 0)).map(({ subject, id }) => ({
    label: labels[subject],
    id,
    href: address(`/${subject}/${id}`),
  }));
  const hits = pages.length > 0 ? pages : await mentions(db, q);
  if (hits.length === 1) return { redirect: one(hits).href };

  const ordered = await ordersWithIds(db, hits.map(byId));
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
