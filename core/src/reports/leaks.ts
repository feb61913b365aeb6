import * as api from "@moneyspine/contract/api";
import { money, sumOver } from "@moneyspine/money";
import { sql } from "drizzle-orm";
import { z } from "zod";
import { within, type Period } from "../ledger/periods/period.ts";
import type { Queries } from "../platform/database/pool.ts";
import { leakedAt, leakTotals, listLeaks } from "../sync/import/views.ts";
import type { Cell } from "./spreadsheet.ts";

type LeakReport = z.output<typeof api.LeakReport>;

const maxListed = 10_000;

/** Where imported sales lost money, by the date of the refund, dispute or transfer that lost it. */
export async function leakReport(db: Queries, period: Period): Promise<LeakReport> {
  const inPeriod = sql`(${within(period, leakedAt)})`;
  const listed = await listLeaks(db, inPeriod, maxListed);
  const currencies = [...Map.groupBy(await leakTotals(db, inPeriod), ({ currency }) => currency)].map(
    ([currency, totals]) => ({
      currency,
      leaks: listed.filter((leak) => leak.currency === currency),
      totals,
      total_minor: sumOver(totals, (total) => total.amount_minor),
    }),
  );
  return { period, currencies };
}

export const leakRows = ({ currencies }: LeakReport): Cell[][] => [
  ["currency", "leak", "id", "date", "seller", "stripe_ids", "amount", "debt"],
  ...currencies.flatMap(({ currency, leaks, total_minor: totalMinor }) => {
    const sumRow = (name: string, amountMinor: bigint) => [
      currency,
      name,
      null,
      null,
      null,
      null,
      money(amountMinor, currency),
      null,
    ];
    const unlistedMinor = totalMinor - sumOver(leaks, (leak) => leak.amount_minor);
    return [
      ...leaks.map((leak) => [
        currency,
        leak.kind,
        leak.id,
        leak.occurred_at,
        leak.seller,
        leak.stripe_ids.join(" "),
        money(leak.amount_minor, currency),
        money(leak.debt_minor, currency),
      ]),
      ...(unlistedMinor > 0n ? [sumRow("smaller_leaks", unlistedMinor)] : []),
      sumRow("total", totalMinor),
    ];
  }),
];
