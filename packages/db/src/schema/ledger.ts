import { accountTypes, ownedAccountTypes, referenceTypes, transactionTypes } from "@moneyspine/contract";
import { sql, type SQLWrapper } from "drizzle-orm";
import { bigint, check, index, pgTable, primaryKey, smallint, text, unique, uniqueIndex } from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor, quotedList } from "./columns.ts";

const serialId = () => bigint("id", { mode: "bigint" }).primaryKey().generatedAlwaysAsIdentity();

/** Rows arrive roughly in order of time, so a block range index finds a period at almost no cost in space. */
const blockRanges = { pages_per_range: 32, autosummarize: true };

/** An account's entries are indexed by this and not by their exact time, because PostgreSQL stores equal keys once. */
export const timeSlot = (time: SQLWrapper) => sql`date_bin('10 minutes', ${time}, 'epoch')`;

export const ledgerAccounts = pgTable(
  "ledger_accounts",
  {
    id: serialId(),
    type: text("type", { enum: accountTypes }).notNull(),
    ownerId: text("owner_id"),
    currency: currencyCode("currency").notNull(),
  },
  (t) => [
    closedSet("ledger_accounts", t.type, accountTypes),
    check("ledger_accounts_owned", sql`(${t.type} IN (${quotedList(ownedAccountTypes)})) = (${t.ownerId} IS NOT NULL)`),
    check(
      "ledger_accounts_owner_opaque",
      sql`${t.ownerId} ~ CASE ${t.type} WHEN 'seller_payable' THEN '^sel_[0-9a-v]+$' ELSE '^cst_[0-9a-v]+$' END`,
    ),
    unique("ledger_accounts_identity").on(t.type, t.currency, t.ownerId).nullsNotDistinct(),
    index("ledger_accounts_by_owner").on(t.ownerId),
  ],
);

export const ledgerTransactions = pgTable(
  "ledger_transactions",
  {
    id: serialId(),
    effectiveAt: instant("effective_at").notNull(),
    recordedAt: instant("recorded_at").notNull(),
    /** When the fact happened, if that was in a closed period. It then takes effect as the open period starts. */
    movedFrom: instant("moved_from"),
    /** With entries numbered 1 to this, a transaction can be neither left empty nor added to later. */
    legCount: smallint("leg_count").notNull(),
    type: text("type", { enum: transactionTypes }).notNull(),
    referenceType: text("reference_type", { enum: referenceTypes }).notNull(),
    referenceId: text("reference_id").notNull(),
    /** Without one, the type and the reference are the key. */
    /** Never written. It stays because every seal hashes it. */
    idempotencyKey: text("idempotency_key"),
    /** The Stripe object that this transaction's clearing entry belongs to. */
    stripeObjectId: text("stripe_object_id"),
  },
  (t) => [
    closedSet("ledger_transactions", t.type, transactionTypes),
    closedSet("ledger_transactions", t.referenceType, referenceTypes),
    check("ledger_transactions_has_legs", sql`${t.legCount} >= 2`),
    check("ledger_transactions_reference_opaque", sql`${t.referenceId} ~ '^[a-z]+_[A-Za-z0-9_]+$'`),
    check("ledger_transactions_key_opaque", sql`${t.idempotencyKey} ~ '^[A-Za-z0-9_:-]+$'`),
    check("ledger_transactions_stripe_object_opaque", sql`${t.stripeObjectId} ~ '^[a-z]+_[A-Za-z0-9_]+$'`),
    unique("ledger_transactions_reference").on(t.referenceId, t.referenceType, t.type),
    uniqueIndex("ledger_transactions_idempotency_key_unique")
      .on(t.idempotencyKey)
      .where(sql`${t.idempotencyKey} IS NOT NULL`),
    index("ledger_transactions_by_time").using("brin", t.effectiveAt).with(blockRanges),
    index("ledger_transactions_by_stripe_object")
      .on(t.stripeObjectId)
      .where(sql`${t.stripeObjectId} IS NOT NULL`),
  ],
);

export const ledgerEntries = pgTable(
  "ledger_entries",
  {
    /** A trigger holds this and the account in place of foreign keys. */
    transactionId: bigint("transaction_id", { mode: "bigint" }).notNull(),
    accountId: bigint("account_id", { mode: "bigint" }).notNull(),
    /** Debits are positive and credits negative. */
    amountMinor: minor("amount_minor").notNull(),
    /** A copy of the transaction's, so that a period's sums read this table alone. */
    effectiveAt: instant("effective_at").notNull(),
    leg: smallint("leg").notNull(),
    currency: currencyCode("currency").notNull(),
  },
  (t) => [
    primaryKey({ name: "ledger_entries_pkey", columns: [t.transactionId, t.leg] }),
    check("ledger_entries_not_zero", sql`${t.amountMinor} <> 0`),
    index("ledger_entries_by_account").on(t.accountId, timeSlot(t.effectiveAt)),
    index("ledger_entries_by_time").using("brin", t.effectiveAt).with(blockRanges),
  ],
);

/** Kept by trigger, only for accounts that must never cross zero. So no sale waits on a row that others share. */
export const ledgerBalances = pgTable(
  "ledger_balances",
  {
    accountId: bigint("account_id", { mode: "bigint" })
      .primaryKey()
      .references(() => ledgerAccounts.id),
    /** Counted on the account's own side: the credit in a wallet, or what a debtor owes. */
    amountMinor: minor("amount_minor").notNull(),
  },
  (t) => [check("ledger_balances_never_overdrawn", sql`${t.amountMinor} >= 0`)],
);
