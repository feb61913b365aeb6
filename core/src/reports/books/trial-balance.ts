import type * as api from "@moneyspine/contract/api";
import { money, sumOver } from "@moneyspine/money";
import { sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { accountClass } from "../../ledger/accounts/chart.ts";
import { balanceSides } from "../../ledger/checkpoints/read.ts";
import { type Period, within } from "../../ledger/periods/period.ts";
import type { AccountCodes } from "../../platform/config/books-settings.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { byCurrency } from "../by-currency.ts";
import { convertedMovements } from "../exchange/movements.ts";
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
import { changeMinor, readMovements, type Movement } from "./movements.ts";

type TrialBalance = z.output<typeof api.TrialBalanceReport>;

/** Each type of account at both ends of a period. One seller's debt is not netted against what another is owed. */
export async function trialBalanceReport(tx: Tx, period: Period, currency?: string): Promise<TrialBalance> {
  const sides = await balanceSides(tx, sql`effective_at >= ${period.ends_at}`);
  const withCredit = (movement: Movement) => ({
    ...movement,
    creditMinor:
      sides.find((side) => side.currency === movement.currency && side.type === movement.type)?.creditMinor ?? 0n,
  });
  const all = currency
    ? await convertedMovements(tx, period, currency, sides)
    : (await readMovements(tx, period)).map(withCredit);

  const currencies = byCurrency(all, (movements) => {
    const accounts = movements
      .map((movement) => ({
        type: movement.type,
        class: accountClass[movement.type],
        opening_minor: movement.openingMinor,
        change_minor: changeMinor(movement),
        debit_minor: movement.closingMinor + movement.creditMinor,
        credit_minor: movement.creditMinor,
      }))
      .filter((account) => account.opening_minor !== 0n || account.debit_minor + account.credit_minor > 0n);
    return {
      debit_minor: sumOver(accounts, (account) => account.debit_minor),
      credit_minor: sumOver(accounts, (account) => account.credit_minor),
      accounts,
    };
  });
  return { period, currencies };
}

export const trialBalanceRows = ({ currencies }: TrialBalance, codes: AccountCodes): Cell[][] => [
  ["currency", "class", "account", "account_code", "opening", "change", "debit", "credit"],
  ...currencies.flatMap(({ currency, accounts, ...total }) => {
    const amounts = (...minors: bigint[]) => minors.map((amountMinor) => money(amountMinor, currency));
    return [
      ...accounts.map((account) => [
        currency,
        account.class,
        account.type,
        codes[account.type] ?? null,
        ...amounts(account.opening_minor, account.change_minor, account.debit_minor, account.credit_minor),
      ]),
      [currency, null, "total", null, null, null, ...amounts(total.debit_minor, total.credit_minor)],
    ];
  }),
];

export const trialBalanceParts: PartsOf = (period, figure) => {
  const parts = (sign: 1 | -1, chosen: SQL) => entryParts(sign, sql`${isRowsAccount(figure)} AND ${chosen}`);
  return {
    opening: parts(1, beforeStart(period)),
    change: parts(1, within(period, entryTime)),
    debit: parts(1, sql`${beforeEnd(period)} AND ${endsOn("debit", period)}`),
    credit: parts(-1, sql`${beforeEnd(period)} AND ${endsOn("credit", period)}`),
  }[figure.column];
};
