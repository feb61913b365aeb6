import { disputes, refunds } from "@moneyspine/db";
import { and, inArray, type SQL } from "drizzle-orm";
import { ordersOf } from "../orders/personal-data.ts";
import { idsWhere } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import { disputeViews } from "./disputes/dispute.ts";
import { isUndecided } from "./disputes/undecided.ts";
import { refundViews } from "./view.ts";

export async function exportRefunds(db: Queries, own: SQL) {
  return {
    refunds: await refundViews(db, await db.select().from(refunds).where(inArray(refunds.orderId, own))),
    disputes: await disputeViews(db, await db.select().from(disputes).where(inArray(disputes.orderId, own))),
  };
}

export function unfinishedRefunds(db: Queries, customerId: string): Promise<string[]> {
  const { id, orderId, state } = refunds;
  return idsWhere(db, id, and(inArray(orderId, ordersOf(customerId)), inArray(state, ["requested", "pending"])));
}

export const undecidedDisputesOf = (db: Queries, customerId: string) =>
  idsWhere(db, disputes.id, and(inArray(disputes.orderId, ordersOf(customerId)), isUndecided));
