import * as vocabulary from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { bigint, boolean, check, index, integer, jsonb, pgTable, smallint, text, unique } from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";
import { sellers } from "./parties.ts";

/** Its one row says that the Stripe account's history is being imported, and followed from then on. */
export const stripeImport = pgTable(
  "stripe_import",
  {
    onlyRow: boolean("only_row").primaryKey().default(true),
    since: instant("since").notNull(),
    /** The `since` for which the opening balance was last booked. */
    openedSince: instant("opened_since"),
    /** The time of the newest balance transaction that has been seen. */
    readThrough: instant("read_through"),
    /** The tax of the charges up to this `position` has been looked for. */
    taxesThrough: bigint("taxes_through", { mode: "bigint" })
      .notNull()
      .default(sql`0`),
    /** A difference from Stripe's balance for which all of the history has been read again already. */
    knownDifference: text("known_difference"),
    startedAt: instant("started_at").notNull(),
  },
  (t) => [check("stripe_import_one_row", sql`${t.onlyRow}`)],
);

/** A stretch of one of Stripe's lists that is still to be read. Its row goes with its last page. */
export const importRanges = pgTable(
  "import_ranges",
  {
    id: integer("id").primaryKey().generatedAlwaysAsIdentity(),
    list: text("list", { enum: vocabulary.importedLists }).notNull(),
    startsAt: instant("starts_at").notNull(),
    /** Null reads up to the newest. */
    endsAt: instant("ends_at"),
    cursor: text("cursor"),
    read: integer("read").notNull().default(0),
  },
  (t) => [closedSet("import_ranges", t.list, vocabulary.importedLists)],
);

/** A balance transaction as the import read it, with what ties it to a sale, and how it is booked. */
export const importedTransactions = pgTable(
  "imported_transactions",
  {
    id: text("id").primaryKey(),
    type: text("type").notNull(),
    kind: text("kind", { enum: vocabulary.importedKinds }).notNull(),
    objectId: text("object_id").notNull(),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    feeMinor: minor("fee_minor").notNull(),
    objectCurrency: currencyCode("object_currency").notNull(),
    objectAmountMinor: minor("object_amount_minor").notNull(),
    occurredAt: instant("occurred_at").notNull(),
    /** Stripe's own order among those of one second. */
    position: bigint("position", { mode: "bigint" }).notNull(),
    /** Its charge, or for a transfer that has none, that transfer. Null for what is no part of a sale. */
    saleId: text("sale_id"),
    /** A charge's group, or that of a transfer which names no charge. */
    transferGroup: text("transfer_group"),
    /** How many charges were found in a transfer's group, up to two. */
    groupCharges: smallint("group_charges").notNull().default(0),
    stripeAccountId: text("stripe_account_id"),
    paymentIntentId: text("payment_intent_id"),
    stripeCustomerId: text("stripe_customer_id"),
    /** The refund that a reversal was made for. */
    refundId: text("refund_id"),
    disputeState: text("dispute_state", { enum: vocabulary.disputeStates }),
    /** Stripe transferred this charge by itself, so all of it was one seller's sale. */
    isDestinationCharge: boolean("is_destination_charge").notNull().default(false),
    /** The row of `imported_refunds` that asked for it. */
    askedBy: text("asked_by"),
    /** It is Moneyspine's own, so the import leaves it alone. */
    skipped: boolean("skipped").notNull().default(false),
    state: text("state", { enum: vocabulary.importedStates }).notNull().default("read"),
    account: text("account", { enum: vocabulary.importedAccounts }),
    /** The part of the amount that is booked as tax. Null if nobody stated any. */
    taxMinor: minor("tax_minor"),
    sellerId: text("seller_id"),
    corrections: integer("corrections").notNull().default(0),
  },
  (t) => [
    closedSet("imported_transactions", t.kind, vocabulary.importedKinds),
    closedSet("imported_transactions", t.disputeState, vocabulary.disputeStates),
    closedSet("imported_transactions", t.state, vocabulary.importedStates),
    closedSet("imported_transactions", t.account, vocabulary.importedAccounts),
    index("imported_transactions_by_sale")
      .on(t.saleId)
      .where(sql`${t.saleId} IS NOT NULL`),
    index("imported_transactions_to_book")
      .on(t.occurredAt, t.position)
      .where(sql`${t.state} <> 'booked'`),
    index("imported_transactions_charges")
      .on(t.occurredAt, t.id)
      .where(sql`${t.kind} = 'charge'`),
    index("imported_transactions_by_group")
      .on(t.transferGroup, t.kind)
      .where(sql`${t.transferGroup} IS NOT NULL`),
    index("imported_transactions_by_payment_intent")
      .on(t.paymentIntentId)
      .where(sql`${t.paymentIntentId} IS NOT NULL`),
    index("imported_transactions_by_customer")
      .on(t.stripeCustomerId)
      .where(sql`${t.stripeCustomerId} IS NOT NULL`),
    index("imported_transactions_open_disputes")
      .on(t.objectId)
      .where(sql`${t.disputeState} = 'open'`),
  ],
);

/** What an invoice or a Checkout Session says of a payment's tax, in the buyer's currency. */
export const importedDocuments = pgTable(
  "imported_documents",
  {
    paymentIntentId: text("payment_intent_id").primaryKey(),
    id: text("id").notNull(),
    stripeSubscriptionId: text("stripe_subscription_id"),
    totalMinor: minor("total_minor").notNull(),
    /** Null if it states none. */
    taxMinor: minor("tax_minor"),
    taxRatePpm: integer("tax_rate_ppm").notNull(),
    taxCountry: text("tax_country"),
    taxTreatment: text("tax_treatment", { enum: vocabulary.taxTreatments }).notNull(),
  },
  (t) => [
    closedSet("imported_documents", t.taxTreatment, vocabulary.taxTreatments),
    index("imported_documents_by_id").on(t.id),
  ],
);

/** What one ledger transaction of the import added to the tax report. What went back is negative. */
export const importedSupplies = pgTable("imported_supplies", {
  transactionId: bigint("transaction_id", { mode: "bigint" }).primaryKey(),
  paymentIntentId: text("payment_intent_id"),
  currency: currencyCode("currency").notNull(),
  netMinor: minor("net_minor").notNull(),
  taxMinor: minor("tax_minor").notNull(),
  /** What was sold with no tax stated. */
  unknownMinor: minor("unknown_minor").notNull(),
  soldAt: instant("sold_at").notNull(),
});

/** Money that the platform lost on an imported sale. Its row goes when Stripe's records no longer show that. */
export const leaks = pgTable(
  "leaks",
  {
    id: text("id").primaryKey(),
    kind: text("kind", { enum: vocabulary.leakKinds }).notNull(),
    saleId: text("sale_id").notNull(),
    stripeIds: jsonb("stripe_ids").$type<string[]>().notNull(),
    /** Null if the sale has several, and Stripe's records do not say whose it is. */
    sellerId: text("seller_id").references(() => sellers.id),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    /** How much of it an operator has made a debt, and whose. */
    debtMinor: minor("debt_minor")
      .notNull()
      .default(sql`0`),
    debtorId: text("debtor_id").references(() => sellers.id),
    chargedAt: instant("charged_at"),
    occurredAt: instant("occurred_at").notNull(),
  },
  (t) => [
    closedSet("leaks", t.kind, vocabulary.leakKinds),
    check("leaks_debt_within_amount", sql`${t.amountMinor} > 0 AND ${t.debtMinor} BETWEEN 0 AND ${t.amountMinor}`),
    index("leaks_by_sale").on(t.saleId),
    index("leaks_by_time").on(t.occurredAt, t.id),
  ],
);

/** A call that refunds an imported sale, or that reverses one of its transfers once that refund is made. */
export const importedRefunds = pgTable(
  "imported_refunds",
  {
    id: text("id").primaryKey(),
    saleId: text("sale_id").notNull(),
    idempotencyKey: text("idempotency_key").notNull(),
    /** Both are null for the refund itself. */
    transferId: text("transfer_id"),
    sellerId: text("seller_id").references(() => sellers.id),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    state: text("state", { enum: vocabulary.transferStates }).notNull(),
    /** When its present key was first used. */
    attemptedAt: instant("attempted_at"),
    providerId: text("provider_id").unique(),
    failureMessage: text("failure_message"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("imported_refunds", t.state, vocabulary.transferStates),
    check("imported_refunds_amount_positive", sql`${t.amountMinor} > 0`),
    unique("imported_refunds_one_per_key").on(t.saleId, t.idempotencyKey, t.transferId).nullsNotDistinct(),
    index("imported_refunds_unfinished")
      .on(t.saleId)
      .where(sql`${t.state} = 'requested'`),
  ],
);
