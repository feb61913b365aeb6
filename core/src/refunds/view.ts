import * as api from "@moneyspine/contract/api";
import { lineReversals, refunds } from "@moneyspine/db";
import type { LineShares } from "@moneyspine/money";
import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import type { RefundAllocation } from "../orders/kind.ts";
import { legsView, taxAmountsView } from "../orders/view.ts";
import { listPage, type ListSource } from "../platform/database/list.ts";
import { matches } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { Plan } from "./plan.ts";

type Booked = Pick<typeof lineReversals.$inferSelect, "restockedQuantity" | "taxAmounts">;

const allocationView = (
  position: number,
  allocation: LineShares & Booked & Pick<RefundAllocation, "quantity" | "amountMinor">,
) => ({
  position,
  quantity: allocation.quantity,
  restocked_quantity: allocation.restockedQuantity,
  amount_minor: allocation.amountMinor,
  tax_minor: allocation.taxMinor,
  tax_amounts: taxAmountsView(allocation.taxAmounts),
  legs: legsView(allocation),
});

type Parts = Omit<Plan, "allocations"> & Pick<typeof refunds.$inferSelect, "provider" | "currency">;

const partsView = (parts: Parts) => ({
  currency: parts.currency,
  amount_minor: parts.externalMinor + parts.walletMinor,
  external_minor: parts.externalMinor,
  wallet_minor: parts.walletMinor,
  provider: parts.provider,
  forfeited_minor: parts.forfeitedMinor,
  granted_minor: parts.grantedMinor,
  carried_minor: parts.carriedMinor,
  excess_minor: parts.excessMinor,
});

export function planView(parts: Parts, allocations: readonly (RefundAllocation & Booked)[]) {
  const lines = allocations.map((allocation) => allocationView(allocation.line.position, allocation));
  return { ...partsView(parts), lines };
}

export async function refundViews(db: Queries, rows: readonly (typeof refunds.$inferSelect)[]) {
  const reversed = await db
    .select()
    .from(lineReversals)
    .where(
      and(
        inArray(
          lineReversals.orderId,
          rows.map((row) => row.orderId),
        ),
        eq(lineReversals.cause, "refund"),
      ),
    )
    .orderBy(lineReversals.position);
  return rows.map((refund) => ({
    id: refund.id,
    order_id: refund.orderId,
    payment_id: refund.paymentId,
    state: refund.state,
    origin: refund.origin,
    ...partsView(refund),
    lines: reversed.filter((row) => row.referenceId === refund.id).map((row) => allocationView(row.position, row)),
    goodwill: refund.goodwill,
    provider_refund_id: refund.providerRefundId,
    failure_message: refund.failureMessage,
    created_at: refund.createdAt,
  }));
}

export const listRefunds = (source: ListSource, query: z.output<typeof api.listRefunds.query>) =>
  listPage(source, query, {
    id: refunds.id,
    time: refunds.createdAt,
    filters: [matches(refunds.orderId, query.order_id), matches(refunds.state, query.state)],
    read: async (where) => refundViews(source.db, await source.db.select().from(refunds).where(where)),
  });
