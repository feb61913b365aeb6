import { z } from "zod";
import { orderStates } from "../vocabulary.ts";
import { ProductOffer } from "./catalog.ts";
import type { Endpoint } from "./endpoint.ts";
import { page, pageQuery, prefixedId } from "./fields.ts";
import { InvoiceFacts } from "./invoices.ts";
import { BuyerCheckout, BuyerOrder, BuyerQuote } from "./order-shapes.ts";
import { orderParams, returnUrls } from "./orders.ts";
import { listQuery, yesOrNo } from "./periods.ts";
import { browserSelection } from "./selection.ts";
import { Ticket } from "./tickets.ts";

const read = { method: "get", access: "token" } as const;
const act = { method: "post", access: "token" } as const;
const onOrder = { params: orderParams, response: BuyerOrder };

export const buyerListProducts = {
  ...read,
  name: "buyerListProducts",
  path: "/v1/checkout/products",
  summary: "List the products on sale",
  query: z.strictObject(pageQuery),
  response: page(z.object({ ...ProductOffer.shape, sold_out: z.boolean() })),
} satisfies Endpoint;

export const buyerCreateQuote = {
  ...act,
  name: "buyerCreateQuote",
  path: "/v1/checkout/quotes",
  summary: "Price a selection",
  body: browserSelection,
  response: BuyerQuote,
} satisfies Endpoint;

export const buyerOpenCheckout = {
  ...act,
  name: "buyerOpenCheckout",
  path: "/v1/checkout/open",
  summary: "Open a checkout, replacing the one that was open",
  body: browserSelection,
  status: 201,
  response: BuyerCheckout,
} satisfies Endpoint;

export const buyerGetCheckout = {
  ...read,
  name: "buyerGetCheckout",
  path: "/v1/checkout/current",
  summary: "Read the open checkout",
  response: BuyerCheckout,
} satisfies Endpoint;

export const buyerConfirmCheckout = {
  ...act,
  name: "buyerConfirmCheckout",
  path: "/v1/checkout/confirm",
  summary: "Turn a checkout into its one order, at the quoted total",
  body: z.strictObject({ checkout_id: prefixedId("chk") }),
  response: BuyerOrder,
} satisfies Endpoint;

export const buyerListOrders = {
  ...read,
  name: "buyerListOrders",
  path: "/v1/checkout/orders",
  summary: "List the customer's orders, newest first. With `expand=true`, each has its tickets and invoices.",
  query: listQuery({ state: z.enum(orderStates).optional(), expand: yesOrNo.optional() }),
  response: page(
    z.object({ ...BuyerOrder.shape, tickets: z.array(Ticket).optional(), invoices: z.array(InvoiceFacts).optional() }),
  ),
} satisfies Endpoint;

export const buyerGetOrder = {
  ...read,
  ...onOrder,
  name: "buyerGetOrder",
  path: "/v1/checkout/orders/{id}",
  summary: "Read an order",
} satisfies Endpoint;

export const buyerPayOrder = {
  ...act,
  ...onOrder,
  name: "buyerPayOrder",
  path: "/v1/checkout/orders/{id}/pay",
  summary: "Get the order's payment page, as `payment_url`",
  body: returnUrls,
} satisfies Endpoint;

export const buyerRefreshOrder = {
  ...act,
  ...onOrder,
  name: "buyerRefreshOrder",
  path: "/v1/checkout/orders/{id}/refresh",
  summary: "Ask the provider about the order's payment now. Call this from the return page.",
} satisfies Endpoint;

export const buyerCancelOrder = {
  ...act,
  ...onOrder,
  name: "buyerCancelOrder",
  path: "/v1/checkout/orders/{id}/cancel",
  summary: "Close the payment page and cancel the order, unless it turns out to be paid",
} satisfies Endpoint;
