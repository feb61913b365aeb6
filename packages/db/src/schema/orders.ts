import * as vocabulary from "@moneyspine/contract";
import type { Address, WrittenTaxAmount } from "@moneyspine/contract/api";
import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
} from "drizzle-orm/pg-core";
import { products, productVersions } from "./catalog.ts";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";
import { customerId, customers, sellers } from "./parties.ts";
import { webhookEvents } from "./webhooks.ts";

/** A browser chose the lines, so the limits on what one buyer can take apply. */
export const fromBrowser = () => boolean("from_browser").notNull().default(false);

export const orders = pgTable(
  "orders",
  {
    id: text("id").primaryKey(),
    /** Null for a guest. */
    customerId: text("customer_id").references(() => customers.id),
    idempotencyKey: text("idempotency_key").notNull(),
    requestHash: text("request_hash").notNull(),
    fromBrowser: fromBrowser(),
    state: text("state", { enum: vocabulary.orderStates }).notNull(),
    version: integer("version").notNull().default(1),
    currency: currencyCode("currency").notNull(),
    lineCount: integer("line_count").notNull(),
    /** Includes tax. */
    subtotalMinor: minor("subtotal_minor").notNull(),
    discountMinor: minor("discount_minor").notNull(),
    walletMinor: minor("wallet_minor").notNull(),
    externalMinor: minor("external_minor").notNull(),
    paidMinor: minor("paid_minor")
      .notNull()
      .default(sql`0`),
    refundedMinor: minor("refunded_minor")
      .notNull()
      .default(sql`0`),
    disputedMinor: minor("disputed_minor")
      .notNull()
      .default(sql`0`),
    /** The part of an invoice that Stripe Billing's customer balance covered. Below zero, the card also paid off a balance. */
    offsetMinor: minor("offset_minor")
      .notNull()
      .default(sql`0`),
    provider: text("provider", { enum: vocabulary.providers }).notNull().default("stripe"),
    promotionCode: text("promotion_code"),
    reference: text("reference"),
    metadata: jsonb("metadata").$type<Record<string, string>>().notNull(),
    buyerEmail: text("buyer_email"),
    buyerCountry: text("buyer_country"),
    buyerVatId: text("buyer_vat_id"),
    buyerLocale: text("buyer_locale"),
    buyerName: text("buyer_name"),
    buyerAddress: jsonb("buyer_address").$type<Address>(),
    /** Invoicing was on when it was placed, so it gets invoices and credit notes of ours. */
    invoiced: boolean("invoiced").notNull().default(false),
    consentText: text("consent_text"),
    /** Asks Stripe for an invoice of its own. */
    createInvoice: boolean("create_invoice").notNull(),
    allowDelayedPayment: boolean("allow_delayed_payment").notNull(),
    expiresAt: instant("expires_at").notNull(),
    paidAt: instant("paid_at"),
    createdAt: instant("created_at").notNull(),
    updatedAt: instant("updated_at").notNull(),
  },
  (t) => [
    closedSet("orders", t.state, vocabulary.orderStates),
    check("orders_parts_add_up", sql`${t.walletMinor} + ${t.externalMinor} = ${t.subtotalMinor} - ${t.discountMinor}`),
    check("orders_parts_not_negative", sql`${t.walletMinor} >= 0 AND ${t.externalMinor} >= 0`),
    check("orders_discount_within_subtotal", sql`${t.discountMinor} BETWEEN 0 AND ${t.subtotalMinor}`),
    check("orders_refunded_within_paid", sql`${t.refundedMinor} BETWEEN 0 AND ${t.paidMinor}`),
    check(
      "orders_disputed_within_paid",
      sql`${t.disputedMinor} = 0 OR ${t.disputedMinor} BETWEEN 0 AND ${t.paidMinor} - ${t.refundedMinor}`,
    ),
    check("orders_wallet_needs_customer", sql`${t.walletMinor} = 0 OR ${t.customerId} IS NOT NULL`),
    closedSet("orders", t.provider, vocabulary.providers),
    check("orders_paid_at_when_paid", sql`(${t.state} = 'paid') = (${t.paidAt} IS NOT NULL)`),
    check("orders_nothing_paid_until_paid", sql`${t.paidAt} IS NOT NULL OR ${t.paidMinor} = 0`),
    unique("orders_one_per_key").on(t.idempotencyKey, t.customerId).nullsNotDistinct(),
    // A guest's key has to stay taken after the order is attached to a customer.
    uniqueIndex("orders_one_per_guest_key")
      .on(t.idempotencyKey)
      .where(sql`${t.idempotencyKey} LIKE 'guest:%'`),
    index("orders_by_customer").on(t.customerId, t.id),
    index("orders_by_reference")
      .on(t.reference, t.id)
      .where(sql`${t.reference} IS NOT NULL`),
    index("orders_by_folded_reference")
      .on(sql`lower(${t.reference})`)
      .where(sql`${t.reference} IS NOT NULL`),
    index("orders_by_email")
      .on(sql`lower(${t.buyerEmail})`)
      .where(sql`${t.buyerEmail} IS NOT NULL`),
    index("orders_expiring")
      .on(t.expiresAt)
      .where(sql`${t.state} = 'pending'`),
  ],
);

export const orderId = () =>
  text("order_id")
    .notNull()
    .references(() => orders.id);

/** The tax by jurisdiction, where the caller gave exact amounts. */
export const taxAmounts = () => jsonb("tax_amounts").$type<WrittenTaxAmount[]>();

export const orderLines = pgTable(
  "order_lines",
  {
    orderId: orderId(),
    position: integer("position").notNull(),
    kind: text("kind", { enum: vocabulary.orderKinds }).notNull(),
    /** Null for an inline line. */
    productVersionId: text("product_version_id").references(() => productVersions.id),
    /** The catalogue product that had an inline line's SKU, and whose stock it draws on. */
    inlineProductId: text("inline_product_id").references(() => products.id),
    sellerId: text("seller_id").references(() => sellers.id),
    sku: text("sku").notNull(),
    name: text("name").notNull(),
    quantity: integer("quantity").notNull(),
    currency: currencyCode("currency").notNull(),
    unitAmountMinor: minor("unit_amount_minor").notNull(),
    subtotalMinor: minor("subtotal_minor").notNull(),
    discountMinor: minor("discount_minor").notNull(),
    /** The part of the discount that makes the order's total one that its provider can collect. */
    roundingMinor: minor("rounding_minor")
      .notNull()
      .default(sql`0`),
    /** The part of the discount that the seller bears. */
    sellerDiscountMinor: minor("seller_discount_minor")
      .notNull()
      .default(sql`0`),
    taxMinor: minor("tax_minor").notNull(),
    taxAmounts: taxAmounts(),
    taxRatePpm: integer("tax_rate_ppm").notNull(),
    taxCountry: text("tax_country"),
    taxTreatment: text("tax_treatment", { enum: vocabulary.taxTreatments }).notNull(),
    taxInclusive: boolean("tax_inclusive").notNull(),
    taxLiable: text("tax_liable", { enum: vocabulary.taxLiabilities }).notNull(),
    /** The platform's own tax on what it takes from the seller. It is in the tax leg. */
    feeTaxRatePpm: integer("fee_tax_rate_ppm"),
    feeTaxCountry: text("fee_tax_country"),
    /** Set if the fee goes on a commission invoice. */
    feeTaxTreatment: text("fee_tax_treatment", { enum: vocabulary.taxTreatments }),
    taxLegMinor: minor("tax_leg_minor").notNull(),
    sellerLegMinor: minor("seller_leg_minor").notNull(),
    platformLegMinor: minor("platform_leg_minor").notNull(),
    promotionLegMinor: minor("promotion_leg_minor").notNull(),
    /** What the kind fixed when it priced the line, and reads again when it settles. */
    kindTerms: jsonb("kind_terms"),
    serviceStartsAt: instant("service_starts_at"),
    serviceEndsAt: instant("service_ends_at"),
  },
  (t) => [
    primaryKey({ name: "order_lines_pkey", columns: [t.orderId, t.position] }),
    closedSet("order_lines", t.kind, vocabulary.orderKinds),
    closedSet("order_lines", t.taxTreatment, vocabulary.taxTreatments),
    closedSet("order_lines", t.taxLiable, vocabulary.taxLiabilities),
    closedSet("order_lines", t.feeTaxTreatment, vocabulary.taxTreatments),
    check(
      "order_lines_seller_discount_within_discount",
      sql`${t.sellerDiscountMinor} BETWEEN 0 AND ${t.discountMinor}`,
    ),
    index("order_lines_by_seller")
      .on(t.sellerId, t.orderId)
      .where(sql`${t.sellerId} IS NOT NULL`),
    check("order_lines_quantity_positive", sql`${t.quantity} > 0 AND ${t.subtotalMinor} >= 0`),
    check("order_lines_discount_within_subtotal", sql`${t.discountMinor} BETWEEN 0 AND ${t.subtotalMinor}`),
    check(
      "order_lines_rounding_within_discount",
      sql`${t.roundingMinor} = 0 OR ${t.roundingMinor} BETWEEN 0 AND ${t.discountMinor}`,
    ),
    check(
      "order_lines_legs_add_up",
      sql`${t.taxLegMinor} + ${t.sellerLegMinor} + ${t.platformLegMinor} - ${t.promotionLegMinor} = ${t.subtotalMinor} - ${t.discountMinor}`,
    ),
    check(
      "order_lines_legs_not_negative",
      sql`LEAST(${t.taxLegMinor}, ${t.sellerLegMinor}, ${t.platformLegMinor}, ${t.promotionLegMinor}) >= 0`,
    ),
    check(
      "order_lines_tax_leg_follows_liability",
      sql`${t.taxLegMinor} = CASE ${t.taxLiable} WHEN 'platform' THEN ${t.taxMinor} ELSE 0 END OR (${t.feeTaxRatePpm} IS NOT NULL AND (${t.taxLiable} = 'seller' OR ${t.taxLegMinor} > ${t.taxMinor}))`,
    ),
    check(
      "order_lines_ticket_fee_below_price",
      sql`${t.kind} <> 'ticket' OR (${t.promotionLegMinor} = 0 AND (${t.sellerLegMinor} > 0 OR ${t.subtotalMinor} = 0))`,
    ),
    index("order_lines_of_tickets")
      .on(t.productVersionId)
      .where(sql`${t.kind} = 'ticket'`),
    check(
      "order_lines_seller_named",
      sql`${t.sellerId} IS NOT NULL OR (${t.sellerLegMinor} = 0 AND ${t.taxLiable} = 'platform')`,
    ),
    check(
      "order_lines_service_period_whole",
      sql`(${t.serviceStartsAt} IS NULL) = (${t.serviceEndsAt} IS NULL) AND ${t.serviceStartsAt} < ${t.serviceEndsAt}`,
    ),
  ],
);

/** Filled by the trigger that guards an order's state. */
export const orderTransitions = pgTable(
  "order_transitions",
  {
    orderId: orderId(),
    version: integer("version").notNull(),
    state: text("state", { enum: vocabulary.orderStates }).notNull(),
    enteredAt: instant("entered_at").notNull(),
  },
  (t) => [
    primaryKey({ name: "order_transitions_pkey", columns: [t.orderId, t.version] }),
    closedSet("order_transitions", t.state, vocabulary.orderStates),
  ],
);

export const checkouts = pgTable(
  "checkouts",
  {
    id: text("id").primaryKey(),
    customerId: customerId(),
    state: text("state", { enum: vocabulary.checkoutStates }).notNull(),
    fromBrowser: fromBrowser(),
    /** What was chosen, and the quote that was shown for it, each as the API writes it. */
    selection: jsonb("selection").notNull(),
    quote: jsonb("quote").notNull(),
    orderId: text("order_id")
      .unique()
      .references(() => orders.id),
    expiresAt: instant("expires_at").notNull(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("checkouts", t.state, vocabulary.checkoutStates),
    check("checkouts_order_when_confirmed", sql`(${t.state} = 'confirmed') = (${t.orderId} IS NOT NULL)`),
    uniqueIndex("checkouts_one_open")
      .on(t.customerId)
      .where(sql`${t.state} = 'open'`),
  ],
);

export const consents = pgTable(
  "consents",
  {
    id: text("id").primaryKey(),
    orderId: orderId(),
    text: text("text").notNull(),
    acceptedAt: instant("accepted_at").notNull(),
  },
  (t) => [unique("consents_one_per_order").on(t.orderId)],
);

export const fulfilments = pgTable(
  "fulfilments",
  {
    id: text("id").primaryKey(),
    orderId: orderId(),
    purpose: text("purpose", { enum: vocabulary.fulfilmentPurposes }).notNull(),
    eventId: text("event_id")
      .notNull()
      .unique()
      .references(() => webhookEvents.id),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("fulfilments", t.purpose, vocabulary.fulfilmentPurposes),
    unique("fulfilments_one_per_purpose").on(t.orderId, t.purpose),
  ],
);

/** What the shop says became of a delivery. */
export const fulfilmentReports = pgTable(
  "fulfilment_reports",
  {
    id: text("id").primaryKey(),
    orderId: orderId(),
    outcome: text("outcome", { enum: vocabulary.fulfilmentOutcomes }).notNull(),
    reportedAt: instant("reported_at").notNull(),
  },
  (t) => [
    closedSet("fulfilment_reports", t.outcome, vocabulary.fulfilmentOutcomes),
    index("fulfilment_reports_by_order").on(t.orderId),
  ],
);
