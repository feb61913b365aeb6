import { z } from "zod";
import * as vocabulary from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import {
  country,
  currency,
  externalId,
  instant,
  minor,
  page,
  pageQuery,
  partyParams,
  percent,
  positiveMinor,
  prefixedId,
  priceMinor,
  reason,
  sku,
  text,
} from "./fields.ts";
import { orderParams } from "./orders.ts";
import { listQuery } from "./periods.ts";
import { Refund } from "./refunds.ts";
import { placedTaxRate } from "./tax.ts";

export const FeeSchedule = z
  .object({
    currency: z.string(),
    seller: z.string().nullable(),
    percent: z.string(),
    fixed_minor: minor,
    cap_minor: minor,
    minimum_price_minor: minor,
    tax: z.object({ percent: z.string(), country: z.string() }).nullable(),
  })
  .meta({ id: "FeeSchedule" });

const eventFacts = {
  external_id: z.string(),
  name: z.string(),
  state: z.enum(vocabulary.ticketedEventStates),
  currency: z.string(),
  starts_at: instant,
  sales_start_at: instant.nullable(),
  sales_end_at: instant,
  max_per_order: z.int(),
};
const offered = { sku: z.string(), name: z.string(), unit_amount_minor: minor, available: z.int() };

export const BuyerTicketedEvent = z
  .object({ ...eventFacts, ticket_types: z.array(z.object(offered)) })
  .meta({ id: "BuyerTicketedEvent" });

export const TicketedEvent = z
  .object({
    id: z.string(),
    ...eventFacts,
    seller: z.string(),
    ticket_types: z.array(z.object({ ...offered, capacity: z.int(), held: z.int(), sold: z.int() })),
  })
  .meta({ id: "TicketedEvent" });

/** A ticket as events carry it: without the code that opens the door. */
export const TicketFacts = z
  .object({
    id: z.string(),
    order_id: z.string(),
    event: z.string(),
    sku: z.string(),
    state: z.enum(["valid", "void"]),
    checked_in_at: instant.nullable(),
  })
  .meta({ id: "TicketFacts" });

export const Ticket = z.object({ ...TicketFacts.shape, code: z.string() }).meta({ id: "Ticket" });

export const Cancellation = z
  .object({
    state: z.enum(vocabulary.ticketedEventStates),
    /** What is still to do: paid orders whose buyers have not had their money, and open ones to close. */
    paid_orders: z.int(),
    open_orders: z.int(),
    currency: z.string(),
    refundable_minor: minor,
  })
  .meta({ id: "Cancellation" });

export const maxTicketTypes = 50;

const ticketType = z.strictObject({
  sku,
  name: text(90),
  unit_amount_minor: priceMinor,
  capacity: z.int().min(0).max(10_000_000),
  /** Inside the price. It is the creator's to remit. */
  tax: placedTaxRate.optional(),
});

export const ticketedEventTerms = z
  .strictObject({
    seller: externalId,
    name: text(100),
    currency,
    starts_at: instant,
    sales_start_at: instant.optional(),
    sales_end_at: instant.optional(),
    max_per_order: z.int().min(1).max(500).default(20),
    ticket_types: z
      .array(ticketType)
      .min(1)
      .max(maxTicketTypes)
      .refine((types) => new Set(types.map((type) => type.sku)).size === types.length, "must name each SKU once"),
  })
  .refine((terms) => !terms.sales_start_at || terms.sales_start_at < (terms.sales_end_at ?? terms.starts_at), {
    path: ["sales_start_at"],
    error: "must be before sales end",
  });

const read = { method: "get", access: "tickets:read" } as const;
const write = { method: "post", access: "tickets:write", params: partyParams } as const;

export const setFeeSchedule = {
  name: "setFeeSchedule",
  method: "put",
  path: "/v1/fee-schedules/{currency}",
  summary:
    "Set the ticket fee in a currency, for one seller or for all others. Orders keep the fee that they were placed with.",
  access: "sellers:write",
  params: z.object({ currency }),
  body: z.strictObject({
    seller: externalId.optional(),
    percent,
    fixed_minor: priceMinor,
    cap_minor: priceMinor,
    minimum_price_minor: positiveMinor,
    tax: z.strictObject({ percent, country }).optional(),
  }),
  response: FeeSchedule,
} satisfies Endpoint;

export const listFeeSchedules = {
  name: "listFeeSchedules",
  method: "get",
  path: "/v1/fee-schedules",
  summary: "List the default fee schedules, and one seller's own",
  access: "sellers:read",
  query: z.strictObject({ seller: externalId.optional() }),
  response: z.object({ data: z.array(FeeSchedule) }),
} satisfies Endpoint;

export const saveTicketedEvent = {
  ...write,
  name: "saveTicketedEvent",
  method: "put",
  path: "/v1/ticketed-events/{external_id}",
  summary: "Create or update an event under the shop's own id. A ticket type that is left out goes off sale.",
  body: ticketedEventTerms,
  response: TicketedEvent,
} satisfies Endpoint;

export const publishTicketedEvent = {
  ...write,
  name: "publishTicketedEvent",
  path: "/v1/ticketed-events/{external_id}/publish",
  summary: "Put an event on sale. If any ticket costs money, the creator's account has to be ready.",
  response: TicketedEvent,
} satisfies Endpoint;

export const getTicketedEvent = {
  ...read,
  name: "getTicketedEvent",
  path: "/v1/ticketed-events/{external_id}",
  summary: "Read an event and its seats",
  params: partyParams,
  response: TicketedEvent,
} satisfies Endpoint;

export const listTicketedEvents = {
  ...read,
  name: "listTicketedEvents",
  path: "/v1/ticketed-events",
  summary: "List events, newest first",
  query: listQuery({
    seller: externalId.optional(),
    state: z.enum(vocabulary.ticketedEventStates).optional(),
  }),
  response: page(TicketedEvent),
} satisfies Endpoint;

export const previewCancellation = {
  ...read,
  name: "previewCancellation",
  path: "/v1/ticketed-events/{external_id}/cancellation",
  summary: "Show what cancelling would refund, or how much of it is left to do",
  params: partyParams,
  response: Cancellation,
} satisfies Endpoint;

export const cancelTicketedEvent = {
  ...write,
  name: "cancelTicketedEvent",
  access: "refunds:write",
  path: "/v1/ticketed-events/{external_id}/cancellation",
  summary: "Stop sales and start refunding every order. Asking again retries the orders that were refused.",
  body: z.strictObject({ reason }),
  response: Cancellation,
} satisfies Endpoint;

export const listCancellationResults = {
  ...read,
  name: "listCancellationResults",
  path: "/v1/ticketed-events/{external_id}/cancellation/results",
  summary: "List what became of each order",
  params: partyParams,
  query: z.strictObject(pageQuery),
  response: page(
    z.object({
      order_id: z.string(),
      outcome: z.enum(vocabulary.cancellationOutcomes),
      refund_id: z.string().nullable(),
      refund_state: z.enum(vocabulary.refundStates).nullable(),
      detail: z.string().nullable(),
    }),
  ),
} satisfies Endpoint;

export const checkIn = {
  ...write,
  name: "checkIn",
  path: "/v1/ticketed-events/{external_id}/check-ins",
  summary: "Admit a ticket, once",
  body: z.strictObject({ code: text(100) }),
  response: TicketFacts,
} satisfies Endpoint;

export const listTickets = {
  ...read,
  name: "listTickets",
  path: "/v1/tickets",
  summary: "List tickets with their codes, newest first",
  query: listQuery({
    order_id: prefixedId("ord").optional(),
    event: externalId.optional(),
    state: TicketFacts.shape.state.optional(),
  }),
  response: page(Ticket),
} satisfies Endpoint;

export const refundTickets = {
  name: "refundTickets",
  method: "post",
  path: "/v1/orders/{id}/ticket-refunds",
  summary: "Refund and void single tickets",
  access: "refunds:write",
  params: orderParams,
  body: z.strictObject({
    tickets: z.array(prefixedId("tkt")).min(1).max(500),
    goodwill: z.boolean().default(false),
    reason: reason.optional(),
  }),
  status: 201,
  response: Refund,
} satisfies Endpoint;

export const buyerGetTicketedEvent = {
  name: "buyerGetTicketedEvent",
  method: "get",
  path: "/v1/checkout/ticketed-events/{external_id}",
  summary: "Read a published event. Its tickets are ordered by SKU, like any product.",
  access: "token",
  params: partyParams,
  response: BuyerTicketedEvent,
} satisfies Endpoint;

export const buyerListTickets = {
  name: "buyerListTickets",
  method: "get",
  path: "/v1/checkout/orders/{id}/tickets",
  summary: "Read an order's tickets",
  access: "token",
  params: orderParams,
  response: z.object({ data: z.array(Ticket) }),
} satisfies Endpoint;
