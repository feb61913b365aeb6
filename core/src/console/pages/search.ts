import { html } from "hono/html";
import { z } from "zod";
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
import { validate } from "../../platform/http/input.ts";
import { webhookLookUps } from "../../platform/webhooks/search.ts";
import { refundLookUps } from "../../refunds/search.ts";
import { importLookUps } from "../../sync/import/search.ts";
import { eventsAbout, inboxLookUps } from "../../sync/inbox/search.ts";
import { walletLookUps } from "../../wallet/search.ts";
import { tableOf } from "../view/list.ts";
import { namesFor } from "../view/names.ts";
import type { PageMaker } from "../view/page.ts";
import { address, code, link, section, counted, nextLink } from "../view/parts.ts";
import { orderList, orderRows } from "./orders.ts";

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

export const searchPage: PageMaker = async (desk, { query: { q = "", cursor } }) => {
  const { db, table } = desk;
  const skipped = validate(z.coerce.number().int().min(0).max(1e9).default(0), cursor, "cursor");
  const found = q === "" ? [] : await search(db, lookUps, q, limit, skipped);
  const pages = found.map(({ subject, id }) => ({ label: labels[subject], id, href: address(`/${subject}/${id}`) }));
  const hits = pages.length > 0 ? pages : await mentions(db, q);
  const total = found[0]?.total ?? hits.length;
  if (total === 1) return { redirect: one(hits).href };

  const ordered = await ordersWithIds(db, hits.map(byId));
  const named = await namesFor(desk, hits.map(byId));
  const others = hits
    .filter(({ id }) => !ordered.some((order) => order.id === id))
    .map(({ label, id, href }) => [label, label === labels.sellers ? named(id) : link(href, code(id))]);
  const empty = "Nothing has this id, reference, name or email address. Only a name can be given in part.";
  return {
    title: `Search for “${q}”`,
    body: html`${total > 0 && html`<p><strong>${counted(total, "result")}</strong></p>`}
    ${(others.length > 0 || total === 0) && table(["What", "Which"], others, { empty })}
    ${ordered.length > 0 && section("Orders", tableOf(desk, orderList, orderRows(await serviceViews(desk, db, ordered))))}
    ${nextLink("/search", { q }, skipped + limit < total ? String(skipped + limit) : null)}`,
  };
};
