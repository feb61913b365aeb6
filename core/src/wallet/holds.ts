import { Refusal } from "@moneyspine/contract";
import { walletCredits, walletDraws } from "@moneyspine/db";
import { takeInOrder, totalOf } from "@moneyspine/money";
import { and, eq, isNull, sql } from "drizzle-orm";
import type { Leg } from "../ledger/posting/legs.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import { sumMinor } from "../platform/database/sums.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { freeMinor, readCredits, spendingOrder, useCredit, type Wallet } from "./credits.ts";

/** The order that credit is held for. */
interface Spender {
  id: string;
  customerId: string | null;
  currency: string;
  walletMinor: bigint;
}

/** The wallet of an order's customer. A guest has none. */
export function walletOf({ customerId, currency }: Pick<Spender, "customerId" | "currency">): Wallet {
  if (customerId === null)
    throw new Refusal("customer_required", "A guest has no wallet. Attach the order to a customer first.");
  return { customerId, currency };
}

const heldFor = (order: Spender) => and(eq(walletDraws.orderId, order.id), isNull(walletDraws.spentAt));

/**
 * Sees to it that the order's wallet part is held, so that nothing else can spend it and it cannot expire. It runs
 * again before settlement, because a chargeback may have taken the hold.
 */
export async function holdCredit(tx: Tx, order: Spender): Promise<void> {
  if (order.walletMinor === 0n) return;
  const { heldMinor } = one(
    await tx
      .select({ heldMinor: sumMinor(walletDraws.amountMinor) })
      .from(walletDraws)
      .where(heldFor(order)),
  );
  if (heldMinor === order.walletMinor) return;

  const credits = await readCredits(tx, walletOf(order).customerId, order.currency);
  const parts = takeInOrder(order.walletMinor - heldMinor, credits, (credit) => freeMinor(credit, tx.now));
  if (heldMinor + totalOf(parts) < order.walletMinor) throw new Refusal("wallet_insufficient");
  await tx
    .insert(walletDraws)
    .values(parts.map(({ item, amountMinor }) => ({ orderId: order.id, creditId: item.id, amountMinor })))
    .onConflictDoUpdate({
      target: [walletDraws.orderId, walletDraws.creditId],
      set: { amountMinor: sql`${walletDraws.amountMinor} + excluded.amount_minor` },
    });
}

export async function releaseCredit(tx: Tx, order: Spender): Promise<void> {
  if (order.walletMinor > 0n) await tx.delete(walletDraws).where(heldFor(order));
}

export async function spendCredit(tx: Tx, order: Spender): Promise<Leg[]> {
  if (order.walletMinor === 0n) return [];
  const spent = await tx.update(walletDraws).set({ spentAt: tx.now }).where(heldFor(order)).returning();
  const parts = spent.map(({ creditId, amountMinor }) => ({ item: { id: creditId }, amountMinor }));
  return [await useCredit(tx, walletOf(order), parts)];
}

/** The credit that gives back part of what an order spent, on its old terms and from its old source. What lasts longest returns first. */
export async function creditToRestore(
  db: Queries,
  orderId: string,
  { beforeMinor, amountMinor }: { beforeMinor: bigint; amountMinor: bigint },
) {
  const { origin, expiresAt, sourceId } = walletCredits;
  const spent = await db
    .select({ amountMinor: walletDraws.amountMinor, origin, expiresAt, sourceId })
    .from(walletDraws)
    .innerJoin(walletCredits, eq(walletCredits.id, walletDraws.creditId))
    .where(eq(walletDraws.orderId, orderId))
    .orderBy(...spendingOrder);
  const returnedBy = (totalMinor: bigint) => takeInOrder(totalMinor, spent.toReversed(), (draw) => draw.amountMinor);
  const before = returnedBy(beforeMinor);
  return returnedBy(beforeMinor + amountMinor).map((part, index) => ({
    ...part.item,
    amountMinor: part.amountMinor - (before[index]?.amountMinor ?? 0n),
  }));
}
