import * as api from "@moneyspine/contract/api";
import { sellers } from "@moneyspine/db";
import { sql } from "drizzle-orm";
import { z } from "zod";
import type { Settings } from "../../platform/config/settings.ts";
import { one } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";

type Schedule = z.output<typeof api.PayoutSchedule>;

/** The start of the first of the business's days after today on which a schedule pays. */
export async function nextPayoutAt(
  { BUSINESS_TIME_ZONE: zone }: Settings,
  tx: Tx,
  schedule: Schedule | null,
): Promise<Date | null> {
  if (schedule === null || schedule.interval === "manual") return null;
  const pays =
    schedule.interval === "weekly"
      ? sql`extract(isodow FROM day) = ${api.weekdays.indexOf(schedule.weekday) + 1}`
      : schedule.interval === "monthly"
        ? sql`extract(day FROM day) = least(${schedule.day}, extract(day FROM date_trunc('month', day) + interval '1 month - 1 day'))`
        : sql`true`;
  const { at } = one(
    await tx
      .select({ at: sql`min(day) AT TIME ZONE ${zone}`.mapWith(sellers.nextPayoutAt) })
      .from(
        sql`generate_series(1, 31) AS ahead, LATERAL (SELECT ((${tx.now}::timestamptz AT TIME ZONE ${zone})::date + ahead)::timestamp AS day) AS days`,
      )
      .where(pays),
  );
  return at;
}
