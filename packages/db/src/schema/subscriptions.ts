import * as vocabulary from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { bigint, boolean, check, index, integer, jsonb, pgTable, primaryKey, text, unique } from "drizzle-orm/pg-core";
import { products, productVersions } from "./catalog.ts";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";
import { orderId, orders } from "./orders.ts";
import { customerId } from "./parties.ts";

const planVersionId = () =>
  text("plan_version_id")
    .notNull()
    .references(() => productVersions.id);

export const subscriptions = pgTable(
  "subscriptions",
  {
    id: text("id").primaryKey(),
    customerId: customerId(),
    billing: text("billing", { enum: vocabulary.billingModes }).notNull(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("subscriptions", t.billing, vocabulary.billingModes),
    index("subscriptions_by_customer").on(t.customerId),
  ],
);

const subscriptionId = () =>
  text("subscription_id")
    .notNull()
    .references(() => subscriptions.id);

/** Time given to a prepaid subscription. Its dates are not stored: they follow from its grants, taken in order. */
export const planGrants = pgTable(
  "plan_grants",
  {
    id: text("id").primaryKey(),
    subscriptionId: subscriptionId(),
    sequence: integer("sequence").notNull(),
    /** The order or the code that it came from. */
    sourceId: text("source_id").notNull().unique(),
    planVersionId: planVersionId(),
    mode: text("mode", { enum: vocabulary.grantModes }).notNull(),
    seconds: bigint("seconds", { mode: "number" }).notNull(),
    currency: currencyCode("currency"),
    /** What was paid for it, and the price before any discount. */
    worthMinor: minor("worth_minor").notNull(),
    listMinor: minor("list_minor").notNull(),
    /** What refunds and chargebacks have taken of its worth. */
    returnedMinor: minor("returned_minor")
      .notNull()
      .default(sql`0`),
    grantedAt: instant("granted_at").notNull(),
    revokedAt: instant("revoked_at"),
  },
  (t) => [
    closedSet("plan_grants", t.mode, vocabulary.grantModes),
    unique("plan_grants_in_sequence").on(t.subscriptionId, t.sequence),
    check("plan_grants_last", sql`${t.seconds} > 0`),
  ],
);

/** Capacity that lasts as long as the time of one grant does. */
export const addOnGrants = pgTable(
  "add_on_grants",
  {
    orderId: orderId(),
    productVersionId: text("product_version_id")
      .notNull()
      .references(() => productVersions.id),
    planGrantId: text("plan_grant_id")
      .notNull()
      .references(() => planGrants.id),
    /** Less what has been refunded. */
    quantity: integer("quantity").notNull(),
  },
  (t) => [
    primaryKey({ name: "add_on_grants_pkey", columns: [t.orderId, t.productVersionId] }),
    check("add_on_grants_not_negative", sql`${t.quantity} >= 0`),
    index("add_on_grants_by_plan_grant").on(t.planGrantId),
  ],
);

export const trials = pgTable("trials", { customerId: customerId().primaryKey(), orderId: orderId() });

/** What a customer may use, as it was last published. */
export const entitlements = pgTable(
  "entitlements",
  {
    customerId: customerId().primaryKey(),
    version: integer("version").notNull(),
    desired: jsonb("desired").notNull(),
    /** When it next changes by the clock alone. */
    changesAt: instant("changes_at"),
  },
  (t) => [
    index("entitlements_changing")
      .on(t.changesAt)
      .where(sql`${t.changesAt} IS NOT NULL`),
  ],
);

export const renewalConsents = pgTable(
  "renewal_consents",
  {
    id: text("id").primaryKey(),
    subscriptionId: subscriptionId(),
    method: text("method", { enum: vocabulary.renewalMethods }).notNull(),
    text: text("text").notNull(),
    currency: currencyCode("currency").notNull(),
    /** The plan and the add-ons as they were on sale then. A renewal is never on worse terms. */
    planVersionId: planVersionId(),
    addOnVersionIds: text("add_on_version_ids").array().notNull(),
    buyerCountry: text("buyer_country"),
    acceptedAt: instant("accepted_at").notNull(),
  },
  (t) => [closedSet("renewal_consents", t.method, vocabulary.renewalMethods)],
);

export const autoRenewals = pgTable(
  "auto_renewals",
  {
    subscriptionId: subscriptionId().primaryKey(),
    /** Null once it is switched off. */
    consentId: text("consent_id").references(() => renewalConsents.id),
    /** The end date that is being renewed, with its one order and its failures so far. */
    cycleEndsAt: instant("cycle_ends_at"),
    orderId: text("order_id").references(() => orders.id),
    failures: integer("failures").notNull().default(0),
    dueAt: instant("due_at"),
  },
  (t) => [
    index("auto_renewals_due")
      .on(t.dueAt)
      .where(sql`${t.dueAt} IS NOT NULL`),
  ],
);

export const providerSettings = pgTable(
  "provider_settings",
  {
    provider: text("provider", { enum: vocabulary.providers }).primaryKey(),
    sealedSettings: text("sealed_settings"),
    capabilityPassedAt: instant("capability_passed_at"),
    offSessionCharging: boolean("unattended_charging").notNull().default(false),
  },
  (t) => [
    closedSet("provider_settings", t.provider, vocabulary.providers),
    check("provider_settings_tested_first", sql`NOT ${t.offSessionCharging} OR ${t.capabilityPassedAt} IS NOT NULL`),
  ],
);

/** A call that makes a customer's Stripe customer, until it has its answer. */
export const stripeCustomerRequests = pgTable("stripe_customer_requests", {
  customerId: customerId().primaryKey(),
  request: jsonb("request").notNull(),
  attemptedAt: instant("attempted_at").notNull(),
});

export const savedCards = pgTable("saved_cards", {
  customerId: customerId().primaryKey(),
  stripeCustomerId: text("stripe_customer_id").notNull(),
  paymentMethodId: text("payment_method_id").notNull(),
  /** The session that saved it. An older session's late event does not replace it. */
  sessionId: text("session_id").notNull(),
});

/** A Checkout page that starts a subscription or saves a card. It has no order. */
export const billingSessions = pgTable(
  "billing_sessions",
  {
    id: text("id").primaryKey(),
    customerId: customerId(),
    purpose: text("purpose", { enum: vocabulary.billingSessionPurposes }).notNull(),
    request: jsonb("request").notNull(),
    stripeSessionId: text("stripe_session_id").unique(),
    stripeSubscriptionId: text("stripe_subscription_id").unique(),
    /** When the job next asks after it. Null once it has ended. */
    checkAt: instant("check_at"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("billing_sessions", t.purpose, vocabulary.billingSessionPurposes),
    index("billing_sessions_open")
      .on(t.customerId)
      .where(sql`${t.checkAt} IS NOT NULL`),
  ],
);

/** What Stripe Billing last said of a subscription. */
export const stripeSubscriptions = pgTable(
  "stripe_subscriptions",
  {
    subscriptionId: subscriptionId().primaryKey(),
    stripeSubscriptionId: text("stripe_subscription_id").notNull().unique(),
    stripeCustomerId: text("stripe_customer_id").notNull(),
    stripePriceId: text("stripe_price_id").notNull(),
    planVersionId: planVersionId(),
    state: text("state", { enum: vocabulary.subscriptionStates }).notNull(),
    periodEndsAt: instant("period_ends_at").notNull(),
    cancelAt: instant("cancel_at"),
    /** When its oldest open invoice fell due. */
    unpaidSince: instant("unpaid_since"),
    checkAt: instant("check_at"),
  },
  (t) => [
    closedSet("stripe_subscriptions", t.state, vocabulary.subscriptionStates),
    index("stripe_subscriptions_due").on(t.checkAt),
  ],
);

/** Each paid invoice that has been booked. One whose total is below zero has no order, and keeps its tax here. */
export const stripeInvoices = pgTable(
  "stripe_invoices",
  {
    id: text("id").primaryKey(),
    subscriptionId: subscriptionId(),
    orderId: text("order_id")
      .unique()
      .references(() => orders.id),
    /** For an invoice below zero: the order whose invoice of ours its credit note corrects. */
    creditedOrderId: text("credited_order_id").references(() => orders.id),
    currency: currencyCode("currency").notNull(),
    totalMinor: minor("total_minor").notNull(),
    taxMinor: minor("tax_minor").notNull(),
    taxRatePpm: integer("tax_rate_ppm").notNull(),
    taxCountry: text("tax_country"),
    taxTreatment: text("tax_treatment", { enum: vocabulary.taxTreatments }).notNull(),
  },
  (t) => [
    closedSet("stripe_invoices", t.taxTreatment, vocabulary.taxTreatments),
    index("stripe_invoices_by_subscription").on(t.subscriptionId),
    index("stripe_invoices_by_credited_order")
      .on(t.creditedOrderId)
      .where(sql`${t.creditedOrderId} IS NOT NULL`),
  ],
);

const invoiceId = () =>
  text("invoice_id")
    .notNull()
    .references(() => stripeInvoices.id);

/** The part of an invoice below zero that is for the unused time of one earlier order. */
export const invoiceCredits = pgTable(
  "invoice_credits",
  { invoiceId: invoiceId(), orderId: orderId(), amountMinor: minor("amount_minor").notNull() },
  (t) => [
    primaryKey({ name: "invoice_credits_pkey", columns: [t.orderId, t.invoiceId] }),
    check("invoice_credits_amount_positive", sql`${t.amountMinor} > 0`),
  ],
);

/** Such credit, taken off the customer's balance at Stripe because the order's money went back too. */
export const creditWithdrawals = pgTable(
  "credit_withdrawals",
  {
    id: text("id").primaryKey(),
    invoiceId: invoiceId(),
    orderId: orderId(),
    /** Negative gives the credit again. */
    amountMinor: minor("amount_minor").notNull(),
    taxMinor: minor("tax_minor").notNull(),
    /** When its key was first used. Null while no call can have run. */
    attemptedAt: instant("attempted_at"),
    stripeTransactionId: text("stripe_transaction_id").unique(),
    /** Null once Stripe has answered. */
    checkAt: instant("check_at"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    check("credit_withdrawals_not_zero", sql`${t.amountMinor} <> 0`),
    index("credit_withdrawals_by_order").on(t.orderId),
    index("credit_withdrawals_due")
      .on(t.checkAt)
      .where(sql`${t.checkAt} IS NOT NULL`),
  ],
);

export const stripePrices = pgTable("stripe_prices", {
  id: text("id").primaryKey(),
  stripeProductId: text("stripe_product_id").notNull(),
  currency: currencyCode("currency").notNull(),
  /** Null for a price with tiers. */
  amountMinor: minor("amount_minor"),
  /** Such as `1 month`. Null for a price that is paid once. */
  cadence: text("cadence"),
  planId: text("plan_id").references(() => products.id),
});

/** Stripe products whose old prices are not all listed. */
export const grandfatheredProducts = pgTable("grandfathered_products", {
  stripeProductId: text("stripe_product_id").primaryKey(),
});
