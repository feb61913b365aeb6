import { z } from "zod";
import { fulfilmentOutcomes, orderStates } from "../vocabulary.ts";
import { Token, tokenRequest } from "./customers.ts";
import type { Endpoint } from "./endpoint.ts";
import { externalId, httpUrl, page, prefixedId, reason, text } from "./fields.ts";
import { Checkout, Order, OrderHistory, Payment, Quote } from "./order-shapes.ts";
import { listQuery, yesOrNo } from "./periods.ts";
import { selection } from "./selection.ts";

export const orderParams = z.object({ id: prefixedId("ord") });
export const returnUrls = z.strictObject({ success_url: httpUrl, cancel_url: httpUrl.optional() });

const orderRequest = selection.extend({ customer: externalId.optional() });
const onOrder = { method: "post", access: "orders:write", params: orderParams, response: Order } as const;

export const createQuote = {
  name: "createQuote",
  method: "post",
  path: "/v1/quotes",
  summary: "Price an order without placing it",
  access: "orders:read",
  body: orderRequest,
  response: Quote,
} satisfies Endpoint;

export const createOrder = {
  name: "createOrder",
  method: "post",
  path: "/v1/orders",
  summary: "Place an order for a customer or, without one, for a guest",
  access: "orders:write",
  body: orderRequest,
  status: 201,
  response: Order,
} satisfies Endpoint;

export const listOrders = {
  name: "listOrders",
  method: "get",
  path: "/v1/orders",
  summary: "List orders, newest first",
  access: "orders:read",
  query: listQuery({
    customer: externalId.optional(),
    reference: text(255).optional(),
    state: z.enum(orderStates).optional(),
    /** Those with a line of this seller's. */
    seller: externalId.optional(),
    /** Whether a refund has been granted, and whether there has been a dispute, however it ended. */
    refunded: yesOrNo.optional(),
    disputed: yesOrNo.optional(),
  }),
  response: page(Order),
} satisfies Endpoint;

export const getOrder = {
  name: "getOrder",
  method: "get",
  path: "/v1/orders/{id}",
  summary: "Read an order",
  access: "orders:read",
  params: orderParams,
  response: Order,
} satisfies Endpoint;

export const getOrderHistory = {
  name: "getOrderHistory",
  method: "get",
  path: "/v1/orders/{id}/history",
  summary: "Read an order's states and everything that the provider reported about its payment",
  access: "orders:read",
  params: orderParams,
  response: OrderHistory,
} satisfies Endpoint;

export const payOrder = {
  ...onOrder,
  name: "payOrder",
  path: "/v1/orders/{id}/pay",
  summary: "Get the order's payment page, as `payment_url`",
  body: returnUrls,
} satisfies Endpoint;

export const refreshOrder = {
  ...onOrder,
  name: "refreshOrder",
  path: "/v1/orders/{id}/refresh",
  summary: "Ask the provider about the order's payment now, as a return page does",
} satisfies Endpoint;

export const cancelOrder = {
  ...onOrder,
  name: "cancelOrder",
  path: "/v1/orders/{id}/cancel",
  summary: "Close the payment page and cancel the order, unless it turns out to be paid",
} satisfies Endpoint;

export const attachOrder = {
  ...onOrder,
  name: "attachOrder",
  path: "/v1/orders/{id}/attach",
  summary: "Give a guest's order to a customer",
  body: z.strictObject({ customer: externalId }),
} satisfies Endpoint;

export const createOrderToken = {
  ...onOrder,
  name: "createOrderToken",
  path: "/v1/orders/{id}/tokens",
  summary: "Mint a token with which a guest's browser can read, pay and cancel this order alone",
  body: tokenRequest,
  status: 201,
  response: Token,
} satisfies Endpoint;

export const listPayments = {
  name: "listPayments",
  method: "get",
  path: "/v1/payments",
  summary: "List the money that has arrived, newest first",
  access: "orders:read",
  query: listQuery({
    state: z.enum(["applied", "unapplied", "owed"]).optional(),
  }),
  response: page(Payment),
} satisfies Endpoint;

const checkoutParams = z.object({ id: prefixedId("chk") });

export const openCheckout = {
  name: "openCheckout",
  method: "post",
  path: "/v1/checkouts",
  summary: "Open a checkout for a customer, replacing the one that they had open",
  access: "orders:write",
  body: selection.extend({ customer: externalId }),
  status: 201,
  response: Checkout,
} satisfies Endpoint;

export const getCheckout = {
  name: "getCheckout",
  method: "get",
  path: "/v1/checkouts/{id}",
  summary: "Read a checkout",
  access: "orders:read",
  params: checkoutParams,
  response: Checkout,
} satisfies Endpoint;

export const confirmCheckout = {
  name: "confirmCheckout",
  method: "post",
  path: "/v1/checkouts/{id}/confirm",
  summary: "Turn a checkout into its one order, at the quoted total",
  access: "orders:write",
  params: checkoutParams,
  response: Order,
} satisfies Endpoint;

export const reportFulfilment = {
  ...onOrder,
  name: "reportFulfilment",
  path: "/v1/orders/{id}/fulfilment",
  summary:
    "Say what became of a delivery. One that failed for good is refunded, and an unknown one waits for an operator.",
  body: z.strictObject({ outcome: z.enum(fulfilmentOutcomes), reason: reason.optional() }),
} satisfies Endpoint;
