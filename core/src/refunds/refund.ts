import { Refusal } from "@moneyspine/contract";
import { refunds } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { eq, type SQL } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { credit, type Leg } from "../ledger/posting/legs.ts";
import type { Posting } from "../ledger/posting/post.ts";
import { readOrder } from "../orders/order.ts";
import { orderFacts } from "../orders/view.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import { insertRow, updateRow } from "../platform/database/rows.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { publishEvent } from "../platform/webhooks/publish.ts";
import { postAndCollect } from "../wallet/debt.ts";
import { refundViews } from "./view.ts";

export type Refund = typeof refunds.$inferSelect;

export async function findRefund(db: Queries, where: SQL | undefined): Promise<Refund | undefined> {
  const [refund] = await db.select().from(refunds).where(where);
  return refund;
}

export async function readRefund(db: Queries, id: string): Promise<Refund> {
  const refund = await findRefund(db, eq(refunds.id, id));
  if (!refund) throw new Refusal("not_found", `There is no refund ${id}.`);
  return refund;
}

/** The lock on a refund's order covers it. */
export function updateRefund(tx: Tx, id: string, changes: Partial<Refund>): Promise<Refund> {
  return updateRow(tx, refunds, id, changes);
}

export const refundPosting = (
  type: Posting["type"],
  refund: Refund,
  effectiveAt: Date,
  stripeObjectId?: string,
): Posting => ({
  type,
  reference: { type: "refund", id: refund.id },
  effectiveAt,
  stripeObjectId,
});

/** The first of a refund's two facts: the buyer is owed. `legs` say who bears it. */
export async function insertRefund(tx: Tx, values: typeof refunds.$inferInsert, legs: readonly Leg[]): Promise<Refund> {
  const refund = await insertRow(tx, refunds, values);
  const owed = money(refund.externalMinor + refund.walletMinor, refund.currency);
  await postAndCollect(tx, refundPosting("refund_granted", refund, refund.createdAt), [
    ...legs,
    credit(accounts.refundsPayable, owed),
  ]);
  await announceRefund(tx, "refund.created", refund);
  return refund;
}

export async function announceRefund(
  tx: Tx,
  type: `refund.${"created" | "succeeded" | "failed"}`,
  refund: Refund,
): Promise<void> {
  const order = orderFacts(await readOrder(tx, refund.orderId));
  await publishEvent(tx, type, refund.orderId, { order, refund: one(await refundViews(tx, [refund])) });
}
