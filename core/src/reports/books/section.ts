import type { AccountType } from "@moneyspine/contract";
import { money, sumOver } from "@moneyspine/money";
import type { AccountCodes } from "../../platform/config/books-settings.ts";
import type { Cell } from "../spreadsheet.ts";

/** A part of the balance sheet or the income statement. Accounts at zero are left out. */
export function section<Row extends { type: AccountType }>(rows: readonly Row[], amountOf: (row: Row) => bigint) {
  const accounts = rows
    .map((row) => ({ type: row.type, amount_minor: amountOf(row) }))
    .filter((account) => account.amount_minor !== 0n);
  return { accounts, total_minor: sumOver(accounts, (account) => account.amount_minor) };
}

export const sectionHeader = ["currency", "section", "account", "account_code", "amount"];

export const totalRow = (currency: string, name: string, amountMinor: bigint): Cell[] => [
  currency,
  name,
  "total",
  null,
  money(amountMinor, currency),
];

export const sectionRows = (
  currency: string,
  name: string,
  part: ReturnType<typeof section>,
  codes: AccountCodes,
): Cell[][] => [
  ...part.accounts.map(({ type, amount_minor }) => [
    currency,
    name,
    type,
    codes[type] ?? null,
    money(amount_minor, currency),
  ]),
  totalRow(currency, name, part.total_minor),
];
