import type * as api from "@moneyspine/contract/api";
import { revenueSchedules } from "@moneyspine/db";
import { money, sumOver } from "@moneyspine/money";
import { sql } from "drizzle-orm";
import type { z } from "zod";
import { countsFrom } from "../../ledger/deferrals/release.ts";
import { unearnedAt } from "../../ledger/deferrals/schedule.ts";
import { resolvePeriod, type Period } from "../../ledger/periods/period.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { beforeEnd, entryParts, type PartsOf } from "../figures/parts.ts";
import type { Cell } from "../spreadsheet.ts";
import { readMovements } from "./movements.ts";

type DeferredRevenue = z.output<typeof api.DeferredRevenue>;

const maxListed = 10_000;

/** What has been paid for and not yet earned at a period's end, or at the end of today if that comes first. */
export async function deferredRevenue(tx: Tx, period: Period): Promise<DeferredRevenue> {
  const { ends_at: until } = period.ends_at > tx.now ? await resolvePeriod(tx, {}, period.time_zone, tx.now) : period;
  const { sourceId, position, currency, revenueMinor, startsAt, endsAt } = revenueSchedules;
  const deferredMinor = sumMinor(unearnedAt(sql`${until}::timestamptz`));
  const isBooked = sql`${countsFrom} < ${until}`;
  const latest = (time: typeof startsAt | typeof endsAt) =>
    sql`(array_agg(${time} ORDER BY id DESC))[1]`.mapWith(startsAt);

  const items = await tx
    .select({
      currency,
      item: {
        source_id: sourceId,
        position,
        starts_at: latest(startsAt),
        ends_at: latest(endsAt),
        revenue_minor: sumMinor(revenueMinor),
        deferred_minor: deferredMinor,
      },
    })
    .from(revenueSchedules)
    .where(sql`${isBooked} AND source_id IN (SELECT source_id FROM revenue_schedules WHERE ends_at > ${until})`)
    .groupBy(sourceId, position, currency)
    .having(sql`${deferredMinor} <> 0`)
    .orderBy(sql`${deferredMinor} DESC`, sourceId, position)
    .limit(maxListed);
  const totals = await tx
    .select({ currency, deferredMinor })
    .from(revenueSchedules)
    .where(sql`${isBooked} AND ends_at > ${until}`)
    .groupBy(currency);

  const currencies = (await readMovements(tx, period))
    .filter(({ type }) => type === "deferred_revenue")
    .map((movement) => {
      const isOwn = (row: { currency: string }) => row.currency === movement.currency;
      return {
        currency: movement.currency,
        items: items.filter(isOwn).map(({ item }) => item),
        deferred_minor: sumOver(totals.filter(isOwn), (total) => total.deferredMinor),
        ledger_minor: -movement.closingMinor,
      };
    });
  return {
    period,
    currencies: currencies.filter(
      (part) => part.items.length > 0 || part.deferred_minor !== 0n || part.ledger_minor !== 0n,
    ),
  };
}

export const deferredRevenueRows = ({ currencies }: DeferredRevenue): Cell[][] => [
  ["currency", "source", "line", "starts_at", "ends_at", "revenue", "deferred"],
  ...currencies.flatMap(({ currency, items, ...totals }) => [
    ...items.map((item) => [
      currency,
      item.source_id,
      item.position,
      item.starts_at,
      item.ends_at,
      money(item.revenue_minor, currency),
      money(item.deferred_minor, currency),
    ]),
    [currency, "total", null, null, null, null, money(totals.deferred_minor, currency)],
    [currency, "deferred_revenue", null, null, null, null, money(totals.ledger_minor, currency)],
  ]),
];

/** One posting releases many sales, so only the totals have entries of their own. */
export const deferredRevenueParts: PartsOf = (period, { row }) =>
  row.line === undefined ? entryParts(-1, sql`account.type = 'deferred_revenue' AND ${beforeEnd(period)}`) : undefined;
