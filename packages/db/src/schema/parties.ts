import { sql } from "drizzle-orm";
import { check, integer, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";

export const customers = pgTable("customers", {
  id: text("id").primaryKey(),
  externalId: text("external_id").notNull().unique(),
  email: text("email"),
  locale: text("locale"),
  stripeCustomerId: text("stripe_customer_id").unique(),
  createdAt: instant("created_at").notNull(),
});

export const sellers = pgTable(
  "sellers",
  {
    id: text("id").primaryKey(),
    externalId: text("external_id").notNull().unique(),
    commissionPpm: integer("commission_ppm").notNull(),
    stripeAccountId: text("stripe_account_id").unique(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [check("sellers_commission_range", sql`${t.commissionPpm} BETWEEN 0 AND 1000000`)],
);

export const customerId = () =>
  text("customer_id")
    .notNull()
    .references(() => customers.id);
