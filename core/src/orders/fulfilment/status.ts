import { fulfilmentReports, fulfilments, webhookDeliveries } from "@moneyspine/db";
import { desc, eq, inArray, sql } from "drizzle-orm";
import type { Queries } from "../../platform/database/pool.ts";

const worstFirst = ["failed", "pending", "delivered"] as const;

/** Each order's fulfilment operation. It is as far along as the delivery that is furthest behind. */
export async function readFulfilments(db: Queries, orderIds: string[]) {
  const rows = await db
    .select({ fulfilment: fulfilments, states: sql<(string | null)[]>`array_agg(${webhookDeliveries.state})` })
    .from(fulfilments)
    .leftJoin(webhookDeliveries, eq(webhookDeliveries.eventId, fulfilments.eventId))
    .where(inArray(fulfilments.orderId, orderIds))
    .groupBy(fulfilments.id);
  const reports = await db
    .select()
    .from(fulfilmentReports)
    .where(inArray(fulfilmentReports.orderId, orderIds))
    .orderBy(desc(fulfilmentReports.id));
  return new Map(
    rows.map(({ fulfilment: { id, orderId, eventId }, states }) => {
      const state = worstFirst.find((candidate) => states.includes(candidate)) ?? "unsent";
      return [
        orderId,
        {
          id,
          event_id: eventId,
          state,
          outcome: reports.find((report) => report.orderId === orderId)?.outcome ?? null,
        },
      ] as const;
    }),
  );
}
