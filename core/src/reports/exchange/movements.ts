/**
 * The books in one currency. Income, costs and equity keep the rate of each transaction. Assets and liabilities are
 * valued at the rate of the day. What is left over is the exchange gain or loss, and stands in `fx`.
 */
import { accountTypes, type AccountType } from "@moneyspine/contract";
import { exchangeRates } from "@moneyspine/db";
import { atLeastZero, exchange, money, sumOver } from "@moneyspine/money";
import { and, eq, inArray, sql, type SQL } from "drizzle-orm";
import { dayAt, justBefore } from "../../ledger/periods/calendar.ts";
import { within, type Period } from "../../ledger/periods/period.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { headingOf } from "../books/headings.ts";
import { readMovements, type Movement } from "../books/movements.ts";
import { assertRates, converted, missingRates, withRates } from "./convert.ts";
import { readRates } from "./rates.ts";

const isRevalued = (type: AccountType) => ["assets", "liabilities"].includes(headingOf(type));
const historicalTypes = accountTypes.filter((type) => !isRevalued(type) && type !== "fx");

export const entriesWhere = (chosen: SQL) => sql`
  SELECT transaction_id, entry.currency, account.type, amount_minor, effective_at
  FROM ledger_entries AS entry JOIN ledger_accounts AS account ON account.id = account_id WHERE ${chosen}`;

export type Side = Pick<Movement, "type" | "currency"> & { creditMinor: bigint };

/** A period that is still running ends today. */
export const lastDayOf = (tx: Tx, period: Period) =>
  period.ends_at > tx.now ? dayAt(tx.now, period.time_zone) : period.through;

/**
 * Give `sides`, the credit balances at the period's end, to have true balances. Without them only the changes are true,
 * and earlier transactions need no rates.
 */
export async function convertedMovements(
  tx: Tx,
  period: Period,
  currency: string,
  sides?: readonly Side[],
): Promise<(Movement & Side)[]> {
  const inPeriod = within(period, sql`effective_at`);
  const isChosen = sql`entry.currency <> ${currency} AND account.type IN ${historicalTypes}
    AND ${sides ? sql`effective_at < ${period.ends_at}` : inPeriod}`;
  const flows = await tx
    .select({
      type: sql<AccountType>`type`,
      openingMinor: sumMinor(sql`CASE WHEN NOT (${inPeriod}) THEN ${converted(sql`amount_minor`)} END`),
      closingMinor: sumMinor(converted(sql`amount_minor`)),
      missing: missingRates,
    })
    .from(withRates(entriesWhere(isChosen), currency, period.time_zone))
    .groupBy(sql`type`);

  const lastDay = lastDayOf(tx, period);
  const dayBefore = period.from === null ? lastDay : dayAt(justBefore(new Date(period.from)), "UTC");
  const openingDay = dayBefore < lastDay ? dayBefore : lastDay;
  const rates = await readRates(
    tx,
    and(eq(exchangeRates.reportingCurrency, currency), inArray(exchangeRates.day, [openingDay, lastDay])),
  );
  const missing: string[] = [];
  function valued(amountMinor: bigint, from: string, day: string): bigint {
    if (from === currency || amountMinor === 0n) return amountMinor;
    const given = rates.find((row) => row.currency === from && row.day === day);
    if (!given) missing.push(`${from} ${day}`);
    return given ? exchange(money(amountMinor, from), given.rate, currency).amountMinor : 0n;
  }

  const own = await readMovements(tx, period);
  const movements = accountTypes.map((type) => {
    const ofType = <Row extends { type: AccountType }>(rows: readonly Row[]) => rows.filter((row) => row.type === type);
    const balance = (end: "openingMinor" | "closingMinor", day: string) =>
      isRevalued(type)
        ? sumOver(ofType(own), (row) => valued(row[end], row.currency, day))
        : sumOver([...ofType(own).filter((row) => row.currency === currency), ...ofType(flows)], (row) => row[end]);
    return {
      currency,
      type,
      openingMinor: balance("openingMinor", openingDay),
      closingMinor: balance("closingMinor", lastDay),
    };
  });
  const others = movements.filter(({ type }) => type !== "fx");
  const gain = {
    openingMinor: -sumOver(others, (row) => row.openingMinor),
    closingMinor: -sumOver(others, (row) => row.closingMinor),
  };

  const result = movements.map((given) => {
    const movement = given.type === "fx" ? { ...given, ...gain } : given;
    const credits = sides?.filter(({ type }) => type === movement.type) ?? [];
    const creditMinor = isRevalued(movement.type)
      ? sumOver(credits, (side) => valued(side.creditMinor, side.currency, lastDay))
      : atLeastZero(-movement.closingMinor);
    return { ...movement, creditMinor };
  });
  assertRates([...flows, { missing }], currency);
  return own.length > 0 ? result : [];
}
