import { orderLines, orders, sellerFormerAccounts } from "@moneyspine/db";
import { and, eq, sql } from "drizzle-orm";
import pMap from "p-map";
import { cancelOrder } from "../../payments/attempts/close.ts";
import type { Payments } from "../../payments/context.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { rowJob } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";

const isForFormerAccount = sql`EXISTS (
  SELECT FROM ${orderLines} JOIN ${sellerFormerAccounts} ON ${sellerFormerAccounts.stripeAccountId} = ${orderLines.kindTerms} ->> 'account'
  WHERE ${orderLines.orderId} = ${orders.id} AND ${orderLines.kind} = 'ticket')`;

/** A ticket order freezes its seller's Stripe account. Once that is replaced, paying the order would send the money there. */
const isMisdirected = and(eq(orders.state, "pending"), isForFormerAccount);

/** For a replacement, which should not answer before it has tried every one. */
export async function cancelMisdirectedOrders(payments: Payments): Promise<void> {
  const { db, log, settings } = payments;
  const cancel = (id: string) =>
    cancelOrder(payments, id, "system").catch((error: unknown) =>
      log.warn({ error, subject_id: id }, "left for a later run"),
    );
  await pMap(await idsWhere(db, orders.id, isMisdirected), cancel, { concurrency: settings.JOB_CONCURRENCY });
}

/** Takes up what a replacement could not cancel at once, or what was being ordered at that moment. */
export function misdirectedOrdersJob(payments: Payments): Job {
  const rows = { name: "cancel_misdirected_orders", id: orders.id, dueAt: [orders.createdAt], among: isMisdirected };
  return rowJob(payments, 10, rows, (id) => cancelOrder(payments, id, "system"));
}
