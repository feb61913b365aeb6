import { sql } from "drizzle-orm";
import type { Store } from "../platform/store.ts";

export interface DailyVolume {
  day: string;
  currency: string;
  receivedMinor: bigint;
  refundedMinor: bigint;
}

/** Money that came in and went back by card or bank, for each of the last days on the business's calendar. */
export async function readVolume({ db, clock }: Store, timeZone: string, days: number): Promise<DailyVolume[]> {
  const today = sql`(${clock.now()}::timestamptz AT TIME ZONE ${timeZone})::date`;
  const since = sql`(${today} - ${days - 1}::integer)::timestamp AT TIME ZONE ${timeZone}`;
  const { rows } = await db.execute<Record<"day" | "currency" | "received" | "refunded", string>>(sql`
    WITH moved AS (
      SELECT (at AT TIME ZONE ${timeZone})::date AS day, currency, sum(received) AS received, sum(refunded) AS refunded
      FROM (
        SELECT paid_at AS at, currency, amount_minor + corrected_minor AS received, 0 AS refunded FROM payments WHERE paid_at >= ${since}
        UNION ALL
        SELECT sent_at, currency, 0, external_minor FROM refunds WHERE sent_at >= ${since} AND state <> 'failed'
        UNION ALL
        SELECT occurred_at, object_currency, CASE WHEN type IN ('charge', 'payment') THEN object_amount_minor ELSE 0 END,
               CASE WHEN type LIKE '%refund%' THEN -object_amount_minor ELSE 0 END
        FROM balance_transactions WHERE occurred_at >= ${since} AND booked_to = 'imported' AND type IN ('charge', 'payment', 'refund', 'payment_refund')
      ) AS movements GROUP BY 1, 2
    )
    SELECT day::text, currency, coalesce(received, 0) AS received, coalesce(refunded, 0) AS refunded
    FROM (SELECT ${today} - back AS day FROM generate_series(0, ${days - 1}::integer) AS back) AS calendar
    CROSS JOIN (SELECT DISTINCT currency FROM moved) AS currencies
    LEFT JOIN moved USING (day, currency)
    ORDER BY currency, day`);
  return rows.map(({ day, currency, received, refunded }) => ({
    day,
    currency,
    receivedMinor: BigInt(received),
    refundedMinor: BigInt(refunded),
  }));
}
