import * as vocabulary from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { boolean, check, index, integer, jsonb, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";

/** Stripe's own record of each movement of its balance. */
export const balanceTransactions = pgTable(
  "balance_transactions",
  {
    id: text("id").primaryKey(),
    type: text("type").notNull(),
    /** The charge, refund, dispute, transfer or payout that it belongs to, or else its own id. */
    objectId: text("object_id").notNull(),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    feeMinor: minor("fee_minor").notNull(),
    /** The amount in the object's own currency, which is what meets our record in clearing. */
    objectCurrency: currencyCode("object_currency").notNull(),
    objectAmountMinor: minor("object_amount_minor").notNull(),
    /** Where it was moved from clearing. Null while it is left there to meet a posting of ours. */
    bookedTo: text("booked_to", { enum: vocabulary.bookings }),
    bookings: integer("bookings").notNull().default(0),
    /** What Stripe says now, if that is no longer what was imported. */
    restatedAmountMinor: minor("restated_amount_minor"),
    restatedFeeMinor: minor("restated_fee_minor"),
    payoutId: text("payout_id").references(() => stripePayouts.id),
    occurredAt: instant("occurred_at").notNull(),
  },
  (t) => [
    closedSet("balance_transactions", t.bookedTo, vocabulary.bookings),
    index("balance_transactions_by_object").on(t.objectId),
    index("balance_transactions_by_time").on(t.occurredAt, t.id),
    index("balance_transactions_by_payout")
      .on(t.payoutId)
      .where(sql`${t.payoutId} IS NOT NULL`),
    index("balance_transactions_in_suspense")
      .on(t.id)
      .where(sql`${t.bookedTo} = 'suspense'`),
    index("balance_transactions_restated")
      .on(t.id)
      .where(sql`${t.restatedAmountMinor} IS NOT NULL`),
  ],
);

/** A payout of the platform's Stripe balance to its bank. */
export const stripePayouts = pgTable(
  "stripe_payouts",
  {
    id: text("id").primaryKey(),
    state: text("state", { enum: vocabulary.payoutStates }).notNull(),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    /** Stripe lists the lines of automatic payouts only, and some time after it makes them. */
    linesAwaited: boolean("lines_awaited").notNull(),
    arrivesAt: instant("arrives_at").notNull(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [closedSet("stripe_payouts", t.state, vocabulary.payoutStates)],
);

export const reconciliations = pgTable(
  "reconciliations",
  {
    id: text("id").primaryKey(),
    stage: text("stage", { enum: vocabulary.reconciliationStages }).notNull(),
    /** Stripe's balance transactions are read back to this time. `cursor` is the last one that was. */
    since: instant("since").notNull(),
    cursor: text("cursor"),
    read: integer("read").notNull().default(0),
    imported: integer("imported").notNull().default(0),
    repaired: integer("repaired").notNull().default(0),
    /** The findings, as the API writes them. */
    report: jsonb("report"),
    startedAt: instant("started_at").notNull(),
    finishedAt: instant("finished_at"),
  },
  (t) => [
    closedSet("reconciliations", t.stage, vocabulary.reconciliationStages),
    check("reconciliations_report_when_finished", sql`(${t.stage} = 'finished') = (${t.report} IS NOT NULL)`),
    uniqueIndex("reconciliations_one_unfinished")
      .on(sql`(true)`)
      .where(sql`${t.finishedAt} IS NULL`),
  ],
);
