import { Refusal } from "@moneyspine/contract";
import { walletDraws } from "@moneyspine/db";
import { formatMoney, money, takeInOrder, totalOf } from "@moneyspine/money";
import { and, desc, eq, inArray, isNull } from "drizzle-orm";
import { accounts } from "../../ledger/accounts/chart.ts";
import { debit, type Leg } from "../../ledger/posting/legs.ts";
import { byId } from "../../platform/database/paging.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { freeMinor, readCredits, useCredit, type Credit, type Wallet } from "./credits.ts";

interface Taking {
  amountMinor: bigint;
  /** Credit that came from this order or reward goes first. */
  sourceId?: string;
}

async function creditsFor(tx: Tx, wallet: Wallet, { sourceId }: Taking): Promise<Credit[]> {
  const credits = await readCredits(tx, wallet.customerId, wallet.currency);
  return credits.toSorted((left, right) => Number(right.sourceId === sourceId) - Number(left.sourceId === sourceId));
}

/** Takes credit by our own decision, which is refused beyond what is available. */
export async function takeCredit(tx: Tx, wallet: Wallet, taking: Taking): Promise<Leg> {
  const parts = takeInOrder(taking.amountMinor, await creditsFor(tx, wallet, taking), (credit) =>
    freeMinor(credit, tx.now),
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
export async function seizeCredit(tx: Tx, wallet: Wallet, taking: Taking): Promise<Leg[]> {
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
  return [await useCredit(tx, wallet, parts), debit(accounts.customerDebt(wallet.customerId), shortfall)];
}
