import { attemptStates, orderStates, Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money, atLeastZero, sumOver } from "@moneyspine/money";
import { html } from "hono/html";
import { sellersNamed } from "../../marketplace/search.ts";
import { readOrder } from "../../orders/order.ts";
import { attemptsOf } from "../../payments/attempts/attempt.ts";
import { button } from "../actions/button.ts";
import type { Desk, OrderView } from "../desk.ts";
import { amountOf, type Cell } from "../view/formats.ts";
import { choiceFilter, datedFilters, listSection, through, yesOrNoFilter, type List } from "../view/list.ts";
import { namesFor } from "../view/names.ts";
import { textFilter, type PageMaker } from "../view/page.ts";
import { address, badge, code, link, orderLink, section, words, type Html } from "../view/parts.ts";
import { invoiceList } from "./invoices.ts";
import { ticketList } from "./ticketed-events.ts";
import { orderTimeline } from "./timeline.ts";

/** A refund that has been granted may still be on its way, or may have failed. */
const reachedBuyerMinor = (order: OrderView) =>
  atLeastZero(order.refunded_minor - order.refunding_minor - order.owed_minor);

/** This includes a payment that settled nothing. */
const owedMinor = (order: OrderView) => sumOver(order.payments, (payment) => payment.owed_minor);

/** An order stays `paid` whatever goes back, so its status also says what became of the money. */
function orderStatus(order: OrderView) {
  if (owedMinor(order) > 0n) return badge("buyer_is_owed");
  if (order.disputed_minor > 0n) return badge("charged_back");
  if (order.refunding_minor > 0n) return badge("refund_pending");
  if (order.refunded_minor === 0n) return badge(order.state);
  return badge(order.refunded_minor < order.paid_minor ? "partly_refunded" : "refunded");
}

export const orderRows = (orders: OrderView[]): Cell[][] =>
  orders.map((order) => {
    const amount = (amountMinor: bigint) => amountMinor > 0n && money(amountMinor, order.currency);
    return [
      orderLink(order.id),
      order.created_at,
      orderStatus(order),
      order.customer ?? "Guest",
      order.reference,
      money(order.total_minor, order.currency),
      amount(reachedBuyerMinor(order)),
      amount(order.disputed_minor),
      amount(owedMinor(order)),
    ];
  });

export const orderList: List = {
  nouns: ["order"],
  filters: datedFilters(
    choiceFilter("state", orderStates),
    { ...textFilter("seller"), placeholder: "Name or id" },
    yesOrNoFilter("refunded"),
    yesOrNoFilter("disputed"),
  ),
  headers: [
    "Order",
    "Placed",
    "Status",
    "Customer",
    "Reference",
    "Total",
    "Refunded",
    "Charged back",
    "Owed to the buyer",
  ],
  async read(desk, { seller: typed, ...query }) {
    const [seller, another] = typed === undefined ? [] : await sellersNamed(desk.db, typed);
    if (typed !== undefined && (!seller || another))
      throw Refusal.ofField(
        "invalid_request",
        "seller",
        seller ? "names several sellers. Give the id of one" : "names no seller",
      );
    return through(api.listOrders, orderRows)(desk, { ...query, ...(seller && { seller }) });
  },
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
  return {
    title: `Order ${id}`,
    status: orderStatus(order),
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
      Refunded: amount(reachedBuyerMinor(order)),
      "Refund on its way": amount(order.refunding_minor),
      "Still owed to the buyer": amount(owedMinor(order)),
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
    ${section("Lines", await linesTable(desk, order))}
    ${await listSection(desk, invoiceList, "/invoices", { order_id: id })}
    ${await listSection(desk, ticketList, "/tickets", { order_id: id })}
    ${Object.keys(order.metadata).length > 0 && section("Metadata", facts(order.metadata))}
    ${section("Timeline", await orderTimeline(desk, order))}`,
  };
};

async function linesTable(desk: Desk, { lines, currency }: OrderView): Promise<Html> {
  const named = await namesFor(
    desk,
    lines.map((line) => line.seller),
  );
  return desk.table(
    ["Item", "Seller", "Tax rate", "Quantity", "Total", "Tax to remit", "To the seller", "To us", "Promotion"],
    lines.map(({ name, sku, seller, tax, quantity, total_minor: totalMinor, legs }) => [
      html`${name} <span class="quiet">${code(sku)}</span>`,
      named(seller),
      tax.percent === "0" ? words(tax.treatment) : `${tax.percent}% ${tax.country ?? ""}`,
      quantity,
      ...[totalMinor, legs.tax_minor, legs.seller_minor, legs.platform_minor, legs.promotion_minor].map((minor) =>
        money(minor, currency),
      ),
    ]),
  );
}
