import type * as api from "@moneyspine/contract/api";
import type { z } from "zod";
import type { AccountCodes } from "../../platform/config/books-settings.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { byCurrency } from "../by-currency.ts";
import type { Period } from "../periods/period.ts";
import type { Cell } from "../spreadsheet.ts";
import { headingOf, type Heading } from "./headings.ts";
import { changeMinor, readMovements } from "./movements.ts";
import { section, sectionHeader, sectionRows, totalRow } from "./section.ts";

type IncomeStatement = z.output<typeof api.IncomeStatement>;

/** What a period earned and cost. */
export async function incomeStatement(db: Queries, period: Period): Promise<IncomeStatement> {
  const currencies = byCurrency(await readMovements(db, period), (movements) => {
    const under = (heading: Heading) => movements.filter(({ type }) => headingOf(type) === heading);
    const income = section(under("revenues"), (movement) => -changeMinor(movement));
    const costs = section(under("expenses"), changeMinor);
    return { income, costs, profit_minor: income.total_minor - costs.total_minor };
  });
  return { period, currencies };
}

export const incomeStatementRows = ({ currencies }: IncomeStatement, codes: AccountCodes): Cell[][] => [
  sectionHeader,
  ...currencies.flatMap(({ currency, income, costs, profit_minor }) => [
    ...sectionRows(currency, "income", income, codes),
    ...sectionRows(currency, "costs", costs, codes),
    totalRow(currency, "profit", profit_minor),
  ]),
];
