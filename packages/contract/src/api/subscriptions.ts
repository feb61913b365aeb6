import { z } from "zod";
import * as vocabulary from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import {
  country,
  currency,
  externalId,
  httpUrl,
  instant,
  Link,
  minor,
  page,
  reason,
  pageQuery,
  prefixedId,
  sku,
  text,
} from "./fields.ts";
import { returnUrls } from "./orders.ts";
import { forCustomer, forOwner } from "./paired.ts";
import { consentText } from "./selection.ts";

const limits = z.record(z.string(), z.number().nullable());

export const Subscription = z
  .object({
    id: z.string(),
    billing: z.enum(vocabulary.billingModes),
    state: z.enum(vocabulary.subscriptionStates),
    plan: z.string(),
    tier: z.string(),
    limits,
    ends_at: instant,
    /** When access stops unless it is paid for. Null if it gives none now. */
    access_until: instant.nullable(),
    cancel_at: instant.nullable(),
    auto_renewal: z.enum(vocabulary.renewalMethods).nullable(),
    stripe_subscription_id: z.string().nullable(),
  })
  .meta({ id: "Subscription" });

export const Entitlement = z
  .object({
    customer: z.string(),
    /** Rises with every change. Keep the highest that you have seen. */
    version: z.int(),
    tier: z.string().nullable(),
    limits,
    ends_at: instant.nullable(),
    access_until: instant.nullable(),
    subscriptions: z.array(Subscription),
  })
  .meta({ id: "Entitlement" });

export const StripePrice = z
  .object({
    id: z.string(),
    stripe_product_id: z.string(),
    currency: z.string(),
    amount_minor: minor.nullable(),
    cadence: z.string().nullable(),
    plan: z.string().nullable(),
  })
  .meta({ id: "StripePrice" });

export const Adoption = z
  .object({
    stripe_subscription_id: z.string(),
    outcome: z.enum(["adopted", "adoptable", "known", "refused"]),
    customer: z.string().nullable(),
    detail: z.string().nullable(),
  })
  .meta({ id: "Adoption" });

export const Provider = z
  .object({ unattended_charging: z.boolean(), capability_passed_at: instant.nullable() })
  .meta({ id: "Provider" });

const price = z.string().regex(/^[\w.-]{1,255}$/, "must be a Stripe price id");
const subscriptionParams = z.object({ id: prefixedId("sbs") });

export const [getEntitlement, buyerGetEntitlement] = forCustomer(
  "getEntitlement",
  "entitlement",
  "subscriptions:read",
  {
    method: "get",
    summary: "Read what the customer may use now",
    response: Entitlement,
  },
);

export const [refreshEntitlement, buyerRefreshEntitlement] = forCustomer(
  "refreshEntitlement",
  "entitlement/refresh",
  "subscriptions:write",
  {
    method: "post",
    summary: "Ask Stripe about the customer's subscriptions and saved card now. Call this from the return page.",
    response: Entitlement,
  },
);

/** With invoicing on, it chooses the plan's tax rate. It defaults to the customer's billing address, or else to the country of their present rate. */
const taxCountry = country.optional();

export const [subscribe, buyerSubscribe] = forCustomer("subscribe", "stripe-subscriptions", "subscriptions:write", {
  method: "post",
  summary:
    "Get a page on which to subscribe through Stripe Billing. A subscription that exists is changed instead, and `url` is null.",
  body: returnUrls.extend({ price, country: taxCountry }),
  response: z.object({ url: z.string().nullable(), entitlement: Entitlement }),
});

export const [createPortalLink, buyerCreatePortalLink] = forCustomer(
  "createPortalLink",
  "portal-links",
  "subscriptions:write",
  {
    method: "post",
    summary: "Make a link to Stripe's billing portal",
    body: z.strictObject({ return_url: httpUrl }),
    response: Link,
  },
);

export const [saveCard, buyerSaveCard] = forCustomer("saveCard", "card-setups", "subscriptions:write", {
  method: "post",
  summary: "Get a page on which to save a card for renewals",
  body: returnUrls,
  response: Link,
});

export const [changeSubscription, buyerChangeSubscription] = forOwner(
  "changeSubscription",
  "subscriptions/{id}/change",
  "subscriptions:write",
  {
    params: subscriptionParams,
    method: "post",
    summary: "Move a Stripe Billing subscription to another price. The difference is invoiced at once.",
    body: z.strictObject({ price, country: taxCountry }),
    response: Entitlement,
  },
);

export const [cancelSubscription, buyerCancelSubscription] = forOwner(
  "cancelSubscription",
  "subscriptions/{id}/cancel",
  "subscriptions:write",
  {
    params: subscriptionParams,
    method: "post",
    summary: "End a Stripe Billing subscription, or with `never` withdraw a cancellation",
    body: z.strictObject({
      when: z.enum(["period_end", "now", "never"]).default("period_end"),
      reason: reason.optional(),
    }),
    response: Entitlement,
  },
);

export const [setAutoRenewal, buyerSetAutoRenewal] = forOwner(
  "setAutoRenewal",
  "subscriptions/{id}/auto-renewal",
  "subscriptions:write",
  {
    params: subscriptionParams,
    method: "post",
    summary: "Switch renewal of a prepaid subscription on, with the words that the customer agreed to, or off",
    body: z.discriminatedUnion("method", [
      z.strictObject({ method: z.literal("off") }),
      z.strictObject({
        method: z.enum(vocabulary.renewalMethods),
        currency,
        consent_text: consentText,
        country: country.optional(),
      }),
    ]),
    response: Entitlement,
  },
);

export const adoptSubscriptions = {
  name: "adoptSubscriptions",
  method: "post",
  path: "/v1/subscription-adoptions",
  summary: "Take over the account's subscriptions whose customers are linked by `stripe_customer_id`",
  access: "subscriptions:write",
  body: z.strictObject({ dry_run: z.boolean().default(false) }),
  response: z.object({ data: z.array(Adoption) }),
} satisfies Endpoint;

export const mapStripePrice = {
  name: "mapStripePrice",
  method: "put",
  path: "/v1/stripe-prices/{id}",
  summary: "Say which plan a Stripe price buys. Events that waited for this run again.",
  access: "catalog:write",
  params: z.object({ id: price }),
  body: z.strictObject({ plan: sku }),
  response: StripePrice,
} satisfies Endpoint;

export const listStripePrices = {
  name: "listStripePrices",
  method: "get",
  path: "/v1/stripe-prices",
  summary: "List the Stripe prices that are known",
  access: "catalog:read",
  query: z.strictObject(pageQuery),
  response: page(StripePrice),
} satisfies Endpoint;

export const markStripeProduct = {
  name: "markStripeProduct",
  method: "put",
  path: "/v1/stripe-products/{id}",
  summary: "Mark a Stripe product as grandfathered, so that its unlisted prices get the tier that their amount covers",
  access: "catalog:write",
  params: z.object({ id: prefixedId("prod") }),
  body: z.strictObject({ grandfathered: z.boolean() }),
  response: z.object({ grandfathered: z.boolean() }),
} satisfies Endpoint;

const provider = { path: "/v1/providers/stripe", access: "settings:write", response: Provider } as const;

export const getProvider = {
  ...provider,
  name: "getProvider",
  method: "get",
  access: "settings:read",
  summary: "Read whether saved cards may be charged",
} satisfies Endpoint;

export const configureProvider = {
  ...provider,
  name: "configureProvider",
  method: "put",
  summary: "Switch charging of saved cards on or off. The other settings are sealed, and never returned.",
  body: z.strictObject({
    unattended_charging: z.boolean(),
    return_url: httpUrl,
    charge_description: text(200).optional(),
  }),
} satisfies Endpoint;

export const testProvider = {
  ...provider,
  name: "testProvider",
  method: "post",
  path: "/v1/providers/stripe/capability-tests",
  summary: "Charge a customer's saved card the least amount, unattended, and refund it. Use a customer of your own.",
  body: z.strictObject({ customer: externalId }),
} satisfies Endpoint;
