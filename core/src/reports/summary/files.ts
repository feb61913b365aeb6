/** The summary journal as accounting programs import it. */
import { Refusal, type AccountType } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import type { z } from "zod";
import type { AccountCodes, BooksSettings } from "../../platform/config/books-settings.ts";
import type { Store } from "../../platform/store.ts";
import { toCsv, type Cell } from "../spreadsheet.ts";
import { datevContra, datevFile } from "./datev.ts";
import { summaryJournal, type SummaryJournal } from "./journal.ts";

export type FileQuery = z.output<typeof api.getSummaryJournalCsv.query>;

/** The user's code or name for each account that the journal uses. All that are missing are named at once. */
function lookUp({ entries }: SummaryJournal, given: AccountCodes, setting: string, ...also: AccountType[]) {
  const used = new Set([...entries.flatMap(({ lines }) => lines.map(({ account }) => account)), ...also]);
  const missing = [...used].filter((account) => given[account] === undefined);
  if (missing.length > 0)
    throw new Refusal("account_code_missing", `${setting} lacks ${missing.toSorted().join(", ")}.`);
  return (account: AccountType) => given[account] ?? "";
}

const linesOf = ({ entries }: SummaryJournal) =>
  entries.flatMap(({ lines, ...entry }) => lines.map((line) => ({ ...entry, ...line })));

function withinLimit(program: string, maxRows: number, header: string[], rows: Cell[][]): string {
  if (rows.length <= maxRows) return toCsv([header, ...rows]);
  throw new Refusal(
    "format_cannot_hold",
    `${program} imports ${maxRows} lines at a time, and this has ${rows.length}. Choose a shorter period.`,
  );
}

/** Manual journals. Lines with the same narration and date are one journal, and a credit is negative. */
function xeroFile(journal: SummaryJournal, settings: BooksSettings, { tax_rate: taxRate }: FileQuery): string {
  const codeOf = lookUp(journal, settings.ACCOUNT_CODES, "ACCOUNT_CODES");
  const rows = linesOf(journal).map((line) => [
    line.description,
    line.date.split("-").toReversed().join("/"),
    line.account,
    codeOf(line.account),
    taxRate,
    money(line.debit_minor - line.credit_minor, journal.currency),
  ]);
  return withinLimit("Xero", 300, ["*Narration", "*Date", "Description", "*AccountCode", "*TaxRate", "*Amount"], rows);
}

/** Journal entries. QuickBooks finds an account by its name, and takes a journal number of 21 characters. */
function quickbooksFile(journal: SummaryJournal, settings: BooksSettings): string {
  const nameOf = lookUp(journal, settings.ACCOUNT_NAMES, "ACCOUNT_NAMES");
  const side = (amountMinor: bigint) => (amountMinor > 0n ? money(amountMinor, journal.currency) : null);
  const rows = linesOf(journal).map((line) => [
    line.reference === "revaluation" ? `FX-${line.date}` : line.reference.slice(-21),
    line.date.replace(/^(\d+)-(\d+)-(\d+)$/, "$2/$3/$1"),
    nameOf(line.account),
    side(line.debit_minor),
    side(line.credit_minor),
    line.description,
  ]);
  return withinLimit(
    "QuickBooks",
    998,
    ["*JournalNo", "*JournalDate", "*AccountName", "*Debits", "*Credits", "Description"],
    rows,
  );
}

export function summaryJournalFile({ snapshot }: Store, settings: BooksSettings, query: FileQuery): Promise<string> {
  return snapshot(async (tx) => {
    const journal = await summaryJournal(tx, query, settings.BUSINESS_TIME_ZONE);
    if (query.format === "datev")
      return datevFile(journal, lookUp(journal, settings.ACCOUNT_CODES, "ACCOUNT_CODES", datevContra), query, tx.now);
    return (query.format === "xero" ? xeroFile : quickbooksFile)(journal, settings, query);
  });
}
