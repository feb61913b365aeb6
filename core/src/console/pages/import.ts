import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { z } from "zod";
import { sellersKnownAs } from "../../marketplace/search.ts";
import { isReadOnly } from "../../stripe/read-only.ts";
import { findImport } from "../../sync/import/session.ts";
import { listLeaks } from "../../sync/import/views.ts";
import { button } from "../actions/button.ts";
import type { Desk } from "../desk.ts";
import { amountOf } from "../view/formats.ts";
import { datedFilters, through, yesOrNoFilter, type List } from "../view/list.ts";
import { namesFor } from "../view/names.ts";
import type { PageMaker } from "../view/page.ts";
import { address, badge, code, idLink, link, section, words, type Html } from "../view/parts.ts";

const listedLeaks = 100;

async function leaksTable(desk: Desk, leaks: z.output<typeof api.Leak>[]): Promise<Html> {
  const named = await namesFor(
    desk,
    leaks.map((leak) => leak.seller),
  );
  const rows = leaks.map((leak) => [
    leak.occurred_at,
    words(leak.kind),
    named(leak.seller),
    html`${leak.stripe_ids.map((id) => html`${link(address(`/imported-sales/${leak.sale_id}`), code(id))} `)}`,
    amountOf(leak),
    leak.debt_minor < leak.amount_minor ? button(desk, "charge-leak", leak.id) : "Made a debt",
  ]);
  return desk.table(["When", "Leak", "Seller", "At Stripe", "Lost", ""], rows, { empty: "No leak was found." });
}

export const importPage: PageMaker = async (desk) => {
  const { db, table } = desk;
  if (!(await findImport(db)))
    return {
      title: "Import",
      body: html`<p class="card quiet">${code("moneyspine import")} books the Stripe account's history.</p>`,
    };

  const summary = await desk.ask(api.getImport);
  const leaks = summary.leaks.map((total) => [words(total.kind), total.count, amountOf(total)]);
  const totals = summary.totals.map((total) => [
    words(total.kind),
    total.count,
    amountOf(total),
    money(total.fee_minor, total.currency),
  ]);
  const unknown = summary.suspense.map((total) => [code(total.type), total.count, amountOf(total)]);
  return {
    title: "Import",
    status: summary.read_only ? html`<span class="badge wait">Only reads from Stripe</span>` : undefined,
    buttons: [
      html`<a class="button" download href="${address("/downloads/reports/leaks")}">Download leaks</a>`,
      summary.read_only && button(desk, "enable-writes"),
    ],
    body: html`${desk.facts({ Since: summary.since ?? "The account's first day", "Newest transaction": summary.read_through, Sellers: summary.seller_count })}
    ${section("Leaks", table(["Leak", "Sales", "Lost"], leaks, { empty: "No leak was found." }))}
    ${leaks.length > 0 && section("The largest", await leaksTable(desk, await listLeaks(db, undefined, listedLeaks)))}
    ${section("Booked", table(["What", "Count", "Amount", "Stripe's fee"], totals))}
    ${unknown.length > 0 && section("In suspense", table(["Stripe's type", "Count", "Amount"], unknown))}`,
  };
};

export const importedSaleList: List = {
  nouns: ["imported sale"],
  filters: datedFilters(yesOrNoFilter("refunded"), yesOrNoFilter("disputed")),
  headers: ["When", "Charge", "Sellers", "Paid", "Gone back"],
  read: through(api.listImportedSales, async (sales, { db }) => {
    const sellersOf = (sale: (typeof sales)[number]) => sale.transactions.flatMap(({ seller }) => seller ?? []);
    const sellers = await sellersKnownAs(db, sales.flatMap(sellersOf));
    return sales.map((sale) => [
      sale.occurred_at,
      link(address(`/imported-sales/${sale.id}`), code(sale.id)),
      sellers.flatMap(({ externalId, name }) => (sellersOf(sale).includes(externalId) ? name : [])).join(", "),
      amountOf(sale),
      sale.refundable_minor < sale.amount_minor && money(sale.amount_minor - sale.refundable_minor, sale.currency),
    ]);
  }),
};

export const importedSalePage: PageMaker = async (desk, { id }) => {
  const sale = await desk.ask(api.getImportedSale, { params: { id } });
  const named = await namesFor(
    desk,
    sale.transactions.map((row) => row.seller),
  );
  const transactions = sale.transactions.map((row) => [
    row.occurred_at,
    words(row.kind),
    link(address("/journal", { id: row.object_id }), code(row.object_id)),
    named(row.seller),
    row.account && words(row.account),
    amountOf(row),
    row.fee_minor !== 0n && money(row.fee_minor, row.currency),
    row.tax_minor === null ? row.account === "sales" && "Unknown" : money(row.tax_minor, row.currency),
  ]);
  const refunds = sale.refunds.map((row) => [
    row.transfer_id ? html`Reverse ${code(row.transfer_id)}` : "Refund",
    badge(row.state),
    row.failure_message,
    amountOf(row),
  ]);
  const mayRefund = sale.refundable_minor > 0n && !(await isReadOnly(desk, desk.db));
  return {
    title: `Imported sale ${id}`,
    buttons: [mayRefund && button(desk, "refund-imported", id)],
    body: html`${desk.facts({
      When: sale.occurred_at,
      Paid: sale.amount_minor > 0n && amountOf(sale),
      "Left to refund": money(sale.refundable_minor, sale.currency),
      PaymentIntent: code(sale.payment_intent_id),
      Customer: idLink(sale.stripe_customer_id),
      "Transfer group": sale.transfer_group,
      "Tax stated by": code(sale.document_id),
    })}
    ${section("At Stripe", desk.table(["When", "What", "Object", "Seller", "Booked to", "Amount", "Stripe's fee", "Tax"], transactions))}
    ${sale.leaks.length > 0 && section("Leaks", await leaksTable(desk, sale.leaks))}
    ${refunds.length > 0 && section("Asked for here", desk.table(["Call", "State", "Stripe's answer", "Amount"], refunds))}`,
  };
};
