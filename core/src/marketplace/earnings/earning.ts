import { sellerEarnings } from "@moneyspine/db";
import { sumOver } from "@moneyspine/money";
import { and, eq, sql } from "drizzle-orm";
import { lockOrder } from "../../payments/orders/order.ts";
import { matches } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";

export type Earning = typeof sellerEarnings.$inferSelect;

export async function readEarning(db: Queries, id: string): Promise<Earning> {
  return one(await db.select().from(sellerEarnings).where(eq(sellerEarnings.id, id)));
}

/** Locks the earning's order, which holds its refunds still, and then the earning. */
export async function lockEarning(tx: Tx, id: string): Promise<Earning> {
  const { orderId } = await readEarning(tx, id);
  if (orderId) await lockOrder(tx, orderId);
  return one(await tx.select().from(sellerEarnings).where(eq(sellerEarnings.id, id)).for("no key update"));
}

export async function updateEarning(tx: Tx, id: string, changes: Partial<Omit<Earning, "dueMinor">>): Promise<Earning> {
  return one(await tx.update(sellerEarnings).set(changes).where(eq(sellerEarnings.id, id)).returning());
}

/** Adds to what a seller has earned on an order. `first` gives the terms if this is the first that is heard of it. */
export async function addEarning(
  tx: Tx,
  of: Pick<Earning, "sellerId" | "orderId" | "currency">,
  amountMinor: bigint,
  first: Partial<Pick<Earning, "releaseAt" | "awaitsForwarding" | "checkAt">>,
): Promise<Earning> {
  const { orderId, sellerId, currency, earnedMinor } = sellerEarnings;
  return one(
    await tx
      .insert(sellerEarnings)
      .values({ id: tx.newId("ern"), ...of, earnedMinor: amountMinor, ...first, createdAt: tx.now })
      .onConflictDoUpdate({
        target: [orderId, sellerId, currency],
        set: { earnedMinor: sql`${earnedMinor} + ${amountMinor}` },
      })
      .returning(),
  );
}

/** The earnings on which something is due either way, oldest first. */
export function unsettledEarnings(db: Queries, sellerId: string, currency?: string) {
  return db
    .select()
    .from(sellerEarnings)
    .where(
      and(
        eq(sellerEarnings.sellerId, sellerId),
        matches(sellerEarnings.currency, currency),
        sql`${sellerEarnings.dueMinor} <> 0`,
      ),
    )
    .orderBy(sellerEarnings.id);
}

export const isPayable = (earning: Earning, now: Date) =>
  earning.dueMinor > 0n && !earning.awaitsForwarding && earning.releaseAt !== null && earning.releaseAt <= now;

export async function sellerBalances(db: Queries, sellerId: string, now: Date) {
  const earnings = await unsettledEarnings(db, sellerId);
  return [...Map.groupBy(earnings, (earning) => earning.currency)].map(([currency, own]) => {
    const total = (counts: (earning: Earning) => boolean) => sumOver(own.filter(counts), (earning) => earning.dueMinor);
    return {
      currency,
      held_minor: total((earning) => earning.dueMinor > 0n && !isPayable(earning, now)),
      released_minor: total((earning) => isPayable(earning, now)),
      debt_minor: -total((earning) => earning.dueMinor < 0n),
    };
  });
}
