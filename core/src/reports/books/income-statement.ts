import type * as api from "@moneyspine/contract/api";
import { sumOver } from "@moneyspine/money";
import { sql } from "drizzle-orm";
import type { z } from "zod";
import { type Period, within } from "../../ledger/periods/period.ts";
import type { AccountCodes } from "../../platform/config/books-settings.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { byCurrency } from "../by-currency.ts";
import { convertedMovements } from "../exchange/movements.ts";
import { entryParts, entryTime, isRowsAccount, type PartsOf } from "../figures/parts.ts";
import type { Cell } from "../spreadsheet.ts";
import { headingOf, type Heading, isUnder } from "./headings.ts";
import { changeMinor, readMovements, type Movement } from "./movements.ts";
import { section, sectionHeader, sectionRows, totalRow } from "./section.ts";

type IncomeStatement = z.output<typeof api.IncomeStatement>;

/** What a period earned and cost. */
export async function incomeStatement(tx: Tx, period: Period, currency?: string): Promise<IncomeStatement> {
  const all: Movement[] = await (currency ? convertedMovements(tx, period, currency) : readMovements(tx, period));
  const currencies = byCurrency(all, (movements) => {
    const under = (heading: Heading) => movements.filter(({ type }) => headingOf(type) === heading);
    const income = section(under("revenues"), (movement) => -changeMinor(movement));
    const costs = section(under("expenses"), changeMinor);
    const gainMinor = currency
      ? -sumOver(
          movements.filter(({ type }) => type === "fx"),
          changeMinor,
        )
      : undefined;
    const profitMinor = income.total_minor - costs.total_minor + (gainMinor ?? 0n);
    return { income, costs, exchange_gain_minor: gainMinor, profit_minor: profitMinor };
  });
  return { period, currencies };
}

export const incomeStatementRows = ({ currencies }: IncomeStatement, codes: AccountCodes): Cell[][] => [
  sectionHeader,
  ...currencies.flatMap(({ currency, income, costs, exchange_gain_minor: gainMinor, profit_minor }) => [
    ...sectionRows(currency, "income", income, codes),
    ...sectionRows(currency, "costs", costs, codes),
    ...(gainMinor === undefined ? [] : [totalRow(currency, "exchange_gain", gainMinor)]),
    totalRow(currency, "profit", profit_minor),
  ]),
];

export const incomeStatementParts: PartsOf = (period, figure) => {
  const parts = (sign: 1 | -1, ...headings: Heading[]) =>
    entryParts(sign, sql`${isUnder(...headings)} AND ${isRowsAccount(figure)} AND ${within(period, entryTime)}`);
  return {
    income: parts(-1, "revenues"),
    costs: parts(1, "expenses"),
    profit: parts(-1, "revenues", "expenses"),
  }[figure.row.section ?? ""];
};
