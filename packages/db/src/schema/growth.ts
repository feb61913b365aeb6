import * as vocabulary from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { boolean, check, index, integer, jsonb, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { productVersions } from "./catalog.ts";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";
import { fromBrowser, orderId, orders } from "./orders.ts";
import { customerId, customers, sellers } from "./parties.ts";

export const promotions = pgTable(
  "promotions",
  {
    id: text("id").primaryKey(),
    externalId: text("external_id").notNull().unique(),
    basisPoints: integer("basis_points"),
    /** In place of a percentage: a list of amounts, as the API writes it. */
    amounts: jsonb("amounts"),
    /** Null takes every line that can be discounted. */
    skus: text("skus").array(),
    /** The seller who bears the discount. Null is the platform. */
    sellerId: text("seller_id").references(() => sellers.id),
    active: boolean("active").notNull(),
    startsAt: instant("starts_at"),
    endsAt: instant("ends_at"),
    maxUses: integer("max_uses"),
    maxUsesPerCustomer: integer("max_uses_per_customer"),
    newCustomersOnly: boolean("new_customers_only").notNull(),
  },
  (t) => [
    check(
      "promotions_one_form",
      sql`(${t.basisPoints} IS NULL) <> (${t.amounts} IS NULL) AND ${t.basisPoints} BETWEEN 1 AND 10000`,
    ),
  ],
);

const promotionId = () =>
  text("promotion_id")
    .notNull()
    .references(() => promotions.id);

export const promotionCodes = pgTable(
  "promotion_codes",
  {
    code: text("code").primaryKey(),
    promotionId: promotionId(),
    active: boolean("active").notNull(),
    maxUses: integer("max_uses"),
  },
  (t) => [index("promotion_codes_by_promotion").on(t.promotionId)],
);

/** One for each order that is open or paid. Closing an order deletes its row, which gives the use back. */
export const promotionUses = pgTable(
  "promotion_uses",
  {
    orderId: orderId().primaryKey(),
    promotionId: promotionId(),
    code: text("code")
      .notNull()
      .references(() => promotionCodes.code),
    customerId: text("customer_id").references(() => customers.id),
  },
  (t) => [
    index("promotion_uses_by_promotion").on(t.promotionId, t.code),
    index("promotion_uses_by_customer").on(t.customerId),
  ],
);

export const carts = pgTable(
  "carts",
  {
    id: text("id").primaryKey(),
    customerId: customerId(),
    state: text("state", { enum: vocabulary.cartStates }).notNull(),
    fromBrowser: fromBrowser(),
    /** The choices, as the API writes them. */
    selection: jsonb("selection").notNull(),
    currency: currencyCode("currency").notNull(),
    seenTotalMinor: minor("seen_total_minor").notNull(),
    /** The words by which the customer let it buy itself, if they did. */
    consentText: text("consent_text"),
    lastRefusal: text("last_refusal"),
    orderId: text("order_id")
      .unique()
      .references(() => orders.id),
    checkAt: instant("check_at").notNull(),
    expiresAt: instant("expires_at").notNull(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("carts", t.state, vocabulary.cartStates),
    check("carts_order_when_purchased", sql`(${t.state} = 'purchased') = (${t.orderId} IS NOT NULL)`),
    uniqueIndex("carts_one_open")
      .on(t.customerId)
      .where(sql`${t.state} = 'open'`),
    index("carts_by_customer").on(t.customerId, t.id),
    index("carts_due")
      .on(t.checkAt)
      .where(sql`${t.state} = 'open'`),
  ],
);

export const codeBatches = pgTable("code_batches", {
  id: text("id").primaryKey(),
  name: text("name").notNull(),
  creditExpiresInDays: integer("credit_expires_in_days"),
  expiresAt: instant("expires_at"),
  createdAt: instant("created_at").notNull(),
});

/** A gift that somebody paid for, or one code of an operator's batch. It gives a plan's term, or else credit. */
export const codes = pgTable(
  "codes",
  {
    id: text("id").primaryKey(),
    /** Null for a gift whose code has not been asked for yet. */
    secretHash: text("secret_hash").unique(),
    batchId: text("batch_id").references(() => codeBatches.id),
    orderId: text("order_id")
      .unique()
      .references(() => orders.id),
    planVersionId: text("plan_version_id").references(() => productVersions.id),
    currency: currencyCode("currency"),
    /** The credit that it gives. For a gift it is also what `gifts_payable` holds until it is claimed. */
    amountMinor: minor("amount_minor").notNull(),
    state: text("state", { enum: vocabulary.codeStates }).notNull(),
    claimedBy: text("claimed_by").references(() => customers.id),
    claimedAt: instant("claimed_at"),
  },
  (t) => [
    closedSet("codes", t.state, vocabulary.codeStates),
    check("codes_one_origin", sql`(${t.batchId} IS NULL) <> (${t.orderId} IS NULL)`),
    check("codes_claimant_when_claimed", sql`(${t.state} = 'claimed') = (${t.claimedBy} IS NOT NULL)`),
    index("codes_by_batch").on(t.batchId),
  ],
);

/** A customer's wrong guesses in their current hour. */
export const codeGuesses = pgTable("code_guesses", {
  customerId: customerId().primaryKey(),
  misses: integer("misses").notNull(),
  since: instant("since").notNull(),
});

export const referralRewards = pgTable("referral_rewards", {
  currency: currencyCode("currency").primaryKey(),
  inviterMinor: minor("inviter_minor").notNull(),
  inviteeMinor: minor("invitee_minor").notNull(),
  expiresInDays: integer("expires_in_days"),
  maxPerInviter: integer("max_per_inviter"),
});

export const referralCodes = pgTable("referral_codes", {
  customerId: customerId().primaryKey(),
  code: text("code").notNull().unique(),
});

export const referrals = pgTable(
  "referrals",
  {
    id: text("id").primaryKey(),
    inviteeId: text("invitee_id")
      .notNull()
      .unique()
      .references(() => customers.id),
    inviterId: text("inviter_id")
      .notNull()
      .references(() => customers.id),
    /** The invitee's first order that was paid with outside money, and what each side got for it. */
    orderId: text("order_id")
      .unique()
      .references(() => orders.id),
    inviterMinor: minor("inviter_minor")
      .notNull()
      .default(sql`0`),
    inviteeMinor: minor("invitee_minor")
      .notNull()
      .default(sql`0`),
    expiresAt: instant("expires_at"),
    /** What could be taken back of each. Null while the rewards stand. */
    inviterTakenMinor: minor("inviter_taken_minor"),
    inviteeTakenMinor: minor("invitee_taken_minor"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    check("referrals_not_oneself", sql`${t.inviteeId} <> ${t.inviterId}`),
    index("referrals_by_inviter").on(t.inviterId),
  ],
);
