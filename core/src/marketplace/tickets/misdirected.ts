import { orderLines, orders, sellerFormerAccounts } from "@moneyspine/db";
import { and, eq, sql } from "drizzle-orm";
import { cancelOrder } from "../../payments/attempts/close.ts";
import type { Payments } from "../../payments/context.ts";
import { rowJob } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";

const isForFormerAccount = sql`EXISTS (
  SELECT FROM ${orderLines} JOIN ${sellerFormerAccounts} ON ${sellerFormerAccounts.stripeAccountId} = ${orderLines.kindTerms} ->> 'account'
  WHERE ${orderLines.orderId} = ${orders.id} AND ${orderLines.kind} = 'ticket')`;

/**
 * A ticket order freezes its seller's Stripe account. Once that is replaced, paying the order would send the money there.
 * A replacement runs this at once, and the job takes up what that could not cancel or what was being ordered just then.
 */
export function misdirectedOrdersJob(payments: Payments): Job {
  const among = and(eq(orders.state, "pending"), isForFormerAccount);
  const rows = { name: "cancel_misdirected_orders", id: orders.id, dueAt: [orders.createdAt], among };
  return rowJob(payments, 10, rows, (id) => cancelOrder(payments, id, "system"));
}
