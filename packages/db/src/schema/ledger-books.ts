import { accountTypes } from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { bigint, boolean, check, date, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { bytes, closedSet, currencyCode, instant, minor } from "./columns.ts";

const key = (name: string) => bigint(name, { mode: "bigint" });

/** Each row closes the books from their start through a day. */
export const ledgerCloses = pgTable(
  "ledger_closes",
  {
    through: date("through").primaryKey(),
    timeZone: text("time_zone").notNull(),
    endsAt: instant("ends_at").notNull(),
    closedAt: instant("closed_at").notNull(),
    /** Set by trigger while no posting is under way, so every transaction with a higher id came after the close. */
    lastTransactionId: key("last_transaction_id")
      .notNull()
      .default(sql`0`),
  },
  (t) => [
    check("ledger_closes_period_over", sql`${t.endsAt} <= ${t.closedAt}`),
    check("ledger_closes_time_zone_named", sql`${t.timeZone} ~ '^[A-Za-z0-9_/+-]+$'`),
  ],
);

/** Where the latest close ends, kept by trigger. It is one row so that a posting can tell when its snapshot is stale. */
export const ledgerOpenPeriod = pgTable(
  "ledger_open_period",
  { onlyRow: boolean("only_row").primaryKey().default(true), startsAt: instant("starts_at") },
  (t) => [check("ledger_open_period_one_row", sql`${t.onlyRow}`)],
);

/** The transactions that no seal covers yet, filled by trigger. No id could mark that place: ids commit out of order. */
export const ledgerQueue = pgTable("ledger_queue", { transactionId: key("transaction_id").primaryKey() });

/** The hash chain. Each hash covers the one before it and the transactions listed. */
export const ledgerSeals = pgTable("ledger_seals", {
  number: bigint("number", { mode: "number" }).primaryKey(),
  sealedAt: instant("sealed_at").notNull(),
  hash: bytes("hash").notNull(),
  transactionIds: key("transaction_ids").array().notNull(),
});

// The four tables below are the checkpoints: what the sealed entries come to, which can always be counted again.

export const ledgerCheckpoints = pgTable("ledger_checkpoints", {
  accountId: key("account_id").primaryKey(),
  amountMinor: minor("amount_minor").notNull(),
});

/** The trial balance: each account counts on the side where its own balance falls. */
export const ledgerTotals = pgTable(
  "ledger_totals",
  {
    type: text("type", { enum: accountTypes }).notNull(),
    currency: currencyCode("currency").notNull(),
    debitMinor: minor("debit_minor").notNull(),
    creditMinor: minor("credit_minor").notNull(),
  },
  (t) => [
    primaryKey({ name: "ledger_totals_pkey", columns: [t.type, t.currency] }),
    closedSet("ledger_totals", t.type, accountTypes),
  ],
);

/** What each type of account moved in each UTC day. */
export const ledgerDayTotals = pgTable(
  "ledger_day_totals",
  {
    startsAt: instant("starts_at").notNull(),
    type: text("type", { enum: accountTypes }).notNull(),
    currency: currencyCode("currency").notNull(),
    amountMinor: minor("amount_minor").notNull(),
  },
  (t) => [
    primaryKey({ name: "ledger_day_totals_pkey", columns: [t.startsAt, t.type, t.currency] }),
    closedSet("ledger_day_totals", t.type, accountTypes),
  ],
);

/** The transactions of each Stripe object that has something left in `stripe_clearing`. */
export const ledgerOpenClearing = pgTable("ledger_open_clearing", {
  transactionId: key("transaction_id").primaryKey(),
});
