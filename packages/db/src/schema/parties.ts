import type { BillingDetails, PlacedTaxRate, SellerLegalDetails } from "@moneyspine/contract/api";
import { sql } from "drizzle-orm";
import { boolean, check, index, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";

export const customers = pgTable(
  "customers",
  {
    id: text("id").primaryKey(),
    externalId: text("external_id").notNull().unique(),
    email: text("email"),
    locale: text("locale"),
    billingDetails: jsonb("billing_details").$type<BillingDetails>(),
    stripeCustomerId: text("stripe_customer_id").unique(),
    createdAt: instant("created_at").notNull(),
    erasedAt: instant("erased_at"),
  },
  (t) => [
    index("customers_by_folded_id").on(sql`lower(${t.externalId})`),
    index("customers_by_email")
      .on(sql`lower(${t.email})`)
      .where(sql`${t.email} IS NOT NULL`),
  ],
);

export const sellers = pgTable(
  "sellers",
  {
    id: text("id").primaryKey(),
    externalId: text("external_id").notNull().unique(),
    name: text("name"),
    email: text("email"),
    commissionPpm: integer("commission_ppm").notNull(),
    shippingCommissionPpm: integer("shipping_commission_ppm").notNull().default(0),
    legalDetails: jsonb("legal_details").$type<SellerLegalDetails>(),
    commissionTax: jsonb("commission_tax").$type<PlacedTaxRate>(),
    stripeAccountId: text("stripe_account_id").unique(),
    /** Null takes the setting. */
    holdDays: integer("hold_days"),
    releaseOnCall: boolean("release_on_call").notNull().default(false),
    payoutsPaused: boolean("payouts_paused").notNull().default(false),
    /** A list of amounts, as the API writes it. */
    payoutMinimums: jsonb("payout_minimums").notNull().default([]),
    /** As the API writes it. Null is paid by every run. */
    payoutSchedule: jsonb("payout_schedule"),
    /** When that schedule next pays. */
    nextPayoutAt: instant("next_payout_at"),
    /** Set while a run that was to pay the seller has not got through. */
    payoutRetryAt: instant("payout_retry_at"),
    payoutFailingSince: instant("payout_failing_since"),
    /** A list of amounts too: what the seller pays for each order of their goods, on top of the commission. */
    fixedFees: jsonb("fixed_fees").notNull().default([]),
    /** The import made it, and it goes by its Stripe account's id until the shop gives it one. */
    imported: boolean("imported").notNull().default(false),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    check("sellers_commission_range", sql`${t.commissionPpm} BETWEEN 0 AND 1000000`),
    check("sellers_shipping_commission_range", sql`${t.shippingCommissionPpm} BETWEEN 0 AND 1000000`),
    index("sellers_next_payout")
      .on(t.nextPayoutAt)
      .where(sql`${t.nextPayoutAt} IS NOT NULL`),
    index("sellers_payout_retry")
      .on(t.payoutRetryAt)
      .where(sql`${t.payoutRetryAt} IS NOT NULL`),
  ],
);

export const customerId = () =>
  text("customer_id")
    .notNull()
    .references(() => customers.id);

export const sellerId = () =>
  text("seller_id")
    .notNull()
    .references(() => sellers.id);
