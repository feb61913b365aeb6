/**
 * The books in one currency. Income, costs and equity keep the rate of each transaction. Assets and liabilities are
 * valued at the rate of the day. What is left over is the exchange gain or loss, and stands in `fx`.
 */
import { accountTypes, type AccountType } from "@moneyspine/contract";
import { exchangeRates } from "@moneyspine/db";
import { atLeastZero, exchange, money, sumOver } from "@moneyspine/money";
import { and, eq, inArray, sql, type SQL } from "drizzle-orm";
import { deferredEntries } from "../../ledger/deferrals/release.ts";
import { unearnedAt } from "../../ledger/deferrals/schedule.ts";
import { endOf } from "../../ledger/periods/calendar.ts";
import { within, type Period } from "../../ledger/periods/period.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { dayAt, dayBefore } from "../../platform/days.ts";
import { headingOf } from "../books/headings.ts";
import { readMovements, type Movement } from "../books/movements.ts";
import { assertRates, converted, missingRates, withRates } from "./convert.ts";
import { readRates } from "./rates.ts";

/** Deferred revenue is owed in service and not in money, so it keeps the rate of its sale. */
const isRevalued = (type: AccountType) =>
  type !== "deferred_revenue" && ["assets", "liabilities"].includes(headingOf(type));
const historicalTypes = accountTypes.filter((type) => !isRevalued(type) && type !== "fx");

export const entriesWhere = (chosen: SQL) => sql`
  SELECT transaction_id, entry.currency, account.type, amount_minor, effective_at
  FROM ledger_entries AS entry JOIN ledger_accounts AS account ON account.id = account_id WHERE ${chosen}`;

export type Side = Pick<Movement, "type" | "currency"> & { creditMinor: bigint };

/** A period that is still running ends today. */
export const lastDayOf = (tx: Tx, period: Period) =>
  period.ends_at > tx.now ? dayAt(tx.now, period.time_zone) : period.through;

/**
 * One posting defers or releases the revenue of many sales, each with its own rate. These rows stand in for those
 * postings: for each sale, what was unearned when the period began, and how that changed.
 */
function deferralsBySale(tx: Tx, period: Period, currency: string): SQL {
  const start = sql`coalesce(${period.starts_at}::timestamptz, '-infinity')`;
  const end = sql`least(${period.ends_at}, ${endOf(sql`${lastDayOf(tx, period)}::date`, period.time_zone)})`;
  const opening = sql`least(${start}, ${end})`;
  return sql`
    SELECT sale.id AS transaction_id, currency, side.type, side.sign * moment.sign * unearned AS amount_minor, moment.effective_at
    FROM (VALUES (${opening}, 1, '-infinity'), (${opening}, -1, ${start}), (${end}, 1, ${start}))
        AS moment (until, sign, effective_at),
      LATERAL (
        SELECT source_id, currency, sum(${unearnedAt(sql`until`)}) AS unearned FROM revenue_schedules
        WHERE currency <> ${currency} AND booked_at < until AND ends_at > until GROUP BY 1, 2) AS deferred,
      LATERAL (
        SELECT id FROM ledger_transactions WHERE reference_id = source_id AND type IN ('sale', 'invoice_credit') LIMIT 1) AS sale,
      (VALUES ('sales', 1), ('deferred_revenue', -1)) AS side (type, sign)
    WHERE unearned <> 0`;
}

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
    AND transaction_id NOT IN (SELECT transaction_id FROM ${deferredEntries})
    AND ${sides ? sql`effective_at < ${period.ends_at}` : inPeriod}`;
  const flows = await tx
    .select({
      type: sql<AccountType>`type`,
      openingMinor: sumMinor(sql`CASE WHEN NOT (${inPeriod}) THEN ${converted(sql`amount_minor`)} END`),
      closingMinor: sumMinor(converted(sql`amount_minor`)),
      missing: missingRates,
    })
    .from(
      withRates(
        sql`${entriesWhere(isChosen)} UNION ALL ${deferralsBySale(tx, period, currency)}`,
        currency,
        period.time_zone,
      ),
    )
    .groupBy(sql`type`);

  const lastDay = lastDayOf(tx, period);
  const openingDay = period.from === null || period.from > lastDay ? lastDay : dayBefore(period.from);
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
