import { money } from "@moneyspine/money";
import type { Period } from "../../ledger/periods/period.ts";
import type { AccountCodes } from "../../platform/config/books-settings.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { toCsv, type Cell } from "../spreadsheet.ts";
import { journalEntries, type JournalLine } from "./read.ts";

const header = [
  "date",
  "transaction_id",
  "type",
  "account",
  "account_code",
  "owner_id",
  "currency",
  "debit",
  "credit",
  "reference_id",
  "stripe_id",
  "effective_at",
  "recorded_at",
  "moved_from",
];

function row(entry: JournalLine, codes: AccountCodes): Cell[] {
  const amountMinor = BigInt(entry.amount_minor);
  const side = (sideMinor: bigint) => (sideMinor > 0n ? money(sideMinor, entry.currency) : null);
  return [
    entry.day,
    entry.transaction_id,
    entry.type,
    entry.account,
    codes[entry.account] ?? null,
    entry.owner_id,
    entry.currency,
    side(amountMinor),
    side(-amountMinor),
    entry.reference_id,
    entry.stripe_object_id,
    entry.effective_at,
    entry.recorded_at,
    entry.moved_from,
  ];
}

/** A period's journal as pieces of CSV, a row for each entry. */
export async function* csvJournal(tx: Tx, period: Period, codes: AccountCodes): AsyncGenerator<string> {
  yield toCsv([header]);
  for await (const entries of journalEntries(tx, period)) yield toCsv(entries.map((entry) => row(entry, codes)));
}
