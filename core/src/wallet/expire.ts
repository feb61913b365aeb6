import { walletCredits } from "@moneyspine/db";
import { money, takeInOrder, totalOf } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { credit } from "../ledger/posting/legs.ts";
import { post } from "../ledger/posting/post.ts";
import { lockCustomer } from "../platform/customers/customer.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { isExpired, readCredits, useCredit } from "./credits.ts";

export async function expireCredit(tx: Tx, customerId: string): Promise<void> {
  lockCustomer(tx, customerId);
  for (const expired of await readCredits(tx, customerId)) {
    const { id, currency } = expired;
    const amountMinor = expired.remainingMinor - expired.heldMinor;
    if (!isExpired(expired, tx.now) || amountMinor === 0n) continue;
    await tx
      .update(walletCredits)
      .set({ expiredMinor: expired.expiredMinor + amountMinor })
      .where(eq(walletCredits.id, id));
    await post(tx, { type: "credit_expiry", reference: { type: "wallet", id: tx.newId("exp") }, effectiveAt: tx.now }, [
      await useCredit(tx, { customerId, currency }, [{ item: expired, amountMinor }]),
      credit(accounts.expiredCredit, money(amountMinor, currency)),
    ]);
  }
}

/** Gives up as much as this of our income from one source's expired credit, and returns how much that was. */
export async function reclaimExpired(
  tx: Tx,
  customerId: string,
  sourceId: string,
  amountMinor: bigint,
): Promise<bigint> {
  await expireCredit(tx, customerId);
  const credits = await tx
    .select()
    .from(walletCredits)
    .where(and(eq(walletCredits.sourceId, sourceId), eq(walletCredits.customerId, customerId)))
    .orderBy(walletCredits.id);
  const parts = takeInOrder(amountMinor, credits, (expired) => expired.expiredMinor);
  for (const part of parts)
    await tx
      .update(walletCredits)
      .set({ expiredMinor: part.item.expiredMinor - part.amountMinor })
      .where(eq(walletCredits.id, part.item.id));
  return totalOf(parts);
}
