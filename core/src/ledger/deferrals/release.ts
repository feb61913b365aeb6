import { revenueSchedules } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { isNull, sql, type SQL } from "drizzle-orm";
import { hourSeconds, minuteSeconds } from "../../platform/clock.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Job } from "../../platform/jobs/job.ts";
import type { ConfiguredStore } from "../../platform/store.ts";
import { accounts } from "../accounts/chart.ts";
import { dayOf, endOf, justBefore } from "../periods/calendar.ts";
import { holdOffClose } from "../periods/period.ts";
import { signedLeg } from "../posting/legs.ts";
import { postAll } from "../posting/post.ts";
import { unearnedAt } from "./schedule.ts";

const openFrom = sql`(SELECT starts_at FROM ledger_open_period)`;

/** When a row of `revenue_schedules` counts from, or will once it is posted. */
export const countsFrom = sql`coalesce(booked_at, greatest(effective_at, ${openFrom}))`;

export const deferredEntries = sql`ledger_entries WHERE account_id = ANY(ARRAY(SELECT id FROM ledger_accounts WHERE type = 'deferred_revenue'))`;

/** At each `until` of a query, what the schedules leave unearned less what the ledger has deferred, by `currency`. */
export const shortfalls = (times: SQL) => sql`(
  SELECT until, currency, sum(minor) AS minor FROM (${times}) AS times, LATERAL (
    SELECT currency, sum(${unearnedAt(sql`until`)}) AS minor FROM revenue_schedules WHERE booked_at < until AND ends_at > until GROUP BY 1
    UNION ALL
    SELECT currency, sum(amount_minor) FROM ${deferredEntries} AND effective_at < until GROUP BY 1
    UNION ALL
    SELECT currency, 0 FROM ledger_accounts WHERE type = 'sales'
  ) AS sides GROUP BY 1, 2) AS shortfall`;

/**
 * Makes `deferred_revenue` right at the end of every open day that may have changed, today included. It posts only
 * differences, so a run that is repeated posts nothing, and one that was missed is made up for day by day.
 */
export async function releaseRevenue(tx: Tx, timeZone: string, alsoFrom = tx.now): Promise<void> {
  holdOffClose(tx);
  if ((await tx.select({ id: revenueSchedules.id }).from(revenueSchedules).limit(1)).length === 0) return;
  const booked = await tx
    .update(revenueSchedules)
    .set({ bookedAt: countsFrom })
    .where(isNull(revenueSchedules.bookedAt))
    .returning({ at: revenueSchedules.effectiveAt });
  const earliest = booked.reduce((time, { at }) => (at < time ? at : time), alsoFrom);

  // Every day has been posted up to the latest posting. With none, the first row's day is the first that can need one.
  const posted = sql`coalesce((SELECT max(effective_at) FROM ${deferredEntries}), (SELECT min(booked_at) FROM revenue_schedules))`;
  const firstDay = dayOf(sql`greatest(least(${earliest}::timestamptz, ${posted}), ${openFrom})`, timeZone);
  const dayEnds = sql`
    SELECT ${endOf(sql`(first + later)`, timeZone)} AS until
    FROM (SELECT ${firstDay} AS first OFFSET 0) AS days, generate_series(0, ${dayOf(sql`${tx.now}::timestamptz`, timeZone)} - first) AS later`;
  const days = await tx
    .select({
      until: sql`until`.mapWith(revenueSchedules.endsAt),
      currency: sql<string>`currency`,
      minor: sumMinor(sql`minor`),
    })
    .from(shortfalls(dayEnds))
    .groupBy(sql`until, currency`)
    .orderBy(sql`until, currency`);

  const addedMinor = new Map<string, bigint>();
  const entries = days.flatMap(({ until, currency, minor }) => {
    const amountMinor = minor - (addedMinor.get(currency) ?? 0n);
    addedMinor.set(currency, minor);
    if (amountMinor === 0n) return [];
    return {
      type: "revenue_deferral",
      reference: { type: "deferral", id: tx.newId("dfr") },
      effectiveAt: until > tx.now ? tx.now : justBefore(until),
      legs: [
        signedLeg(accounts.sales, money(amountMinor, currency)),
        signedLeg(accounts.deferredRevenue, money(-amountMinor, currency)),
      ],
    } as const;
  });
  await postAll(tx, entries);
}

export const releaseRevenueJob = ({ transact, settings }: ConfiguredStore): Job => ({
  name: "release_revenue",
  everySeconds: hourSeconds,
  whenBusy: {
    everySeconds: minuteSeconds,
    isBusy: () => sql`EXISTS (SELECT FROM revenue_schedules WHERE booked_at IS NULL)`,
  },
  run: () => transact((tx) => releaseRevenue(tx, settings.BUSINESS_TIME_ZONE)),
});
