import { sellerEarnings } from "@moneyspine/db";
import { eq, sql } from "drizzle-orm";
import { lockOrder } from "../../orders/order.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import { readRow, updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";

export type Earning = typeof sellerEarnings.$inferSelect;

export function readEarning(db: Queries, id: string): Promise<Earning> {
  return readRow(db, sellerEarnings, id);
}

/** Locks the earning's order, which holds its refunds still, and then the earning. */
export async function lockEarning(tx: Tx, id: string): Promise<Earning> {
  const { orderId } = await readEarning(tx, id);
  if (orderId) await lockOrder(tx, orderId);
  return one(await tx.select().from(sellerEarnings).where(eq(sellerEarnings.id, id)).for("no key update"));
}

export function updateEarning(tx: Tx, id: string, changes: Partial<Omit<Earning, "dueMinor">>): Promise<Earning> {
  return updateRow(tx, sellerEarnings, id, changes);
}

/** Adds to what a seller has earned on an order. `first` gives the terms if this is the first that is heard of it. */
export async function addEarning(
  tx: Tx,
  of: Pick<Earning, "sellerId" | "orderId" | "currency">,
  amountMinor: bigint,
  first: Partial<Pick<Earning, "releaseAt" | "awaitsDestinationTransfer" | "checkAt">>,
): Promise<Earning> {
  const terms = { releaseAt: null, awaitsDestinationTransfer: false, checkAt: null, ...first };
  return one(
    await addOrOpen(tx, { id: tx.newId("ern"), ...of, earnedMinor: amountMinor, ...terms, createdAt: tx.now }),
  );
}

type Opening =
  | "id"
  | "sellerId"
  | "orderId"
  | "currency"
  | "earnedMinor"
  | "createdAt"
  | "releaseAt"
  | "awaitsDestinationTransfer"
  | "checkAt";

const addOrOpen = prepared((db, given: Given<Opening>) => {
  const { id, sellerId, orderId, currency, earnedMinor, releaseAt, awaitsDestinationTransfer, checkAt, createdAt } =
    given;
  return db
    .insert(sellerEarnings)
    .values({ id, sellerId, orderId, currency, earnedMinor, releaseAt, awaitsDestinationTransfer, checkAt, createdAt })
    .onConflictDoUpdate({
      target: [sellerEarnings.orderId, sellerEarnings.sellerId, sellerEarnings.currency],
      set: { earnedMinor: sql`${sellerEarnings.earnedMinor} + excluded.earned_minor` },
    })
    .returning();
});
