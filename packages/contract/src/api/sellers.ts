import { z } from "zod";
import { Token, tokenRequest } from "./customers.ts";
import type { Endpoint } from "./endpoint.ts";
import {
  Amount,
  country,
  currency,
  email,
  httpUrl,
  instant,
  Link,
  minor,
  page,
  partyParams,
  percent,
  prefixedId,
  priceMinor,
  reason,
  text,
} from "./fields.ts";
import { SellerLegalDetails } from "./legal-details.ts";
import { listQuery } from "./periods.ts";
import { placedTaxRate } from "./tax.ts";

export const PayoutAccount = z
  .object({
    stripe_account_id: z.string().nullable(),
    country: z.string(),
    /** Whether the seller can sell tickets, and whether a plain transfer can reach them, which goods need. */
    ready: z.boolean(),
    can_receive: z.boolean(),
    reachable_by_transfer: z.boolean(),
    can_pay_out: z.boolean(),
    disabled_reason: z.string().nullable(),
    requirements_due: z.array(z.string()),
    checked_at: instant.nullable(),
  })
  .meta({ id: "PayoutAccount" });

export const weekdays = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;

/** Days are the business's own. A month that has no such day pays on its last. */
export const PayoutSchedule = z
  .discriminatedUnion("interval", [
    z.strictObject({ interval: z.enum(["daily", "manual"]) }),
    z.strictObject({ interval: z.literal("weekly"), weekday: z.enum(weekdays) }),
    z.strictObject({ interval: z.literal("monthly"), day: z.int().min(1).max(31) }),
  ])
  .meta({ id: "PayoutSchedule" });

export const Seller = z
  .object({
    id: z.string(),
    external_id: z.string(),
    name: z.string().nullable(),
    email: z.string().nullable(),
    commission_percent: z.string(),
    /** Taken once for each order of their goods, on top of the commission. */
    fixed_fees: z.array(Amount),
    shipping_commission_percent: z.string(),
    legal_details: SellerLegalDetails.nullable(),
    /** The tax on their commission, in place of the one that invoicing would choose. */
    commission_tax: placedTaxRate.nullable(),
    stripe_account_id: z.string().nullable(),
    hold_days: z.int().nullable(),
    release_on_call: z.boolean(),
    payouts_paused: z.boolean(),
    payout_minimums: z.array(Amount),
    /** Null is paid by every payout run. */
    payout_schedule: PayoutSchedule.nullable(),
    next_payout_at: instant.nullable(),
    created_at: instant,
  })
  .meta({ id: "Seller" });

export const SellerBalance = z
  .object({ currency: z.string(), held_minor: minor, released_minor: minor, debt_minor: minor })
  .meta({ id: "SellerBalance" });

const read = { method: "get", access: "sellers:read", params: partyParams } as const;
const write = { method: "post", access: "sellers:write", params: partyParams } as const;

const amountsByCurrency = z.array(z.strictObject({ currency, amount_minor: priceMinor })).max(200);

export const saveSeller = {
  ...write,
  name: "saveSeller",
  method: "put",
  path: "/v1/sellers/{external_id}",
  summary: "Create or update a seller under the shop's own id. `stripe_account_id` adopts an account.",
  body: z.strictObject({
    commission_percent: percent,
    shipping_commission_percent: percent.optional(),
    legal_details: SellerLegalDetails.nullable().optional(),
    commission_tax: placedTaxRate.nullable().optional(),
    name: text(200).nullable().optional(),
    email: email.nullable().optional(),
    payout_schedule: PayoutSchedule.nullable().optional(),
    stripe_account_id: prefixedId("acct").optional(),
    hold_days: z.int().min(0).max(365).nullable().optional(),
    release_on_call: z.boolean().optional(),
    payout_minimums: amountsByCurrency.optional(),
    fixed_fees: amountsByCurrency
      .refine((fees) => new Set(fees.map((fee) => fee.currency)).size === fees.length, "must name each currency once")
      .optional(),
  }),
  response: Seller,
} satisfies Endpoint;

export const getSeller = {
  ...read,
  name: "getSeller",
  path: "/v1/sellers/{external_id}",
  summary: "Read a seller, with their account as Stripe last described it and what they are owed",
  response: z.object({ ...Seller.shape, payout_account: PayoutAccount.nullable(), balances: z.array(SellerBalance) }),
} satisfies Endpoint;

/** `ready` is a seller whose connected account can receive transfers, and who is not paused. */
export const sellerStates = ["ready", "not_ready", "paused"] as const;

export const listSellers = {
  name: "listSellers",
  method: "get",
  access: "sellers:read",
  path: "/v1/sellers",
  summary: "List sellers, newest first",
  query: listQuery({
    state: z.enum(sellerStates).optional(),
  }),
  response: page(Seller),
} satisfies Endpoint;

export const createPayoutAccount = {
  ...write,
  name: "createPayoutAccount",
  path: "/v1/sellers/{external_id}/payout-account",
  summary:
    "Make the seller's one Express account, or return the one that they have. Give `email`: Accounts v2 needs one, and otherwise gets a stand-in.",
  body: z.strictObject({ country, email: email.optional() }),
  response: PayoutAccount,
} satisfies Endpoint;

export const replacePayoutAccount = {
  ...write,
  name: "replacePayoutAccount",
  path: "/v1/sellers/{external_id}/payout-account/replace",
  summary: "Give the seller another Stripe account: the one named, or none, so that a new one can be made",
  body: z.strictObject({ stripe_account_id: prefixedId("acct").optional(), reason }),
  response: Seller,
} satisfies Endpoint;

export const createSellerToken = {
  ...write,
  name: "createSellerToken",
  path: "/v1/sellers/{external_id}/tokens",
  summary: "Mint a short-lived token with which a browser reads this seller's own balance, statement and payouts",
  body: tokenRequest,
  status: 201,
  response: Token,
} satisfies Endpoint;

export const refreshPayoutAccount = {
  ...write,
  name: "refreshPayoutAccount",
  path: "/v1/sellers/{external_id}/payout-account/refresh",
  summary: "Ask Stripe about the account and its bank payouts now. Call this when the seller returns from onboarding.",
  response: PayoutAccount,
} satisfies Endpoint;

export const createOnboardingLink = {
  ...write,
  name: "createOnboardingLink",
  path: "/v1/sellers/{external_id}/onboarding-links",
  summary: "Make a link to Stripe's onboarding. It works once, so `refresh_url` has to make another.",
  body: z.strictObject({ return_url: httpUrl, refresh_url: httpUrl }),
  status: 201,
  response: Link,
} satisfies Endpoint;

export const createDashboardLink = {
  ...write,
  name: "createDashboardLink",
  path: "/v1/sellers/{external_id}/dashboard-links",
  summary: "Make a link that signs the seller in to their Express Dashboard",
  status: 201,
  response: Link,
} satisfies Endpoint;
