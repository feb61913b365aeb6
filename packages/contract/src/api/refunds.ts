import { z } from "zod";
import * as vocabulary from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { Amount, currency, instant, minor, page, positiveMinor, prefixedId, priceMinor, reason } from "./fields.ts";
import { Line } from "./order-shapes.ts";
import { orderParams } from "./orders.ts";
import { listQuery } from "./periods.ts";
import { TaxAmount } from "./tax.ts";

const refundParts = {
  currency: z.string(),
  amount_minor: minor,
  /** Where the amount goes: out through a provider, and to the wallet. */
  external_minor: minor,
  wallet_minor: minor,
  /** Who pays the external part. With `manual`, an operator sends a bank transfer. */
  provider: z.enum(vocabulary.providers),
  /** Taken off the lines and paid to nobody: a shortfall that was waived, or an erased customer's granted credit. */
  forfeited_minor: minor,
  /** Where it comes from: the lines, what was owed already, and what Stripe returned beyond both. */
  granted_minor: minor,
  carried_minor: minor,
  excess_minor: minor,
  lines: z.array(
    z.object({
      position: z.int(),
      quantity: z.int(),
      /** The units that went back on sale. Null on a refund from before this was recorded. */
      restocked_quantity: z.int().nullable(),
      amount_minor: minor,
      tax_minor: minor,
      /** Only for a line that was given exact amounts. */
      tax_amounts: z.array(TaxAmount).optional(),
      legs: Line.shape.legs,
    }),
  ),
};

export const RefundPreview = z.object(refundParts).meta({ id: "RefundPreview" });

export const Refund = z
  .object({
    id: z.string(),
    order_id: z.string(),
    payment_id: z.string().nullable(),
    state: z.enum(vocabulary.refundStates),
    origin: z.enum(vocabulary.refundOrigins),
    ...refundParts,
    goodwill: z.boolean(),
    provider_refund_id: z.string().nullable(),
    failure_message: z.string().nullable(),
    created_at: instant,
  })
  .meta({ id: "Refund" });

export const Dispute = z
  .object({
    id: z.string(),
    order_id: z.string(),
    payment_id: z.string(),
    provider_dispute_id: z.string(),
    state: z.enum(vocabulary.disputeStates),
    reason: z.string(),
    currency: z.string(),
    amount_minor: minor,
    withheld_minor: minor,
    /** Stripe's fees for it, in the currency of the balance. */
    fees: z.array(Amount),
    respond_by: instant.nullable(),
    opened_at: instant,
  })
  .meta({ id: "Dispute" });

const refundOptions = {
  destination: z.enum(vocabulary.refundDestinations).default("original"),
  reason: reason.optional(),
  /** What the buyer should get, as a preview gave it. Any other sum is refused with `amount_changed`. */
  expected_amount_minor: priceMinor.optional(),
};

const refundLine = z
  .strictObject({
    position: z.int().min(0).max(99),
    quantity: z.int().min(1).max(100_000).optional(),
    amount_minor: positiveMinor.optional(),
  })
  .refine((line) => line.quantity === undefined || line.amount_minor === undefined, {
    path: ["quantity"],
    error: "cannot be given with amount_minor",
  });

/** With neither an amount nor lines, all that is left of the order. */
const refundRequest = z
  .strictObject({
    currency: currency.optional(),
    amount_minor: positiveMinor.optional(),
    lines: z
      .array(refundLine)
      .min(1)
      .max(100)
      .refine(
        (lines) => new Set(lines.map((line) => line.position)).size === lines.length,
        "must name each position once",
      )
      .optional(),
    /** False leaves shipping out of a whole refund or an amount. True adds to `lines` the shipping that goes with them. */
    shipping: z.boolean().optional(),
    ...refundOptions,
    /** The platform bears it, and the seller keeps their share. */
    goodwill: z.boolean().default(false),
    /** Applies to the units that go back. The answer's `restocked_quantity` says how many those were. */
    restock: z.boolean().default(false),
  })
  .refine((request) => request.amount_minor === undefined || !request.lines, {
    path: ["lines"],
    error: "cannot be given with amount_minor",
  })
  .refine(
    (request) =>
      request.currency !== undefined ||
      [request, ...(request.lines ?? [])].every((part) => part.amount_minor === undefined),
    { path: ["currency"], error: "is required beside an amount" },
  );

export type RefundRequest = z.output<typeof refundRequest>;

const refundParams = z.object({ id: prefixedId("ref") });
const write = { method: "post", access: "refunds:write", response: Refund } as const;
const read = { method: "get", access: "refunds:read" } as const;

export const refundOrder = {
  ...write,
  name: "refundOrder",
  path: "/v1/orders/{id}/refunds",
  summary: "Refund an order whole, by amount or by line. The answer's `state` says how far the money has got.",
  params: orderParams,
  body: refundRequest,
  status: 201,
} satisfies Endpoint;

export const previewRefund = {
  name: "previewRefund",
  method: "post",
  path: "/v1/orders/{id}/refund-previews",
  summary: "Show how a refund would be split, without making it",
  access: "refunds:read",
  params: orderParams,
  body: refundRequest,
  response: RefundPreview,
} satisfies Endpoint;

export const refundPayment = {
  ...write,
  name: "refundPayment",
  path: "/v1/payments/{id}/refunds",
  summary: "Pay back what is owed on a payment: all of one that settled nothing, or a refund that failed",
  params: z.object({ id: prefixedId("pay") }),
  body: z.strictObject(refundOptions),
  status: 201,
} satisfies Endpoint;

export const completeRefund = {
  ...write,
  name: "completeRefund",
  path: "/v1/refunds/{id}/complete",
  summary: "Record that a refund by bank transfer was sent, or that it failed",
  params: refundParams,
  body: z.strictObject({ outcome: z.enum(["succeeded", "failed"]), reason }),
} satisfies Endpoint;

export const getRefund = {
  ...read,
  name: "getRefund",
  path: "/v1/refunds/{id}",
  summary: "Read a refund",
  params: refundParams,
  response: Refund,
} satisfies Endpoint;

export const listRefunds = {
  ...read,
  name: "listRefunds",
  path: "/v1/refunds",
  summary: "List refunds, newest first",
  query: listQuery({
    order_id: prefixedId("ord").optional(),
    state: z.enum(vocabulary.refundStates).optional(),
  }),
  response: page(Refund),
} satisfies Endpoint;

export const listDisputes = {
  ...read,
  name: "listDisputes",
  path: "/v1/disputes",
  summary: "List disputes, newest first",
  query: listQuery({
    order_id: prefixedId("ord").optional(),
    state: z.enum(vocabulary.disputeStates).optional(),
    /** With `deadline`, undecided disputes come first, by when they must be answered. */
    sort: z.enum(["newest", "oldest", "deadline"]).optional(),
  }),
  response: page(Dispute),
} satisfies Endpoint;
