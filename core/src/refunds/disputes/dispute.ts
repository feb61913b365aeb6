import * as api from "@moneyspine/contract/api";
import { balanceTransactions, disputes, disputeTransactions } from "@moneyspine/db";
import { and, eq, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import { listPage, type ListSource } from "../../platform/database/list.ts";
import { byId, matches } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import { isUndecided } from "./undecided.ts";

export type Dispute = typeof disputes.$inferSelect;

/** The disputes that stand in the way of a refund: those still open, and those that took money for good. */
export function chargebacksOf(db: Queries, paymentId: string): Promise<Dispute[]> {
  return db
    .select()
    .from(disputes)
    .where(and(eq(disputes.paymentId, paymentId), inArray(disputes.state, ["open", "lost"])));
}

export async function firstDisputedAt(db: Queries, orderId: string): Promise<Date | undefined> {
  const [first] = await db
    .select()
    .from(disputes)
    .where(eq(disputes.orderId, orderId))
    .orderBy(disputes.openedAt)
    .limit(1);
  return first?.openedAt;
}

export async function disputeViews(db: Queries, rows: readonly Dispute[]) {
  const { id, currency, feeMinor } = balanceTransactions;
  const { disputeId, balanceTransactionId } = disputeTransactions;
  const fees = await db
    .select({ disputeId, currency, amountMinor: sumMinor(feeMinor) })
    .from(disputeTransactions)
    .innerJoin(balanceTransactions, eq(id, balanceTransactionId))
    .where(inArray(disputeId, rows.map(byId)))
    .groupBy(disputeId, currency);
  return rows.map((dispute) => ({
    id: dispute.id,
    order_id: dispute.orderId,
    payment_id: dispute.paymentId,
    provider_dispute_id: dispute.providerDisputeId,
    state: dispute.state,
    reason: dispute.reason,
    currency: dispute.currency,
    amount_minor: dispute.amountMinor,
    withheld_minor: dispute.withheldMinor,
    fees: fees
      .filter((fee) => fee.disputeId === dispute.id)
      .map((fee) => ({ currency: fee.currency, amount_minor: fee.amountMinor })),
    respond_by: dispute.respondBy,
    opened_at: dispute.openedAt,
  }));
}

/** Undecided disputes by their deadline, then those that take no answer, and then the decided ones, newest first. */
const urgency = sql`CASE WHEN ${isUndecided} THEN coalesce(extract(epoch FROM ${disputes.respondBy}), 1e11)
  ELSE 1e12 - extract(epoch FROM ${disputes.openedAt}) END`;

export const listDisputes = (source: ListSource, query: z.output<typeof api.listDisputes.query>) =>
  listPage(source, query, {
    id: disputes.id,
    time: disputes.openedAt,
    sortBy: query.sort === "deadline" ? urgency : undefined,
    filters: [matches(disputes.orderId, query.order_id), matches(disputes.state, query.state)],
    read: async (where) => disputeViews(source.db, await source.db.select().from(disputes).where(where)),
  });
