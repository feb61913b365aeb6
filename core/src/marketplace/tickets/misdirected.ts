import { orderLines, orders, sellerFormerAccounts } from "@moneyspine/db";
import { and, eq, sql } from "drizzle-orm";
import { cancelOrder } from "../../payments/attempts/close.ts";
import type { Payments } from "../../payments/context.ts";
import { forEachIsolated, type Job } from "../../platform/jobs/job.ts";

const batchSize = 100;

/** A ticket order freezes its seller's Stripe account. Once that is replaced, paying the order would send the money there. */
export async function cancelMisdirectedOrders(payments: Payments): Promise<void> {
  const misdirected = await payments.db
    .selectDistinct({ id: orders.id })
    .from(orders)
    .innerJoin(orderLines, eq(orderLines.orderId, orders.id))
    .innerJoin(
      sellerFormerAccounts,
      eq(sellerFormerAccounts.stripeAccountId, sql`${orderLines.kindTerms} ->> 'account'`),
    )
    .where(and(eq(orders.state, "pending"), eq(orderLines.kind, "ticket")))
    .orderBy(orders.id)
    .limit(batchSize);
  await forEachIsolated(payments, misdirected, (id) => cancelOrder(payments, id, "system"));
}

/** Takes up what a replacement could not cancel at once, or what was being ordered at that moment. */
export const misdirectedOrdersJob = (payments: Payments): Job => ({
  name: "cancel_misdirected_orders",
  everySeconds: 10,
  run: () => cancelMisdirectedOrders(payments),
});
