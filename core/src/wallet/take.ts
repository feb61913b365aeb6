import { Refusal } from "@moneyspine/contract";
import { walletDraws } from "@moneyspine/db";
import { formatMoney, money, takeInOrder, totalOf } from "@moneyspine/money";
import { and, desc, eq, inArray, isNull } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { debit, type Leg } from "../ledger/posting/legs.ts";
import { byId } from "../platform/database/paging.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { freeMinor, readCredits, useCredit, type Credit, type Wallet } from "./credits.ts";
import { reclaimExpired } from "./expire.ts";

interface Taking {
  amountMinor: bigint;
  /** Credit that came from this order or reward goes first, and then other bought credit. */
  sourceId?: string;
}

async function creditsFor(tx: Tx, wallet: Wallet, { sourceId }: Taking): Promise<Credit[]> {
  const credits = await readCredits(tx, wallet.customerId, wallet.currency);
  if (sourceId === undefined) return credits;
  const rank = (credit: Credit) => (credit.sourceId === sourceId ? 0 : credit.origin === "bought" ? 1 : 2);
  return credits.toSorted((left, right) => rank(left) - rank(right));
}

/** Takes credit by our own decision, which is refused beyond what is available. */
export async function takeCredit(tx: Tx, wallet: Wallet, taking: Taking): Promise<Leg> {
  // Credit that was granted for something else must not leave as cash.
  const counts = (credit: Credit) =>
    [undefined, credit.sourceId].includes(taking.sourceId) || credit.origin === "bought";
  const parts = takeInOrder(taking.amountMinor, await creditsFor(tx, wallet, taking), (credit) =>
    counts(credit) ? freeMinor(credit, tx.now) : 0n,
  );
  if (totalOf(parts) < taking.amountMinor) {
    throw new Refusal(
      "wallet_insufficient",
      `Only ${formatMoney(money(totalOf(parts), wallet.currency))} of credit is available.`,
    );
  }
  return useCredit(tx, wallet, parts);
}

/**
 * Takes credit whose money has already gone back, which cannot be refused: first what is free, then what open orders
 * hold. The rest becomes debt. An order that loses its hold finds out when it comes to settle.
 */
export async function seizeCredit(
  tx: Tx,
  wallet: Wallet,
  { amountMinor: wantedMinor, sourceId }: Taking,
): Promise<Leg[]> {
  const reclaimedMinor =
    sourceId === undefined ? 0n : await reclaimExpired(tx, wallet.customerId, sourceId, wantedMinor);
  const taking = { amountMinor: wantedMinor - reclaimedMinor, sourceId };
  const credits = await creditsFor(tx, wallet, taking);
  const free = takeInOrder(taking.amountMinor, credits, (credit) => freeMinor(credit, tx.now));
  const holds = await tx
    .select()
    .from(walletDraws)
    .where(and(inArray(walletDraws.creditId, credits.map(byId)), isNull(walletDraws.spentAt)))
    .orderBy(desc(walletDraws.orderId), walletDraws.creditId);

  const held = takeInOrder(taking.amountMinor - totalOf(free), holds, (hold) => hold.amountMinor);
  for (const { item: hold, amountMinor } of held) {
    const thisHold = and(eq(walletDraws.orderId, hold.orderId), eq(walletDraws.creditId, hold.creditId));
    if (amountMinor === hold.amountMinor) await tx.delete(walletDraws).where(thisHold);
    else
      await tx
        .update(walletDraws)
        .set({ amountMinor: hold.amountMinor - amountMinor })
        .where(thisHold);
  }

  const parts = [...free, ...held.map(({ item, amountMinor }) => ({ item: { id: item.creditId }, amountMinor }))];
  const shortfall = money(taking.amountMinor - totalOf(parts), wallet.currency);
  return [
    debit(accounts.expiredCredit, money(reclaimedMinor, wallet.currency)),
    await useCredit(tx, wallet, parts),
    debit(accounts.customerDebt(wallet.customerId), shortfall),
  ];
}
