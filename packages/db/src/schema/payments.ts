import * as vocabulary from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { bigint, boolean, check, index, jsonb, pgTable, text, unique, uniqueIndex } from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";
import { orderId } from "./orders.ts";
import { customers } from "./parties.ts";

/** One attempt to collect an order's money. At Stripe it is a Checkout Session. */
export const paymentAttempts = pgTable(
  "payment_intents",
  {
    id: text("id").primaryKey(),
    orderId: orderId(),
    provider: text("provider", { enum: vocabulary.providers }).notNull(),
    idempotencyKey: text("idempotency_key").notNull(),
    /** The exact parameters of the provider's call, committed before it is made. */
    request: jsonb("request").notNull(),
    offSession: boolean("off_session").notNull().default(false),
    successUrl: text("success_url"),
    cancelUrl: text("cancel_url"),
    state: text("state", { enum: vocabulary.attemptStates }).notNull(),
    providerReference: text("provider_reference"),
    /** Stripe's PaymentIntent, which exists once the buyer has tried to pay. */
    providerPaymentId: text("provider_payment_id"),
    url: text("url"),
    /** Why we are closing it, committed before the provider is asked to. */
    closeReason: text("close_reason", { enum: vocabulary.closeReasons }),
    /** When the job next has to look at it. */
    checkAt: instant("check_at"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("payment_intents", t.provider, vocabulary.providers),
    closedSet("payment_intents", t.state, vocabulary.attemptStates),
    closedSet("payment_intents", t.closeReason, vocabulary.closeReasons),
    check(
      "payment_intents_reference_once_answered",
      sql`${t.providerReference} IS NOT NULL OR ${t.state} IN ('creating', 'refused', 'abandoned')`,
    ),
    unique("payment_intents_one_per_key").on(t.provider, t.idempotencyKey),
    unique("payment_intents_one_per_reference").on(t.provider, t.providerReference),
    unique("payment_intents_one_per_payment").on(t.provider, t.providerPaymentId),
    uniqueIndex("payment_intents_one_payable")
      .on(t.orderId)
      .where(sql`${t.state} IN ('creating', 'open')`),
    index("payment_intents_by_order").on(t.orderId),
    index("payment_intents_due")
      .on(t.checkAt)
      .where(sql`${t.checkAt} IS NOT NULL`),
  ],
);

const attemptId = () =>
  text("intent_id")
    .notNull()
    .references(() => paymentAttempts.id);

export const paymentEvents = pgTable(
  "payment_events",
  {
    id: bigint("id", { mode: "bigint" }).primaryKey().generatedAlwaysAsIdentity(),
    attemptId: attemptId(),
    /** Null when we asked the provider of our own accord. */
    providerEventId: text("provider_event_id"),
    type: text("type", { enum: vocabulary.paymentEventTypes }).notNull(),
    result: text("result", { enum: vocabulary.paymentEventResults }).notNull(),
    recordedAt: instant("recorded_at").notNull(),
  },
  (t) => [
    closedSet("payment_events", t.type, vocabulary.paymentEventTypes),
    closedSet("payment_events", t.result, vocabulary.paymentEventResults),
    unique("payment_events_once").on(t.attemptId, t.providerEventId, t.type).nullsNotDistinct(),
  ],
);

/** Money that arrived, whether or not it settled its order. */
export const payments = pgTable(
  "payments",
  {
    id: text("id").primaryKey(),
    orderId: orderId(),
    /** Null when Stripe Billing collected it, and for a bank transfer's payments after the first. */
    attemptId: text("intent_id")
      .unique()
      .references(() => paymentAttempts.id),
    provider: text("provider", { enum: vocabulary.providers }).notNull(),
    providerChargeId: text("provider_charge_id").notNull(),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    unappliedReason: text("unapplied_reason", { enum: vocabulary.unappliedReasons }),
    /** Due back to the buyer, with no refund on its way. */
    owedMinor: minor("owed_minor")
      .notNull()
      .default(sql`0`),
    /** Returned by Stripe beyond all that was due. It is the debtor's debt, or without one our loss. */
    excessMinor: minor("excess_minor")
      .notNull()
      .default(sql`0`),
    debtorId: text("debtor_id").references(() => customers.id),
    /** What really arrived of a bank transfer, less `amount_minor`. The sum of its corrections, as is the next. */
    correctedMinor: minor("corrected_minor")
      .notNull()
      .default(sql`0`),
    /** The shortfall that the platform has accepted, and bears. */
    waivedMinor: minor("waived_minor")
      .notNull()
      .default(sql`0`),
    /** An operator expects more under its reference. */
    awaitsRest: boolean("awaits_rest").notNull().default(false),
    /** When the job is to give back a payment that settled nothing. */
    resolveAt: instant("resolve_at"),
    receiptUrl: text("receipt_url"),
    invoiceId: text("invoice_id"),
    paidAt: instant("paid_at").notNull(),
  },
  (t) => [
    closedSet("payments", t.provider, vocabulary.providers),
    closedSet("payments", t.unappliedReason, vocabulary.unappliedReasons),
    check("payments_amount_positive", sql`${t.amountMinor} > 0`),
    check(
      "payments_corrected_not_negative",
      sql`${t.amountMinor} + ${t.correctedMinor} >= 0 AND ${t.waivedMinor} >= 0`,
    ),
    unique("payments_one_per_charge").on(t.provider, t.providerChargeId),
    uniqueIndex("payments_one_settles")
      .on(t.orderId)
      .where(sql`${t.unappliedReason} IS NULL`),
    index("payments_by_order").on(t.orderId),
    check("payments_owed_or_in_excess", sql`LEAST(${t.owedMinor}, ${t.excessMinor}) = 0`),
    index("payments_by_time").on(t.paidAt),
    index("payments_owed")
      .on(t.id)
      .where(sql`${t.owedMinor} > 0`),
    index("payments_to_resolve")
      .on(t.resolveAt)
      .where(sql`${t.resolveAt} IS NOT NULL`),
  ],
);

export const paymentId = () =>
  text("payment_id")
    .notNull()
    .references(() => payments.id);

/** One change to what is known to have arrived of a payment, or to how much of its shortfall the platform bears. */
export const paymentCorrections = pgTable(
  "payment_corrections",
  {
    id: text("id").primaryKey(),
    paymentId: paymentId(),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    waivedMinor: minor("waived_minor").notNull(),
    recordedAt: instant("recorded_at").notNull(),
  },
  (t) => [index("payment_corrections_by_payment").on(t.paymentId)],
);

/** An operator's first word on a bank transfer. An approval states what arrived. */
export const manualDecisions = pgTable(
  "manual_decisions",
  {
    attemptId: attemptId().primaryKey(),
    outcome: text("outcome", { enum: vocabulary.manualOutcomes }).notNull(),
    currency: currencyCode("currency"),
    amountMinor: minor("amount_minor"),
    decidedAt: instant("decided_at").notNull(),
  },
  (t) => [
    closedSet("manual_decisions", t.outcome, vocabulary.manualOutcomes),
    check(
      "manual_decisions_amount_when_approved",
      sql`(${t.outcome} = 'approved') = (${t.amountMinor} IS NOT NULL AND ${t.currency} IS NOT NULL)`,
    ),
  ],
);
