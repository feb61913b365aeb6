import * as vocabulary from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  foreignKey,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
} from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor } from "./columns.ts";
import { orderId, orderLines, taxAmounts } from "./orders.ts";
import { paymentId, payments } from "./payments.ts";
import { walletCredits } from "./wallet.ts";

/** One movement of money back to a buyer. Paying a failed refund again is another row, which carries its liability. */
export const refunds = pgTable(
  "refunds",
  {
    id: text("id").primaryKey(),
    orderId: orderId(),
    /** Null when the wallet paid the whole order. */
    paymentId: text("payment_id").references(() => payments.id),
    /** Who pays the external part. That need not be who collected the payment. */
    provider: text("provider", { enum: vocabulary.providers }).notNull(),
    idempotencyKey: text("idempotency_key").notNull(),
    requestHash: text("request_hash").notNull(),
    origin: text("origin", { enum: vocabulary.refundOrigins }).notNull(),
    state: text("state", { enum: vocabulary.refundStates }).notNull(),
    currency: currencyCode("currency").notNull(),
    /** What it takes back of the order's lines. */
    grantedMinor: minor("granted_minor").notNull(),
    /** What was owed already: a refund that failed, or a payment that settled nothing. */
    carriedMinor: minor("carried_minor").notNull(),
    /** What Stripe gave back beyond both. */
    excessMinor: minor("excess_minor").notNull(),
    externalMinor: minor("external_minor").notNull(),
    walletMinor: minor("wallet_minor").notNull(),
    /** Paid to nobody: a shortfall that was waived, or credit that was granted to a customer who has been erased. */
    forfeitedMinor: minor("forfeited_minor")
      .notNull()
      .default(sql`0`),
    /** How much of it stands for credit that the order spent. */
    restoredMinor: minor("restored_minor").notNull(),
    goodwill: boolean("goodwill").notNull(),
    providerRefundId: text("provider_refund_id").unique(),
    /** The exact parameters of the call to Stripe, and how many keys it has had. */
    request: jsonb("request"),
    attempt: integer("attempt").notNull().default(0),
    attemptedAt: instant("attempted_at"),
    checkAt: instant("check_at"),
    /** When the external part left. It stays set if the money later comes back. */
    sentAt: instant("sent_at"),
    failureMessage: text("failure_message"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    closedSet("refunds", t.provider, vocabulary.providers),
    closedSet("refunds", t.origin, vocabulary.refundOrigins),
    closedSet("refunds", t.state, vocabulary.refundStates),
    check(
      "refunds_parts_add_up",
      sql`${t.grantedMinor} + ${t.carriedMinor} + ${t.excessMinor} = ${t.externalMinor} + ${t.walletMinor} + ${t.forfeitedMinor}`,
    ),
    check(
      "refunds_parts_not_negative",
      sql`LEAST(${t.grantedMinor}, ${t.carriedMinor}, ${t.excessMinor}, ${t.externalMinor}, ${t.walletMinor}, ${t.forfeitedMinor}, ${t.restoredMinor}, ${t.grantedMinor} - ${t.restoredMinor}) >= 0`,
    ),
    check(
      "refunds_external_needs_payment",
      sql`${t.paymentId} IS NOT NULL OR ${t.externalMinor} = 0 OR ${t.provider} = 'manual'`,
    ),
    unique("refunds_one_per_key").on(t.orderId, t.paymentId, t.idempotencyKey).nullsNotDistinct(),
    index("refunds_by_payment").on(t.paymentId),
    index("refunds_unfinished")
      .on(t.checkAt)
      .where(sql`${t.state} IN ('requested', 'pending')`),
  ],
);

/** What a refund or a chargeback took back of a line. A dispute that is won gives it back, with negative figures. */
export const lineReversals = pgTable(
  "line_reversals",
  {
    orderId: text("order_id").notNull(),
    position: integer("position").notNull(),
    /** The reference of the ledger transaction that booked it. */
    referenceId: text("reference_id").notNull(),
    cause: text("cause", { enum: vocabulary.reversalCauses }).notNull(),
    quantity: integer("quantity").notNull(),
    /** The units that went back on sale. Null where that was not recorded. */
    restockedQuantity: integer("restocked_quantity"),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    taxMinor: minor("tax_minor").notNull(),
    taxAmounts: taxAmounts(),
    taxLegMinor: minor("tax_leg_minor").notNull(),
    sellerLegMinor: minor("seller_leg_minor").notNull(),
    platformLegMinor: minor("platform_leg_minor").notNull(),
    promotionLegMinor: minor("promotion_leg_minor").notNull(),
  },
  (t) => [
    primaryKey({ name: "line_reversals_pkey", columns: [t.orderId, t.position, t.referenceId, t.cause] }),
    foreignKey({
      name: "line_reversals_line_fk",
      columns: [t.orderId, t.position],
      foreignColumns: [orderLines.orderId, orderLines.position],
    }),
    index("line_reversals_by_reference").on(t.referenceId),
    closedSet("line_reversals", t.cause, vocabulary.reversalCauses),
    check(
      "line_reversals_legs_add_up",
      sql`${t.taxLegMinor} + ${t.sellerLegMinor} + ${t.platformLegMinor} - ${t.promotionLegMinor} = ${t.amountMinor}`,
    ),
  ],
);

/** Credit that was taken for a payment's excess, so that it can return on its own terms if the excess is undone. */
export const seizedCredits = pgTable(
  "seized_credits",
  {
    paymentId: paymentId(),
    creditId: text("credit_id")
      .notNull()
      .references(() => walletCredits.id),
    amountMinor: minor("amount_minor").notNull(),
  },
  (t) => [
    primaryKey({ name: "seized_credits_pkey", columns: [t.paymentId, t.creditId] }),
    check("seized_credits_not_negative", sql`${t.amountMinor} >= 0`),
  ],
);

export const disputes = pgTable(
  "disputes",
  {
    id: text("id").primaryKey(),
    orderId: orderId(),
    paymentId: paymentId(),
    providerDisputeId: text("provider_dispute_id").notNull().unique(),
    state: text("state", { enum: vocabulary.disputeStates }).notNull(),
    reason: text("reason").notNull(),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
    /** What Stripe has taken for it and not given back. */
    withheldMinor: minor("withheld_minor").notNull(),
    respondBy: instant("respond_by"),
    openedAt: instant("opened_at").notNull(),
  },
  (t) => [
    closedSet("disputes", t.state, vocabulary.disputeStates),
    index("disputes_by_order").on(t.orderId),
    index("disputes_undecided")
      .on(t.respondBy)
      .where(sql`${t.state} IN ('inquiry', 'open')`),
  ],
);

/** Each of a dispute's balance transactions that has been applied to its order. */
export const disputeTransactions = pgTable(
  "dispute_movements",
  {
    balanceTransactionId: text("balance_transaction_id").primaryKey(),
    disputeId: text("dispute_id")
      .notNull()
      .references(() => disputes.id),
  },
  (t) => [index("dispute_movements_by_dispute").on(t.disputeId)],
);

export const fraudWarnings = pgTable("fraud_warnings", {
  providerWarningId: text("provider_warning_id").primaryKey(),
  paymentId: paymentId(),
  receivedAt: instant("received_at").notNull(),
});
