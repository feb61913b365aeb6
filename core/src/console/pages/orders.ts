import { attemptStates, orderStates } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { readOrder } from "../../orders/order.ts";
import { attemptsOf } from "../../payments/attempts/attempt.ts";
import { button } from "../actions/button.ts";
import type { Desk, OrderView } from "../desk.ts";
import { amountOf } from "../view/formats.ts";
import type { PageMaker } from "../view/layout.ts";
import { address, badge, code, link, olderLink, orderLink, section, tabs, words, type Html } from "../view/parts.ts";
import { invoicesSection } from "./invoices.ts";
import { ticketsTable } from "./ticketed-events.ts";
import { timeline } from "./timeline.ts";

export const ordersTable = ({ table }: Desk, rows: OrderView[]) =>
  table(
    ["Order", "Placed", "State", "Customer", "Reference", "Total", "Returned"],
    rows.map((order) => [
      orderLink(order.id),
      order.created_at,
      badge(order.state),
      order.customer ?? "Guest",
      order.reference,
      money(order.total_minor, order.currency),
      order.refunded_minor + order.disputed_minor > 0n &&
        money(order.refunded_minor + order.disputed_minor, order.currency),
    ]),
    { empty: "No orders.", figuresFrom: 5 },
  );

export const ordersPage: PageMaker = async (desk, { query }) => {
  const page = await desk.ask(api.listOrders, { query });
  return {
    title: "Orders",
    body: html`<div class="stack">
      ${tabs("/orders", "state", orderStates, query.state)}${ordersTable(desk, page.data)}${olderLink("/orders", query, page)}
    </div>`,
  };
};

export const orderPage: PageMaker = async (desk, { id }) => {
  const { db, ask, facts } = desk;
  const order = await ask(api.getOrder, { params: { id } });
  const { customerId } = await readOrder(db, id);
  const amount = (amountMinor: bigint) => amountMinor !== 0n && money(amountMinor, order.currency);
  const transfer = (await attemptsOf(db, id, [...attemptStates])).find(({ provider }) => provider === "manual");
  const reference = transfer?.providerReference ?? undefined;
  const [byBank] = reference ? (await ask(api.listManualPayments, { query: { reference } })).data : [];
  // A transfer can still come after its order has lapsed.
  const isUndecided = byBank && ["awaited", "expired"].includes(byBank.state);
  const { data: tickets } = await ask(api.listTickets, { query: { order_id: id, limit: 100 } });
  return {
    title: `Order ${id}`,
    status: badge(order.state),
    buttons: [
      order.paid_minor > order.refunded_minor + order.disputed_minor && button(desk, "refund", id),
      ...order.payments.map((payment) => payment.owed_minor > 0n && button(desk, "pay-back", payment.id)),
      (isUndecided || byBank?.awaits_rest) && button(desk, "approve", reference),
      isUndecided && button(desk, "reject", reference),
      byBank && (!isUndecided || byBank.received !== null) && button(desk, "correct", reference),
      customerId === null && order.buyer.email !== null && button(desk, "erase-guest", id),
    ],
    body: html`${facts({
      Total: money(order.total_minor, order.currency),
      Paid: amount(order.paid_minor),
      "From the wallet": amount(order.wallet_minor),
      Discount: amount(order.discount_minor),
      Refunded: amount(order.refunded_minor),
      "Charged back": amount(order.disputed_minor),
      Customer: customerId ? link(address(`/customers/${customerId}`), order.customer) : "Guest",
      Email: order.buyer.email,
      Country: order.buyer.country,
      "VAT id": order.buyer.vat_id,
      Reference: order.reference,
      "Promotion code": order.promotion_code,
      "Transfer reference": transfer && code(transfer.providerReference),
      "Received by bank": byBank?.received && amountOf(byBank.received),
      "Payable until": order.state === "pending" && order.expires_at,
      Fulfilment: order.fulfilment && badge(order.fulfilment.outcome ?? order.fulfilment.state),
    })}
    ${section("Lines", linesTable(desk, order))}
    ${await invoicesSection(desk, "Invoices", { order_id: id, limit: 100 })}
    ${tickets.length > 0 && section("Tickets", ticketsTable(desk, tickets))}
    ${Object.keys(order.metadata).length > 0 && section("Metadata", facts(order.metadata))}
    ${section("Timeline", await timeline(desk, order))}`,
  };
};

function linesTable({ table }: Desk, { lines, currency }: OrderView): Html {
  return table(
    ["Item", "Seller", "Tax rate", "Quantity", "Total", "Tax to remit", "To the seller", "To us", "Promotion"],
    lines.map(({ name, sku, seller, tax, quantity, total_minor: totalMinor, legs }) => [
      html`${name} <span class="quiet">${code(sku)}</span>`,
      seller && link(address("/search", { q: seller }), seller),
      tax.percent === "0" ? words(tax.treatment) : `${tax.percent}% ${tax.country ?? ""}`,
      quantity,
      ...[totalMinor, legs.tax_minor, legs.seller_minor, legs.platform_minor, legs.promotion_minor].map((minor) =>
        money(minor, currency),
      ),
    ]),
  );
}
