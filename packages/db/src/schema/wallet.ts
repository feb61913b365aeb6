import * as vocabulary from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { check, index, pgTable, primaryKey, text, unique } from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";
import { orderId } from "./orders.ts";
import { customerId } from "./parties.ts";

/** Credit that came at one time on one set of terms. A wallet's credits add up to its ledger balance. */
export const walletCredits = pgTable(
  "wallet_credits",
  {
    id: text("id").primaryKey(),
    customerId: customerId(),
    currency: currencyCode("currency").notNull(),
    origin: text("origin", { enum: vocabulary.creditOrigins }).notNull(),
    /** The order, refund or adjustment that first brought it. */
    sourceId: text("source_id").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    remainingMinor: minor("remaining_minor").notNull(),
    /** What ran out unspent. A chargeback of its order takes this before anything that the customer still has. */
    expiredMinor: minor("expired_minor")
      .notNull()
      .default(sql`0`),
    expiresAt: instant("expires_at"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("wallet_credits", t.origin, vocabulary.creditOrigins),
    check(
      "wallet_credits_never_overdrawn",
      sql`${t.amountMinor} > 0 AND ${t.remainingMinor} BETWEEN 0 AND ${t.amountMinor}`,
    ),
    index("wallet_credits_left")
      .on(t.customerId, t.currency)
      .where(sql`${t.remainingMinor} > 0`),
    index("wallet_credits_expiring")
      .on(t.expiresAt)
      .where(sql`${t.remainingMinor} > 0 AND ${t.expiresAt} IS NOT NULL`),
    index("wallet_credits_by_source").on(t.sourceId),
  ],
);

/** What an order holds of a credit, or has spent. A refund reads it to give back credit on the same terms. */
export const walletDraws = pgTable(
  "wallet_draws",
  {
    orderId: orderId(),
    creditId: text("credit_id")
      .notNull()
      .references(() => walletCredits.id),
    amountMinor: minor("amount_minor").notNull(),
    /** Null while it is a hold. */
    spentAt: instant("spent_at"),
  },
  (t) => [
    primaryKey({ name: "wallet_draws_pkey", columns: [t.orderId, t.creditId] }),
    check("wallet_draws_amount_positive", sql`${t.amountMinor} > 0`),
    index("wallet_draws_held")
      .on(t.creditId)
      .where(sql`${t.spentAt} IS NULL`),
  ],
);

export const walletAdjustments = pgTable(
  "wallet_adjustments",
  {
    id: text("id").primaryKey(),
    customerId: customerId(),
    idempotencyKey: text("idempotency_key").notNull(),
    requestHash: text("request_hash").notNull(),
    currency: currencyCode("currency").notNull(),
    /** Positive gives credit and negative takes it. */
    amountMinor: minor("amount_minor").notNull(),
    actor: text("actor").notNull(),
    reason: text("reason").notNull(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    unique("wallet_adjustments_one_per_key").on(t.customerId, t.idempotencyKey),
    check("wallet_adjustments_not_zero", sql`${t.amountMinor} <> 0`),
  ],
);

export const topUpLimits = pgTable(
  "top_up_limits",
  {
    currency: currencyCode("currency").primaryKey(),
    minimumMinor: minor("minimum_minor").notNull(),
    maximumMinor: minor("maximum_minor").notNull(),
    dailyMinor: minor("daily_minor").notNull(),
  },
  (t) => [
    check(
      "top_up_limits_ordered",
      sql`${t.minimumMinor} > 0 AND ${t.maximumMinor} BETWEEN ${t.minimumMinor} AND ${t.dailyMinor}`,
    ),
  ],
);
