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
    stripeCustomerId: text("stripe_customer_id").unique(),
    createdAt: instant("created_at").notNull(),
    erasedAt: instant("erased_at"),
  },
  (t) => [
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
    commissionPpm: integer("commission_ppm").notNull(),
    stripeAccountId: text("stripe_account_id").unique(),
    /** Null takes the setting. */
    holdDays: integer("hold_days"),
    releaseOnCall: boolean("release_on_call").notNull().default(false),
    payoutsPaused: boolean("payouts_paused").notNull().default(false),
    /** A list of amounts, as the API writes it. */
    payoutMinimums: jsonb("payout_minimums").notNull().default([]),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [check("sellers_commission_range", sql`${t.commissionPpm} BETWEEN 0 AND 1000000`)],
);

export const customerId = () =>
  text("customer_id")
    .notNull()
    .references(() => customers.id);

export const sellerId = () =>
  text("seller_id")
    .notNull()
    .references(() => sellers.id);
