import { z } from "zod";
import * as vocabulary from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { httpUrl, instant, page, pageQuery, prefixedId, reason, text } from "./fields.ts";
import { InvoiceFacts } from "./invoices.ts";
import { Notice } from "./operations.ts";
import { OrderFacts, Payment } from "./order-shapes.ts";
import { BankPayout, Transfer } from "./payouts.ts";
import { listQuery } from "./periods.ts";
import { Dispute, Refund } from "./refunds.ts";
import { PayoutAccount } from "./sellers.ts";
import { Entitlement } from "./subscriptions.ts";
import { TicketFacts } from "./tickets.ts";

const ofOrder = z.object({ order: OrderFacts });
const ofAccount = z.object({ seller: z.string(), payout_account: PayoutAccount });
const ofBankPayout = z.object({ seller: z.string(), bank_payout: BankPayout });
const ofTicket = z.object({ ticket: TicketFacts });
const ofRefund = ofOrder.extend({ refund: Refund });
const ofDispute = ofOrder.extend({ dispute: Dispute });

/** The `data` of each event that Moneyspine sends to the shop's services. */
export const webhookEventData = {
  "order.processing": ofOrder,
  "order.paid": ofOrder.extend({
    fulfilment: z.object({ id: z.string(), purpose: z.enum(vocabulary.fulfilmentPurposes) }),
  }),
  "order.failed": ofOrder,
  "order.expired": ofOrder,
  "order.cancelled": ofOrder,
  "payment.unapplied": ofOrder.extend({ payment: Payment }),
  "refund.created": ofRefund,
  "refund.succeeded": ofRefund,
  "refund.failed": ofRefund,
  "dispute.opened": ofDispute,
  "dispute.updated": ofDispute,
  "seller.ready": ofAccount,
  "seller.restricted": ofAccount,
  "transfer.sent": z.object({ transfer: Transfer }),
  "transfer.reversed": z.object({ transfer: Transfer }),
  "bank_payout.paid": ofBankPayout,
  "bank_payout.failed": ofBankPayout,
  "ticket.checked_in": ofTicket,
  "ticket.voided": ofTicket,
  "ticket.restored": ofTicket,
  "entitlement.updated": z.object({ entitlement: Entitlement }),
  "renewal.failed": z.object({
    customer: z.string(),
    subscription_id: z.string(),
    order_id: z.string().nullable(),
    reason: z.enum(vocabulary.renewalFailures),
    attempt: z.int(),
    next_attempt_at: instant.nullable(),
  }),
  // `event` is added from the inbox as it is sent, and is absent once its body has been purged.
  "stripe.forwarded": z.object({ stripe_event_id: z.string(), event: z.unknown().optional() }),
  // `seller` is the one in whose name it was issued, or whose commission it bills.
  "invoice.issued": z.object({ invoice: InvoiceFacts, customer: z.string().nullable(), seller: z.string().nullable() }),
  "notice.raised": z.object({ notice: Notice }),
} satisfies Record<vocabulary.WebhookEventType, z.ZodType>;

/** The whole body of an outbound webhook of one type. */
export const webhookBody = <Type extends vocabulary.WebhookEventType>(type: Type) =>
  z.object({ id: z.string(), type: z.literal(type), timestamp: instant, data: webhookEventData[type] });

const eventType = z.enum(vocabulary.webhookEventTypes);

export const WebhookEndpoint = z
  .object({
    id: z.string(),
    url: z.string(),
    /** Null takes every type, those of later releases included. */
    event_types: z.array(eventType).nullable(),
    /** Present only in the answer that made it. */
    secret: z.string().nullable(),
    disabled_at: instant.nullable(),
    created_at: instant,
  })
  .meta({ id: "WebhookEndpoint" });

export const WebhookEvent = z
  .object({
    id: z.string(),
    type: eventType,
    timestamp: instant,
    data: z.record(z.string(), z.unknown()),
    deliveries: z.array(
      z.object({
        endpoint_id: z.string(),
        state: z.enum(vocabulary.deliveryStates),
        next_attempt_at: instant.nullable(),
        attempts: z.array(
          z.object({ outcome: z.enum(vocabulary.attemptOutcomes), status: z.int().nullable(), at: instant }),
        ),
      }),
    ),
  })
  .meta({ id: "WebhookEvent" });

const endpointParams = z.object({ id: prefixedId("whe") });
const eventParams = z.object({ id: prefixedId("msg") });

export const createWebhookEndpoint = {
  name: "createWebhookEndpoint",
  method: "post",
  path: "/v1/webhook-endpoints",
  summary: "Register a service to receive events. Its signing secret is shown once.",
  access: "webhooks:write",
  body: z.strictObject({ url: httpUrl, event_types: z.array(eventType).min(1).max(100).optional() }),
  status: 201,
  response: WebhookEndpoint,
} satisfies Endpoint;

export const listWebhookEndpoints = {
  name: "listWebhookEndpoints",
  method: "get",
  path: "/v1/webhook-endpoints",
  summary: "List the registered services",
  access: "webhooks:read",
  query: z.strictObject(pageQuery),
  response: page(WebhookEndpoint),
} satisfies Endpoint;

export const rotateWebhookSecret = {
  name: "rotateWebhookSecret",
  method: "post",
  path: "/v1/webhook-endpoints/{id}/rotate-secret",
  summary: "Make a new signing secret. For 24 hours events are signed with the old one too.",
  access: "webhooks:write",
  params: endpointParams,
  response: WebhookEndpoint,
} satisfies Endpoint;

export const disableWebhookEndpoint = {
  name: "disableWebhookEndpoint",
  method: "delete",
  path: "/v1/webhook-endpoints/{id}",
  summary: "Stop sending to a service. Its history stays.",
  access: "webhooks:write",
  params: endpointParams,
  response: WebhookEndpoint,
} satisfies Endpoint;

export const listWebhookEvents = {
  name: "listWebhookEvents",
  method: "get",
  path: "/v1/webhook-events",
  summary: "List outbound events with their delivery attempts, newest first",
  access: "webhooks:read",
  query: listQuery({
    type: eventType.optional(),
    order_id: prefixedId("ord").optional(),
    reference: text(255).optional(),
    delivery: z.enum(["unsent", "pending", "failed"]).optional(),
  }),
  response: page(WebhookEvent),
} satisfies Endpoint;

export const getWebhookEvent = {
  name: "getWebhookEvent",
  method: "get",
  path: "/v1/webhook-events/{id}",
  summary: "Read an outbound event with its delivery attempts",
  access: "webhooks:read",
  params: eventParams,
  response: WebhookEvent,
} satisfies Endpoint;

export const resendWebhookEvent = {
  name: "resendWebhookEvent",
  method: "post",
  path: "/v1/webhook-events/{id}/resend",
  summary: "Send an event again under the same webhook id, to one endpoint or to all that take it now",
  access: "webhooks:write",
  params: eventParams,
  body: z.strictObject({ endpoint_id: prefixedId("whe").optional(), reason: reason.optional() }),
  response: WebhookEvent,
} satisfies Endpoint;
