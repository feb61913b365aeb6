import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { feeSchedules } from "@moneyspine/db";
import { formatMoney, money, percentToPpm, ppmToPercent, type Money } from "@moneyspine/money";
import { and, eq, isNull, or, type SQL } from "drizzle-orm";
import { audit } from "../../platform/audit/record.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { requireSeller } from "../sellers/seller.ts";

type Schedule = typeof feeSchedules.$inferSelect;

const ownOrDefault = (sellerId: string | SQL | undefined) =>
  or(isNull(feeSchedules.sellerId), eq(feeSchedules.sellerId, sellerId ?? ""));

const ownFirst = prepared((db, { sellerId, currency }: Given<"sellerId" | "currency">) =>
  db
    .select()
    .from(feeSchedules)
    .where(and(eq(feeSchedules.currency, currency), ownOrDefault(sellerId)))
    .orderBy(feeSchedules.sellerId),
);

/** The seller's own schedule in a currency, or else everybody's. Refuses a price that it does not allow. */
export async function scheduleFor(db: Queries, sellerId: string, price: Money, field: string): Promise<Schedule> {
  const { currency } = price;
  const [schedule] = await ownFirst(db, { sellerId, currency });
  if (!schedule) throw Refusal.ofField("currency_not_offered", field, `is in ${currency}, which has no fee schedule`);
  if (price.amountMinor < schedule.minimumPriceMinor) {
    throw Refusal.ofField(
      "invalid_line",
      field,
      `must be free or cost at least ${formatMoney(money(schedule.minimumPriceMinor, currency))}`,
    );
  }
  return schedule;
}

export const scheduleView = (schedule: Schedule, seller: string | undefined) => ({
  currency: schedule.currency,
  seller: schedule.sellerId === null ? null : (seller ?? null),
  percent: ppmToPercent(schedule.ratePpm),
  fixed_minor: schedule.fixedMinor,
  cap_minor: schedule.capMinor,
  minimum_price_minor: schedule.minimumPriceMinor,
  tax:
    schedule.taxCountry === null
      ? null
      : { percent: ppmToPercent(schedule.taxRatePpm ?? 0), country: schedule.taxCountry },
});

export function feeScheduleRoutes({ db }: Store): Route[] {
  const idOf = async (on: Queries, seller: string | undefined) =>
    seller === undefined ? undefined : (await requireSeller(on, seller, "seller")).id;
  return [
    atomicRoute(api.setFeeSchedule, async (tx, { params: { currency }, body, caller }) => {
      const sellerId = await idOf(tx, body.seller);
      const set = {
        ratePpm: percentToPpm(body.percent),
        fixedMinor: body.fixed_minor,
        capMinor: body.cap_minor,
        minimumPriceMinor: body.minimum_price_minor,
        taxRatePpm: body.tax ? percentToPpm(body.tax.percent) : null,
        taxCountry: body.tax?.country ?? null,
      };
      const saved = await tx
        .insert(feeSchedules)
        .values({ currency, sellerId, ...set })
        .onConflictDoUpdate({ target: [feeSchedules.currency, feeSchedules.sellerId], set })
        .returning();
      await audit(tx, { actor: caller, action: "fee_schedule.set", subjectId: sellerId ?? currency });
      return scheduleView(one(saved), body.seller);
    }),
    route(api.listFeeSchedules, async ({ query }) => {
      const rows = await db
        .select()
        .from(feeSchedules)
        .where(ownOrDefault(await idOf(db, query.seller)))
        .orderBy(feeSchedules.currency, feeSchedules.sellerId);
      return { data: rows.map((row) => scheduleView(row, query.seller)) };
    }),
  ];
}
