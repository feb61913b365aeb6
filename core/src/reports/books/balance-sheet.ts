import type { AccountType } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { sumOver } from "@moneyspine/money";
import { sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { type Period, within } from "../../ledger/periods/period.ts";
import type { AccountCodes } from "../../platform/config/books-settings.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import {
  beforeEnd,
  beforeStart,
  endsOn,
  entryParts,
  entryTime,
  isRowsAccount,
  type PartsOf,
} from "../figures/parts.ts";
import type { Cell } from "../spreadsheet.ts";
import { headingOf, type Heading, isUnder } from "./headings.ts";
import { section, sectionHeader, sectionRows, totalRow } from "./section.ts";
import { trialBalanceReport } from "./trial-balance.ts";

type BalanceSheet = z.output<typeof api.BalanceSheet>;

/** Where the books stand at a period's end. Sellers' debts are an asset, apart from what other sellers are owed. */
export async function balanceSheet(tx: Tx, period: Period, reportingCurrency?: string): Promise<BalanceSheet> {
  const currencies = (await trialBalanceReport(tx, period, reportingCurrency)).currencies.map(
    ({ currency, accounts }) => {
      // In one currency, `fx` is the exchange gain, and so part of the profit.
      const placeOf = (type: AccountType) => (reportingCurrency && type === "fx" ? "revenues" : headingOf(type));
      const under = (...headings: Heading[]) => accounts.filter(({ type }) => headings.includes(placeOf(type)));
      const isSellers = ({ type }: { type: AccountType }) => type === "seller_payable";
      const results = under("revenues", "expenses");
      return {
        currency,
        assets: section(
          [...under("assets"), ...accounts.filter(isSellers)],
          (account) => account.debit_minor - (isSellers(account) ? 0n : account.credit_minor),
        ),
        liabilities: section(
          under("liabilities"),
          (account) => account.credit_minor - (isSellers(account) ? 0n : account.debit_minor),
        ),
        equity: section(under("equity"), (account) => account.credit_minor - account.debit_minor),
        earlier_profit_minor: -sumOver(results, (account) => account.opening_minor),
        profit_minor: -sumOver(results, (account) => account.change_minor),
      };
    },
  );
  return { period, currencies };
}

export const balanceSheetRows = ({ currencies }: BalanceSheet, codes: AccountCodes): Cell[][] => [
  sectionHeader,
  ...currencies.flatMap(({ currency, ...sheet }) => [
    ...sectionRows(currency, "assets", sheet.assets, codes),
    ...sectionRows(currency, "liabilities", sheet.liabilities, codes),
    ...sectionRows(currency, "equity", sheet.equity, codes),
    totalRow(currency, "earlier_profit", sheet.earlier_profit_minor),
    totalRow(currency, "profit", sheet.profit_minor),
  ]),
];

export const balanceSheetParts: PartsOf = (period, figure) => {
  const standing = (sign: 1 | -1, chosen: SQL) =>
    entryParts(sign, sql`(${chosen}) AND ${isRowsAccount(figure)} AND ${beforeEnd(period)}`);
  const isSellersDebt = sql`(account.type = 'seller_payable' AND ${endsOn("debit", period)})`;
  const isResult = isUnder("revenues", "expenses");
  return {
    assets: standing(1, sql`${isUnder("assets")} OR ${isSellersDebt}`),
    liabilities: standing(-1, sql`${isUnder("liabilities")} AND NOT ${isSellersDebt}`),
    equity: standing(-1, isUnder("equity")),
    earlier_profit: entryParts(-1, sql`${isResult} AND ${beforeStart(period)}`),
    profit: entryParts(-1, sql`${isResult} AND ${within(period, entryTime)}`),
  }[figure.row.section ?? ""];
};
