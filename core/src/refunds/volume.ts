import { sql } from "drizzle-orm";
import { sumMinor } from "../platform/database/sums.ts";
import type { Store } from "../platform/store.ts";

export type Volume = Awaited<ReturnType<typeof readVolume>>[number];

/**
 * For each of the last days or months on the business's calendar: the money that came in and went back by card or
 * bank, our commission, and Stripe's fees.
 */
export function readVolume({ db, clock }: Store, timeZone: string, unit: "day" | "month", count: number) {
  const start = (time: unknown) => sql`date_trunc(${unit}, ${time}::timestamptz AT TIME ZONE ${timeZone})`;
  const back = (steps: unknown) => sql`(${start(clock.now())} - ${steps}::integer * ${`1 ${unit}`}::interval)`;
  const since = sql`(${back(count - 1)} AT TIME ZONE ${timeZone})`;
  const total = (figure: string) => sumMinor(sql`CASE figure WHEN ${figure} THEN minor END`);
  return db
    .select({
      label: sql<string>`to_char(began, ${unit === "day" ? "YYYY-MM-DD" : "YYYY-MM"})`,
      currency: sql<string>`currency`,
      sales: total("sales"),
      refunds: total("refunds"),
      commission: total("commission"),
      stripe_fees: total("stripe_fees"),
    })
    .from(
      sql`(
        WITH moved AS (
          SELECT ${start(sql`at`)} AS began, currency, figure, sum(minor) AS minor FROM (
            SELECT paid_at AS at, currency, 'sales' AS figure, amount_minor + corrected_minor AS minor FROM payments WHERE paid_at >= ${since}
            UNION ALL
            SELECT sent_at, currency, 'refunds', external_minor FROM refunds WHERE sent_at >= ${since} AND state <> 'failed'
            UNION ALL
            SELECT occurred_at, object_currency, CASE WHEN type LIKE '%refund' THEN 'refunds' ELSE 'sales' END, abs(object_amount_minor)
            FROM balance_transactions
            WHERE occurred_at >= ${since} AND booked_to = 'imported' AND type IN ('charge', 'payment', 'refund', 'payment_refund')
            UNION ALL
            SELECT effective_at, account.currency, type, CASE type WHEN 'commission' THEN -amount_minor ELSE amount_minor END
            FROM ledger_accounts AS account JOIN ledger_entries ON account_id = account.id
            WHERE type IN ('commission', 'stripe_fees') AND effective_at >= ${since}
          ) AS movements GROUP BY 1, 2, 3)
        SELECT * FROM (SELECT ${back(sql`step`)} AS began FROM generate_series(0, ${count - 1}::integer) AS step) AS calendar
        CROSS JOIN (SELECT DISTINCT currency FROM moved) AS currencies
        LEFT JOIN moved USING (began, currency)) AS volume`,
    )
    .groupBy(sql`currency, began`)
    .orderBy(sql`currency, began`);
}
