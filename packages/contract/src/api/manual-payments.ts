import { z } from "zod";
import { manualOutcomes } from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { Amount, currency, instant, minor, page, positiveMinor, priceMinor, reason } from "./fields.ts";
import { Order } from "./order-shapes.ts";
import { listQuery } from "./periods.ts";

export const ManualPayment = z
  .object({
    id: z.string(),
    reference: z.string(),
    order_id: z.string(),
    /** An expired one can still be approved. */
    state: z.enum(["awaited", "expired", ...manualOutcomes]),
    currency: z.string(),
    amount_minor: minor,
    /** What has been recorded under the reference, after corrections. */
    received: Amount.nullable(),
    /** What has gone back of that without settling the order, in the order's currency. */
    returned_minor: minor,
    /** An operator chose to wait, so the next approval adds to it. */
    awaits_rest: z.boolean(),
    expires_at: instant,
  })
  .meta({ id: "ManualPayment" });

/** As a bank statement shows it: in either case, and with or without spaces. */
const reference = z
  .string()
  .overwrite((written) => written.replaceAll(" ", "").toUpperCase())
  .regex(/^RF\d{14}$/, "must be a payment reference such as RF18 5390 0754 7034 12");

/** What to do if the money is not what the order asks for: `wait` for the rest, `accept` it, or `return` it. */
export const transferDifference = z.enum(["wait", "accept", "return"]);
const difference = transferDifference.optional();

const decide = {
  method: "post",
  access: "manual_payments:write",
  params: z.object({ reference }),
  response: Order,
} as const;

export const listManualPayments = {
  name: "listManualPayments",
  method: "get",
  path: "/v1/manual-payments",
  summary: "List bank transfers, newest first",
  access: "manual_payments:read",
  query: listQuery({
    reference: reference.optional(),
    state: ManualPayment.shape.state.optional(),
  }),
  response: page(ManualPayment),
} satisfies Endpoint;

export const approveManualPayment = {
  ...decide,
  name: "approveManualPayment",
  path: "/v1/manual-payments/{reference}/approve",
  summary: "Record the amount that reached the bank. While the rest of a transfer is awaited, it is added.",
  body: z.strictObject({ currency, amount_minor: positiveMinor, difference, reason: reason.optional() }),
} satisfies Endpoint;

export const correctManualPayment = {
  ...decide,
  name: "correctManualPayment",
  path: "/v1/manual-payments/{reference}/correct",
  summary: "State all that really reached the bank under a reference, in place of what was recorded",
  body: z.strictObject({ currency, amount_minor: priceMinor, difference, reason }),
} satisfies Endpoint;

export const rejectManualPayment = {
  ...decide,
  name: "rejectManualPayment",
  path: "/v1/manual-payments/{reference}/reject",
  summary: "Record that the money is not coming, which fails the order",
  body: z.strictObject({ reason }),
} satisfies Endpoint;
