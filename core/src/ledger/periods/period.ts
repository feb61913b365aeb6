import type * as api from "@moneyspine/contract/api";
import { ledgerCloses, ledgerOpenPeriod } from "@moneyspine/db";
import { sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { one, type Queries } from "../../platform/database/pool.ts";
import { lockName, type Tx } from "../../platform/database/transaction.ts";
import { assertInOrder, chosenDays, type PeriodQuery } from "../../platform/days.ts";
import { dayOf, endOf, zoneOf } from "./calendar.ts";

export type Period = z.output<typeof api.Period>;

/**
 * Finds where a period starts and ends. Use one snapshot for this and the report, so that `closed` is true of its figures.
 *
 * @example await snapshot(async (tx) => taxReport(tx, await resolvePeriod(tx, { period: "2026-Q1" }, "Europe/Berlin", tx.now)));
 */
export async function resolvePeriod(db: Queries, query: PeriodQuery, timeZone: string, now: Date): Promise<Period> {
  const { first: from = null, last: lastDay } = chosenDays(query);
  const last = lastDay === undefined ? dayOf(sql`${now}::timestamptz`, timeZone) : sql`${lastDay}::date`;

  const { openFrom, ...bounds } = one(
    await db
      .select({
        through: sql<string>`to_char(${last}, 'YYYY-MM-DD')`,
        time_zone: sql<string>`${zoneOf(last, timeZone)}`,
        starts_at: (from === null ? sql`NULL` : endOf(sql`(${from}::date - 1)`, timeZone)).mapWith(
          ledgerCloses.endsAt,
        ) as SQL<Date | null>,
        ends_at: endOf(last, timeZone).mapWith(ledgerCloses.endsAt),
        openFrom: ledgerOpenPeriod.startsAt,
      })
      .from(ledgerOpenPeriod),
  );
  if (from !== null) assertInOrder(from, bounds.through);
  return { from, ...bounds, closed: openFrom !== null && bounds.ends_at <= openFrom };
}

/** The condition that an instant is in the period. */
export const within = ({ starts_at: startsAt, ends_at: endsAt }: Period, time: SQL) =>
  startsAt === null ? sql`${time} < ${endsAt}` : sql`${time} >= ${startsAt} AND ${time} < ${endsAt}`;

/** Keeps the books from being closed until the transaction ends. */
export const holdOffClose = (tx: Tx) => lockName(tx, "close_books");
