import { sql } from "drizzle-orm";
import { bigint, check, date, index, integer, pgTable, primaryKey, smallint, text } from "drizzle-orm/pg-core";
import { currencyCode, instant, minor } from "./columns.ts";

/**
 * Revenue that is earned day by day over a period. A change adds the opposite of the latest row and then the new one,
 * so what was deferred at any time is the sum over the rows that were booked by then.
 */
export const revenueSchedules = pgTable(
  "revenue_schedules",
  {
    id: bigint("id", { mode: "bigint" }).primaryKey().generatedAlwaysAsIdentity(),
    /** An order and its line, or the Stripe invoice of a credit. */
    sourceId: text("source_id").notNull(),
    position: integer("position").notNull(),
    /** The plan grant or the Stripe Billing subscription whose time it pays for. */
    followsId: text("follows_id"),
    currency: currencyCode("currency").notNull(),
    revenueMinor: minor("revenue_minor").notNull(),
    /** How much of the revenue this period earns, in parts per billion. The rest was earned before the period moved. */
    sharePpb: integer("share_ppb").notNull(),
    startsAt: instant("starts_at").notNull(),
    endsAt: instant("ends_at").notNull(),
    effectiveAt: instant("effective_at").notNull(),
    /** When it counts from in the ledger, which a close can make later. Null until the job has posted it. */
    bookedAt: instant("booked_at"),
  },
  (t) => [
    check("revenue_schedules_share_range", sql`${t.sharePpb} BETWEEN 0 AND 1000000000`),
    index("revenue_schedules_by_source").on(t.sourceId),
    index("revenue_schedules_by_followed").on(t.followsId),
    index("revenue_schedules_by_end").on(t.endsAt),
    index("revenue_schedules_unbooked")
      .on(t.effectiveAt)
      .where(sql`${t.bookedAt} IS NULL`),
  ],
);

/** The rates that an operator has given, one for each day. */
export const exchangeRates = pgTable(
  "exchange_rates",
  {
    currency: currencyCode("currency").notNull(),
    reportingCurrency: currencyCode("reporting_currency").notNull(),
    day: date("day").notNull(),
    /** For major units, as it was written. */
    rate: text("rate").notNull(),
    /** How many more decimals the reporting currency has. */
    exponentShift: smallint("exponent_shift").notNull(),
  },
  (t) => [
    primaryKey({ name: "exchange_rates_pkey", columns: [t.reportingCurrency, t.currency, t.day] }),
    check("exchange_rates_positive", sql`${t.rate}::numeric > 0`),
  ],
);
