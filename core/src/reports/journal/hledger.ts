import { accountTypes, type AccountType } from "@moneyspine/contract";
import { formatMoney, money } from "@moneyspine/money";
import type { Period } from "../../ledger/periods/period.ts";
import type { AccountCodes } from "../../platform/config/books-settings.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { headingOf } from "../books/headings.ts";
import { accountsBefore, journalEntries, type Balance, type JournalLine } from "./read.ts";

// Nothing here needs escaping: the ledger holds no free text, and the settings refuse it in a code.

const accountName = (type: AccountType) => `${headingOf(type)}:${type}`;

function comment(tags: Record<string, string | null | undefined>): string {
  const given = Object.entries(tags).flatMap(([name, value]) => (value ? `${name}:${value}` : []));
  return given.length > 0 ? `  ; ${given.join(", ")}` : "";
}

const posting = ({ account, owner_id: ownerId, currency, amount_minor: amountMinor }: Balance) =>
  `    ${accountName(account)}${ownerId ? `:${ownerId}` : ""}  ${formatMoney(money(BigInt(amountMinor), currency))}\n`;

const title = (entry: JournalLine) =>
  `\n${entry.day} (${entry.transaction_id}) ${entry.type} ${entry.reference_id}` +
  `${comment({ stripe: entry.stripe_object_id, moved_from: entry.moved_from })}\n`;

/** A period's journal as pieces of an hledger file. It opens with the balances from before, so it ends on the trial balance. */
export async function* hledgerJournal(tx: Tx, period: Period, codes: AccountCodes): AsyncGenerator<string> {
  // Said outright, because 1.000 KWD could be read as a thousand.
  yield "decimal-mark .\n\n";
  yield accountTypes.map((type) => `account ${accountName(type)}${comment({ account_code: codes[type] })}\n`).join("");
  if (period.starts_at) {
    yield `\n${period.from} brought forward\n`;
    for await (const balances of accountsBefore(tx, period.starts_at)) yield balances.map(posting).join("");
  }
  for await (const entries of journalEntries(tx, period))
    yield entries.map((entry) => (entry.leg === 1 ? title(entry) : "") + posting(entry)).join("");
}
