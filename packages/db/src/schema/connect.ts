import * as vocabulary from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { boolean, check, index, integer, jsonb, pgTable, text, unique, uniqueIndex } from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";
import { orders } from "./orders.ts";
import { sellerId } from "./parties.ts";

/** Stripe's last answer about a seller's account, and before there is one, the call that asks for it. */
export const sellerPayoutAccounts = pgTable(
  "seller_payout_accounts",
  {
    sellerId: sellerId().primaryKey(),
    country: text("country").notNull(),
    request: jsonb("request"),
    attempt: integer("attempt").notNull().default(0),
    attemptedAt: instant("attempted_at"),
    canReceive: boolean("can_receive").notNull().default(false),
    canCharge: boolean("can_charge").notNull().default(false),
    canPayOut: boolean("can_pay_out").notNull().default(false),
    disabledReason: text("disabled_reason"),
    requirementsDue: text("requirements_due").array().notNull().default([]),
    checkedAt: instant("checked_at"),
    pollAt: instant("poll_at"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [index("seller_payout_accounts_due").on(t.pollAt)],
);

/** Where a seller stands on one order. `due_minor` below zero is their debt. */
export const sellerEarnings = pgTable(
  "seller_earnings",
  {
    id: text("id").primaryKey(),
    sellerId: sellerId(),
    /** Null for an opening balance and adjustments. */
    orderId: text("order_id").references(() => orders.id),
    currency: currencyCode("currency").notNull(),
    earnedMinor: minor("earned_minor").notNull(),
    transferredMinor: minor("transferred_minor")
      .notNull()
      .default(sql`0`),
    /** What went to pay a debt on another order, or below zero, what another order paid of this one's. */
    nettedMinor: minor("netted_minor")
      .notNull()
      .default(sql`0`),
    dueMinor: minor("due_minor")
      .notNull()
      .generatedAlwaysAs(sql`earned_minor - transferred_minor - netted_minor`),
    /** Null waits for a call from the shop. */
    releaseAt: instant("release_at"),
    /** Stripe is to transfer a destination charge by itself, so we must not pay it too. */
    awaitsDestinationTransfer: boolean("awaits_forwarding").notNull().default(false),
    /** Its charge or transfers could not be read at the last try, so what is due is not known. */
    unreadable: boolean("unreadable").notNull().default(false),
    /** When the job is to look at it: to find that transfer, or to collect a debt. */
    checkAt: instant("check_at"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    unique("seller_earnings_one_per_order").on(t.orderId, t.sellerId, t.currency).nullsNotDistinct(),
    index("seller_earnings_unsettled")
      .on(t.sellerId, t.currency, t.releaseAt)
      .where(sql`${t.dueMinor} <> 0`),
    index("seller_earnings_to_release")
      .on(t.releaseAt)
      .where(sql`${t.dueMinor} > 0`),
    index("seller_earnings_in_debt")
      .on(t.sellerId)
      .where(sql`${t.dueMinor} < 0`),
    index("seller_earnings_to_check")
      .on(t.checkAt)
      .where(sql`${t.checkAt} IS NOT NULL`),
  ],
);

/** A change that a person made to what a seller is owed. Below zero, they are owed less. */
export const sellerAdjustments = pgTable(
  "seller_adjustments",
  {
    id: text("id").primaryKey(),
    earningId: text("earning_id")
      .notNull()
      .references(() => sellerEarnings.id),
    type: text("type", { enum: vocabulary.sellerAdjustmentTypes }).notNull(),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    reason: text("reason").notNull(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("seller_adjustments", t.type, vocabulary.sellerAdjustmentTypes),
    index("seller_adjustments_by_earning").on(t.earningId),
  ],
);

/** A Stripe account that a seller had before their present one. Reversals of what it was sent still go to it. */
export const sellerFormerAccounts = pgTable(
  "seller_former_accounts",
  {
    stripeAccountId: text("stripe_account_id").primaryKey(),
    sellerId: sellerId(),
    replacedAt: instant("replaced_at").notNull(),
  },
  (t) => [index("seller_former_accounts_by_seller").on(t.sellerId)],
);

/** Money between the platform's balance and a seller's, whether we asked for it or Stripe moved it. */
export const transfers = pgTable(
  "transfers",
  {
    id: text("id").primaryKey(),
    sellerId: sellerId(),
    earningId: text("earning_id")
      .notNull()
      .references(() => sellerEarnings.id),
    type: text("type", { enum: vocabulary.transferTypes }).notNull(),
    state: text("state", { enum: vocabulary.transferStates }).notNull(),
    /** In the order's currency, and as Stripe moves it. */
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    settlementCurrency: currencyCode("moved_currency").notNull(),
    settlementMinor: minor("moved_minor").notNull(),
    sourceChargeId: text("source_charge_id"),
    providerId: text("provider_id").unique(),
    /** The transfer that a reversal takes from, or the fee that a refund returns. */
    parentProviderId: text("parent_provider_id"),
    /** The exact parameters of our call. Its key is this row's id. */
    request: jsonb("request"),
    /** When a call that may have run was first made. Null while Stripe has turned every one away. The default is for a core of the earlier release. */
    attemptedAt: instant("attempted_at").defaultNow(),
    failureMessage: text("failure_message"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("transfers", t.type, vocabulary.transferTypes),
    closedSet("transfers", t.state, vocabulary.transferStates),
    check("transfers_amounts_positive", sql`${t.amountMinor} >= 0 AND ${t.settlementMinor} > 0`),
    check("transfers_named_when_succeeded", sql`(${t.state} = 'succeeded') = (${t.providerId} IS NOT NULL)`),
    uniqueIndex("transfers_one_unanswered")
      .on(t.sellerId)
      .where(sql`${t.state} = 'requested'`),
    index("transfers_by_seller").on(t.sellerId, t.id),
    index("transfers_by_earning").on(t.earningId),
    index("transfers_by_source").on(t.sourceChargeId),
  ],
);

/** A payout from a seller's Stripe balance to their bank. It moves nothing in our books. */
export const sellerBankPayouts = pgTable(
  "seller_bank_payouts",
  {
    id: text("id").primaryKey(),
    sellerId: sellerId(),
    state: text("state", { enum: vocabulary.payoutStates }).notNull(),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    failureCode: text("failure_code"),
    arrivesAt: instant("arrives_at").notNull(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("seller_bank_payouts", t.state, vocabulary.payoutStates),
    index("seller_bank_payouts_by_seller").on(t.sellerId, t.createdAt),
  ],
);
