/**
 * Revenue for a period of service is earned in equal parts, one for each day that has begun. A sale posts all of it to
 * `sales`, and `release.ts` keeps the unearned part in `deferred_revenue`. The caller holds the lock of the source's order.
 */
import { revenueSchedules } from "@moneyspine/db";
import { desc, eq, sql, type SQL } from "drizzle-orm";
import { daySeconds, hourSeconds } from "../../platform/clock.ts";
import type { Tx } from "../../platform/database/transaction.ts";

type Schedule = typeof revenueSchedules.$inferSelect;
export type ServicePeriod = Pick<Schedule, "startsAt" | "endsAt">;

const wholePpb = 1_000_000_000;

const daysInPeriod = sql`greatest(round(extract(epoch FROM ends_at - starts_at) / ${daySeconds}), 1)`;

/** The hour allows for the day on which the clocks go back. */
const daysBegun = (time: SQL) => sql`CASE WHEN ${time} >= ends_at THEN ${daysInPeriod} ELSE least(${daysInPeriod},
  greatest(ceil((extract(epoch FROM ${time} - starts_at) - ${hourSeconds}) / ${daySeconds}), 0)) END`;

/** How much of a row of `revenue_schedules` is unearned at a time. It rounds toward zero, so a row and its opposite cancel. */
export const unearnedAt = (time: SQL) =>
  sql`div(revenue_minor::numeric * share_ppb * (${daysInPeriod} - ${daysBegun(time)}), ${daysInPeriod} * ${wholePpb})`;

export async function deferRevenue(
  tx: Tx,
  schedule: Omit<typeof revenueSchedules.$inferInsert, "sharePpb" | "bookedAt">,
): Promise<void> {
  if (schedule.revenueMinor !== 0n) await tx.insert(revenueSchedules).values({ ...schedule, sharePpb: wholePpb });
}

/** The row that now stands for each line, with the share of its revenue that is still to be earned. */
async function currentSchedules(tx: Tx, where: SQL) {
  const leftPpb = sql`div(share_ppb * (${daysInPeriod} - ${daysBegun(sql`${tx.now}::timestamptz`)}), ${daysInPeriod})`;
  const rows = await tx
    .select({ schedule: revenueSchedules, leftPpb: leftPpb.mapWith(Number) })
    .from(revenueSchedules)
    .where(where)
    .orderBy(desc(revenueSchedules.id));
  const byLine = Map.groupBy(rows, ({ schedule }) => `${schedule.sourceId} ${schedule.position}`);
  return [...byLine.values()].flatMap((own) => own.slice(0, 1));
}

async function replace(tx: Tx, before: Schedule, changes: Partial<Omit<Schedule, "id">>): Promise<void> {
  const row = { ...before, id: undefined, effectiveAt: tx.now, bookedAt: null };
  await tx.insert(revenueSchedules).values([
    { ...row, revenueMinor: -before.revenueMinor },
    { ...row, ...changes },
  ]);
}

/** After a refund, what is left of a line's revenue is earned over the same days. */
export async function changeRevenue(
  tx: Tx,
  sourceId: string,
  changes: readonly { position: number; revenueMinor: bigint }[],
): Promise<void> {
  for (const { schedule } of await currentSchedules(tx, eq(revenueSchedules.sourceId, sourceId))) {
    const changeMinor = changes.find(({ position }) => position === schedule.position)?.revenueMinor ?? 0n;
    if (changeMinor !== 0n) await replace(tx, schedule, { revenueMinor: schedule.revenueMinor + changeMinor });
  }
}

/** After a change of plan, what has not been earned is earned over the rest of this period instead. */
export async function movePeriod(tx: Tx, followsId: string, period: ServicePeriod): Promise<void> {
  const fromNow = (time: Date) => Math.max(time.getTime(), tx.now.getTime());
  for (const { schedule, leftPpb } of await currentSchedules(tx, eq(revenueSchedules.followsId, followsId))) {
    const isSame =
      fromNow(schedule.startsAt) === fromNow(period.startsAt) && schedule.endsAt.getTime() === period.endsAt.getTime();
    if (leftPpb > 0 && !isSame)
      await replace(tx, schedule, {
        sharePpb: leftPpb,
        startsAt: new Date(fromNow(period.startsAt)),
        endsAt: period.endsAt,
      });
  }
}
