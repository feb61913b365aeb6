import { z } from "zod";
import * as vocabulary from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import {
  currency,
  externalId,
  instant,
  minor,
  page,
  partyParams,
  reason,
  signedMinor,
  positiveMinor,
} from "./fields.ts";
import { orderParams } from "./orders.ts";
import { listQuery, onePeriod, periodFields, span, yesOrNo } from "./periods.ts";
import { StripePayout } from "./reconciliation.ts";
import { Seller, SellerBalance } from "./sellers.ts";

export const Transfer = z
  .object({
    id: z.string(),
    seller: z.string(),
    order_id: z.string().nullable(),
    type: z.enum(vocabulary.transferTypes),
    state: z.enum(vocabulary.transferStates),
    currency: z.string(),
    amount_minor: minor,
    /** The same amount in the currency that Stripe moved. */
    moved_currency: z.string(),
    moved_minor: minor,
    source_charge_id: z.string().nullable(),
    provider_id: z.string().nullable(),
    failure_message: z.string().nullable(),
    created_at: instant,
  })
  .meta({ id: "Transfer" });

export const BankPayout = z
  .object({ ...StripePayout.shape, failure_code: z.string().nullable() })
  .meta({ id: "BankPayout" });

export const PayoutResult = z
  .object({
    seller: z.string(),
    currency: z.string(),
    /** What was released, less the seller's debt. */
    payable_minor: minor,
    transferred_minor: minor,
    hold_reason: z.enum(vocabulary.payoutHoldReasons).nullable(),
    detail: z.string().nullable(),
  })
  .meta({ id: "PayoutResult" });

const statementTotals = {
  sales_minor: minor,
  fees_minor: minor,
  refunds_minor: minor,
  disputes_minor: minor,
  transfers_minor: minor,
  other_minor: minor,
};
export const statementCategories = ["sale", "fee", "refund", "dispute", "transfer", "other"] as const;

/** Amounts are from the seller's side: positive adds to what they are owed. */
export const Statement = z
  .object({
    seller: z.string(),
    currency: z.string(),
    from: instant,
    until: instant,
    opening_minor: minor,
    ...statementTotals,
    closing_minor: minor,
    lines: z.array(
      z.object({
        at: instant,
        category: z.enum(statementCategories),
        type: z.enum(vocabulary.transactionTypes),
        order_id: z.string().nullable(),
        order_reference: z.string().nullable(),
        stripe_object_id: z.string().nullable(),
        /** Why a person made this line. */
        reason: z.string().nullable(),
        amount_minor: minor,
        balance_minor: minor,
      }),
    ),
  })
  .meta({ id: "Statement" });

const read = { method: "get", access: "payouts:read", params: partyParams } as const;
const write = { method: "post", access: "payouts:write" } as const;
const spanOrInstant = z.union([span, instant], { error: "must be a year, quarter, month or day, or an ISO 8601 time" });
const statementQuery = z
  .strictObject({
    currency,
    local_times: yesOrNo.optional(),
    ...periodFields,
    from: spanOrInstant.optional(),
    until: spanOrInstant.optional(),
  })
  .check(onePeriod);

export const runPayouts = {
  ...write,
  name: "runPayouts",
  path: "/v1/payout-runs",
  summary: "Transfer what is released to every seller, or to one. A dry run only says what it would do.",
  body: z.strictObject({ seller: externalId.optional(), dry_run: z.boolean().default(false) }),
  response: z.object({ dry_run: z.boolean(), results: z.array(PayoutResult) }),
} satisfies Endpoint;

export const releaseOrder = {
  ...write,
  name: "releaseOrder",
  path: "/v1/orders/{id}/release",
  summary: "End the hold on a paid order's shares, or on one seller's",
  params: orderParams,
  body: z.strictObject({ seller: externalId.optional() }),
  response: z.object({ released: z.int() }),
} satisfies Endpoint;

export const pausePayouts = {
  ...write,
  name: "pausePayouts",
  path: "/v1/sellers/{external_id}/pause",
  summary: "Pause or resume a seller's payouts",
  params: partyParams,
  body: z.strictObject({ paused: z.boolean(), reason }),
  response: Seller,
} satisfies Endpoint;

export const loadSellerBalance = {
  ...write,
  name: "loadSellerBalance",
  path: "/v1/sellers/{external_id}/opening-balances",
  summary:
    "Load what a seller was owed before the move, or with a negative amount what they owed. Once for each currency.",
  params: partyParams,
  body: z.strictObject({ currency, amount_minor: signedMinor }),
  response: z.object({ data: z.array(SellerBalance) }),
} satisfies Endpoint;

const changeBalance = {
  ...write,
  params: partyParams,
  status: 201,
  response: z.object({ data: z.array(SellerBalance) }),
} as const;

export const adjustSellerBalance = {
  ...changeBalance,
  name: "adjustSellerBalance",
  path: "/v1/sellers/{external_id}/adjustments",
  summary: "Add to what a seller is owed, or with a negative amount take from it. The seller sees the reason.",
  body: z.strictObject({
    currency,
    amount_minor: signedMinor,
    /** The other side of the entry. */
    account: z.enum(["adjustments", "opening_balance"]).default("adjustments"),
    reason,
  }),
} satisfies Endpoint;

export const recordOutsidePayout = {
  ...changeBalance,
  name: "recordOutsidePayout",
  path: "/v1/sellers/{external_id}/outside-payouts",
  summary: "Record that a seller was paid from your bank, so that Stripe does not pay it too",
  body: z.strictObject({ currency, amount_minor: positiveMinor, order_id: orderParams.shape.id.optional(), reason }),
} satisfies Endpoint;

export const writeOffSellerDebt = {
  ...changeBalance,
  name: "writeOffSellerDebt",
  path: "/v1/sellers/{external_id}/write-offs",
  summary: "Stop collecting a seller's debt in one currency: all of it, or this much",
  body: z.strictObject({ currency, amount_minor: positiveMinor.optional(), reason }),
} satisfies Endpoint;

export const listTransfers = {
  ...read,
  name: "listTransfers",
  path: "/v1/sellers/{external_id}/transfers",
  summary: "List what has moved between the platform and a seller, newest first",
  query: listQuery({
    state: z.enum(vocabulary.transferStates).optional(),
  }),
  response: page(Transfer),
} satisfies Endpoint;

export const listBankPayouts = {
  ...read,
  name: "listBankPayouts",
  path: "/v1/sellers/{external_id}/bank-payouts",
  summary: "List Stripe's payouts to a seller's bank, newest first",
  query: listQuery({}),
  response: page(BankPayout),
} satisfies Endpoint;

export const getStatement = {
  ...read,
  name: "getStatement",
  path: "/v1/sellers/{external_id}/statement",
  summary: "Read a seller's statement for a period. `from` and `until` may also be exact times.",
  query: statementQuery,
  response: Statement,
} satisfies Endpoint;

export const getStatementCsv = {
  ...read,
  name: "getStatementCsv",
  path: "/v1/sellers/{external_id}/statement.csv",
  summary: "The same statement for a spreadsheet, in major units",
  query: statementQuery,
  mediaType: "text/csv",
  response: z.string(),
} satisfies Endpoint;
