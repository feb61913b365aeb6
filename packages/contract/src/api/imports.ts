import { z } from "zod";
import * as vocabulary from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { externalId, instant, minor, page, positiveMinor, prefixedId, reason } from "./fields.ts";
import { listQuery, yesOrNo } from "./periods.ts";

const tally = { currency: z.string(), count: z.int(), amount_minor: minor };

export const LeakTotal = z.object({ kind: z.enum(vocabulary.leakKinds), ...tally }).meta({ id: "LeakTotal" });

export const Leak = z
  .object({
    id: z.string(),
    kind: z.enum(vocabulary.leakKinds),
    /** The charge, or the transfer that has none. */
    sale_id: z.string(),
    stripe_ids: z.array(z.string()),
    /** Null if the sale has several sellers. */
    seller: z.string().nullable(),
    currency: z.string(),
    amount_minor: minor,
    /** How much of it has been made the seller's debt. */
    debt_minor: minor,
    occurred_at: instant,
  })
  .meta({ id: "Leak" });

export const Import = z
  .object({
    /** Null for all history. */
    since: instant.nullable(),
    read_through: instant.nullable(),
    /** Whether Stripe is sent nothing but reads. */
    read_only: z.boolean(),
    seller_count: z.int(),
    /** The imported balance transactions. Money that left Stripe's balance is negative. */
    totals: z.array(z.object({ kind: z.enum(vocabulary.importedKinds), ...tally, fee_minor: minor })),
    /** By Stripe's `type`. */
    suspense: z.array(z.object({ type: z.string(), ...tally })),
    leaks: z.array(LeakTotal),
  })
  .meta({ id: "Import" });

export const ImportedSale = z
  .object({
    /** The charge, or the transfer that has none. */
    id: z.string(),
    payment_intent_id: z.string().nullable(),
    stripe_customer_id: z.string().nullable(),
    transfer_group: z.string().nullable(),
    /** The invoice or Checkout Session that states its tax. */
    document_id: z.string().nullable(),
    /** The buyer's. */
    currency: z.string(),
    amount_minor: minor,
    refundable_minor: minor,
    occurred_at: instant,
    /** Its balance transactions, oldest first, in the currency that Stripe settled. */
    transactions: z.array(
      z.object({
        id: z.string(),
        kind: z.enum(vocabulary.importedKinds),
        object_id: z.string(),
        seller: z.string().nullable(),
        currency: z.string(),
        amount_minor: minor,
        fee_minor: minor,
        /** Null if none was stated. */
        tax_minor: minor.nullable(),
        account: z.enum(vocabulary.importedAccounts).nullable(),
        occurred_at: instant,
      }),
    ),
    /** The calls that Moneyspine has made to refund it. One with a `transfer_id` reverses that transfer. */
    refunds: z.array(
      z.object({
        id: z.string(),
        transfer_id: z.string().nullable(),
        state: z.enum(vocabulary.transferStates),
        currency: z.string(),
        amount_minor: minor,
        provider_id: z.string().nullable(),
        failure_message: z.string().nullable(),
      }),
    ),
    leaks: z.array(Leak),
  })
  .meta({ id: "ImportedSale" });

const saleParams = z.object({ id: prefixedId("[a-z]+") });

export const getImport = {
  name: "getImport",
  method: "get",
  access: "books:read",
  path: "/v1/import",
  summary: "Read what has been imported of the Stripe account's history",
  response: Import,
} satisfies Endpoint;

export const enableWrites = {
  name: "enableWrites",
  method: "post",
  access: "settings:write",
  path: "/v1/import/enable-writes",
  summary: "Let a database that an import made sell, pay, refund and renew",
  body: z.strictObject({ reason }),
  response: z.object({ read_only: z.boolean() }),
} satisfies Endpoint;

export const listImportedSales = {
  name: "listImportedSales",
  method: "get",
  access: "orders:read",
  path: "/v1/imported-sales",
  summary: "List another integration's charges, newest first",
  query: listQuery({
    stripe_customer_id: prefixedId("cus").optional(),
    payment_intent_id: prefixedId("pi").optional(),
    /** Whether Stripe has refunded any of it. */
    refunded: yesOrNo.optional(),
    disputed: yesOrNo.optional(),
  }),
  response: page(ImportedSale),
} satisfies Endpoint;

export const getImportedSale = {
  name: "getImportedSale",
  method: "get",
  access: "orders:read",
  path: "/v1/imported-sales/{id}",
  summary: "Read another integration's sale, by its charge's id",
  params: saleParams,
  response: ImportedSale,
} satisfies Endpoint;

export const refundImportedSale = {
  name: "refundImportedSale",
  method: "post",
  access: "refunds:write",
  path: "/v1/imported-sales/{id}/refunds",
  summary: "Refund another integration's sale, whole or by amount, and take the sellers' share back",
  params: saleParams,
  body: z.strictObject({ amount_minor: positiveMinor.optional(), reason }),
  status: 201,
  response: ImportedSale,
} satisfies Endpoint;

export const chargeLeak = {
  name: "chargeLeak",
  method: "post",
  access: "payouts:write",
  path: "/v1/leaks/{id}/debt",
  summary: "Make a leak a seller's debt",
  params: z.object({ id: prefixedId("lek") }),
  body: z.strictObject({ seller: externalId.optional(), reason }),
  response: Leak,
} satisfies Endpoint;
