import { Refusal } from "@moneyspine/contract";
import {
  cancellationResults,
  orderLines,
  orders,
  products,
  productVersions,
  refunds,
  ticketedEvents,
  ticketTypes,
} from "@moneyspine/db";
import { and, count, desc, eq, inArray, ne, notExists, or, sql, type SQL } from "drizzle-orm";
import pMap from "p-map";
import { readOrder } from "../../orders/order.ts";
import { cancelOrder } from "../../payments/attempts/close.ts";
import type { Payments } from "../../payments/context.ts";
import { audit } from "../../platform/audit/record.ts";
import { idsWhere, olderThan, toPage, type PageRequest } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { updateRow } from "../../platform/database/rows.ts";
import { countRows, sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { isOutage } from "../../platform/failures.ts";
import { workThrough } from "../../platform/jobs/due-rows.ts";
import type { Job, JobRun } from "../../platform/jobs/job.ts";
import { clearNotices, raiseNotice } from "../../platform/notices/notice.ts";
import { requestRefund } from "../../refunds/request.ts";
import { typesOf, type TicketedEvent } from "./event.ts";
import { unreturnedMinor } from "./unrefunded.ts";

/** One that closed unpaid cannot settle any more, and needs nothing. */
function liveOrdersOf(db: Queries, eventId: string): SQL | undefined {
  const ofEvent = db
    .select({ id: orderLines.orderId })
    .from(orderLines)
    .innerJoin(productVersions, eq(productVersions.id, orderLines.productVersionId))
    .where(and(eq(orderLines.kind, "ticket"), inArray(productVersions.productId, typesOf(db, eventId))));
  return and(inArray(orders.id, ofEvent), inArray(orders.state, ["pending", "processing", "paid"]));
}

const hasNoResult = sql`NOT EXISTS (SELECT FROM cancellation_results WHERE order_id = orders.id)`;
const stillToDo = (db: Queries, eventId: string) => and(liveOrdersOf(db, eventId), hasNoResult);

export async function previewCancellation(db: Queries, event: TicketedEvent) {
  const tally = one(
    await db
      .select({
        paid_orders: count(orders.paidAt),
        open_orders: count(sql`nullif(${orders.state}, 'paid')`),
        refundable_minor: sumMinor(unreturnedMinor),
      })
      .from(orders)
      .where(and(liveOrdersOf(db, event.id), sql`(${hasNoResult} OR ${unreturnedMinor} > 0)`)),
  );
  return { state: event.state, currency: event.currency, ...tally };
}

/** Stops sales at once, and leaves the orders to the job. A repeat takes up those whose refund was refused or has failed. */
export async function cancelEvent(
  tx: Tx,
  event: TicketedEvent,
  operator: { actor: string; reason: string },
): Promise<TicketedEvent> {
  await tx
    .update(products)
    .set({ active: false })
    .where(inArray(products.id, typesOf(tx, event.id)));
  await tx.update(ticketTypes).set({ cancelled: true }).where(eq(ticketTypes.eventId, event.id));
  const isUnfinished = sql`EXISTS (SELECT FROM orders WHERE orders.id = cancellation_results.order_id AND ${unreturnedMinor} > 0)`;
  await tx
    .delete(cancellationResults)
    .where(
      and(eq(cancellationResults.eventId, event.id), or(eq(cancellationResults.outcome, "refused"), isUnfinished)),
    );
  await clearNotices(tx, ["cancellation_incomplete"], event.id);
  await audit(tx, { ...operator, action: "ticketed_event.cancelled", subjectId: event.id });
  return updateRow(tx, ticketedEvents, event.id, { state: "cancelling" });
}

export function cancellationJob(payments: Payments): Job {
  const { db, settings } = payments;
  const isCancelling = eq(ticketedEvents.state, "cancelling");

  async function undoOrders(eventId: string, run: JobRun): Promise<void> {
    // A bank debit on its way has to end first.
    const among = and(stillToDo(db, eventId), ne(orders.state, "processing"));
    const rows = { name: `cancel_events:${eventId}`, id: orders.id, dueAt: [orders.createdAt], among };
    await workThrough(payments, rows, (orderId) => undoAndRecord(payments, eventId, orderId), run);
    const anyLeft = db.select().from(orders).where(stillToDo(db, eventId));
    await db
      .update(ticketedEvents)
      .set({ state: "cancelled" })
      .where(and(eq(ticketedEvents.id, eventId), notExists(anyLeft)));
  }

  return {
    name: "cancel_events",
    everySeconds: 10,
    due: () => sql`SELECT FROM ${ticketedEvents} WHERE ${isCancelling}`,
    async run(run) {
      const eventIds = await idsWhere(db, ticketedEvents.id, isCancelling);
      await pMap(eventIds, (eventId) => undoOrders(eventId, run), { concurrency: settings.JOB_CONCURRENCY });
    },
  };
}

async function undoAndRecord(payments: Payments, eventId: string, orderId: string): Promise<void> {
  const result = await undoOrder(payments, orderId);
  await payments.transact(async (tx) => {
    await tx
      .insert(cancellationResults)
      .values({ orderId, eventId, ...result })
      .onConflictDoNothing();
    const message = `Some orders of ${eventId} could not be refunded. See its results, then cancel it again.`;
    if (result.outcome === "refused") await raiseNotice(tx, "cancellation_incomplete", eventId, message);
  });
}

async function undoOrder(
  payments: Payments,
  orderId: string,
): Promise<Pick<typeof cancellationResults.$inferInsert, "outcome" | "refundId" | "detail">> {
  if ((await readOrder(payments.db, orderId)).state === "pending") {
    // If it turns out to be paid this throws, and the next run refunds it.
    await cancelOrder(payments, orderId, "system");
    return { outcome: "closed" };
  }
  // The key of a refund that has failed would only return that refund.
  const failures = await countRows(
    payments.db,
    refunds,
    and(eq(refunds.orderId, orderId), eq(refunds.state, "failed")),
  );
  try {
    const refund = await requestRefund(payments, orderId, {
      key: failures > 0 ? `event_cancelled:${failures}` : "event_cancelled",
      origin: "event_cancelled",
      destination: "original",
      actor: "system",
    });
    return { outcome: "refunded", refundId: refund.id };
  } catch (error) {
    if (!(error instanceof Refusal) || isOutage(error) || error.code === "order_not_paid") throw error;
    return error.code === "nothing_to_refund"
      ? { outcome: "nothing_left" }
      : { outcome: "refused", detail: error.message };
  }
}

export async function listCancellationResults(db: Queries, eventId: string, { limit, cursor }: PageRequest) {
  const { orderId, outcome, refundId, detail } = cancellationResults;
  const rows = await db
    .select({ order_id: orderId, outcome, refund_id: refundId, refund_state: refunds.state, detail })
    .from(cancellationResults)
    .leftJoin(refunds, eq(refunds.id, refundId))
    .where(and(eq(cancellationResults.eventId, eventId), olderThan(orderId, cursor)))
    .orderBy(desc(orderId))
    .limit(limit + 1);
  return toPage(rows, limit, (row) => row.order_id);
}
