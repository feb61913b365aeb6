import { Refusal, type CreditOrigin } from "@moneyspine/contract";
import { walletDraws } from "@moneyspine/db";
import { formatMoney, money, takeInOrder, totalOf } from "@moneyspine/money";
import { and, desc, eq, inArray, isNull } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { debit, type Leg } from "../ledger/posting/legs.ts";
import { byId } from "../platform/database/paging.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { freeMinor, readCredits, useCredit, type Credit, type Wallet } from "./credits.ts";
import { reclaimExpired } from "./expire.ts";
import { readAdjustmentCredits } from "./given.ts";

interface Taking {
  amountMinor: bigint;
  /** Credit that came from this order or reward goes first, and then other bought credit. */
  sourceId?: string;
}

async function creditsFor(tx: Tx, wallet: Wallet, sourceId: string | undefined): Promise<Credit[]> {
  const credits = await readCredits(tx, wallet.customerId, wallet.currency);
  if (sourceId === undefined) return credits;
  const rank = (credit: Credit) => (credit.sourceId === sourceId ? 0 : credit.origin === "bought" ? 1 : 2);
  return credits.toSorted((left, right) => rank(left) - rank(right));
}

/** Takes credit for a refund of ours, which is refused beyond what is available. */
export async function takeCredit(tx: Tx, wallet: Wallet, { amountMinor, sourceId }: Taking): Promise<Leg> {
  // Credit that was granted for something else must not leave as cash.
  const counts = (credit: Credit) => credit.sourceId === sourceId || credit.origin === "bought";
  return takeFree(tx, wallet, amountMinor, (await creditsFor(tx, wallet, sourceId)).filter(counts));
}

async function takeFree(tx: Tx, wallet: Wallet, amountMinor: bigint, credits: readonly Credit[]): Promise<Leg> {
  const parts = takeInOrder(amountMinor, credits, (credit) => freeMinor(credit, tx.now));
  if (totalOf(parts) < amountMinor) {
    throw new Refusal(
      "wallet_insufficient",
      `Only ${formatMoney(money(totalOf(parts), wallet.currency))} of credit is available.`,
    );
  }
  return useCredit(tx, wallet, parts);
}

/** Takes credit by an operator's word: what one adjustment gave, or else what any did before the customer's other credit. */
export async function debitCredit(
  tx: Tx,
  wallet: Wallet,
  { amountMinor, origin, adjustmentId }: { amountMinor: bigint; origin: CreditOrigin; adjustmentId?: string },
): Promise<Leg> {
  const given = await readAdjustmentCredits(tx, wallet.customerId, wallet.currency);
  const first = given.filter((credit) => (adjustmentId ? credit.sourceId === adjustmentId : credit.origin === origin));
  const others = adjustmentId ? [] : await readCredits(tx, wallet.customerId, wallet.currency);
  const rest = others.filter(({ id }) => !first.some((credit) => credit.id === id));
  return takeFree(tx, wallet, amountMinor, [...first, ...rest]);
}

/** Takes as much as there is of these credits: first what is free, then what open orders hold. */
export async function takeFreeAndHeld(
  tx: Tx,
  wallet: Wallet,
  wantedMinor: bigint,
  credits: readonly Credit[],
): Promise<Leg> {
  const free = takeInOrder(wantedMinor, credits, (credit) => freeMinor(credit, tx.now));
  const holds = await tx
    .select()
    .from(walletDraws)
    .where(and(inArray(walletDraws.creditId, credits.map(byId)), isNull(walletDraws.spentAt)))
    .orderBy(desc(walletDraws.orderId), walletDraws.creditId);

  // An order that loses its hold finds out when it comes to settle.
  const held = takeInOrder(wantedMinor - totalOf(free), holds, (hold) => hold.amountMinor);
  for (const { item: hold, amountMinor } of held) {
    const thisHold = and(eq(walletDraws.orderId, hold.orderId), eq(walletDraws.creditId, hold.creditId));
    if (amountMinor === hold.amountMinor) await tx.delete(walletDraws).where(thisHold);
    else
      await tx
        .update(walletDraws)
        .set({ amountMinor: hold.amountMinor - amountMinor })
        .where(thisHold);
  }
  return useCredit(tx, wallet, [
    ...free,
    ...held.map(({ item, amountMinor }) => ({ item: { id: item.creditId }, amountMinor })),
  ]);
}

/** Takes credit whose money has already gone back, which cannot be refused. What is not there becomes debt. */
export async function seizeCredit(tx: Tx, wallet: Wallet, { amountMinor, sourceId }: Taking): Promise<Leg[]> {
  const reclaimedMinor =
    sourceId === undefined ? 0n : await reclaimExpired(tx, wallet.customerId, sourceId, amountMinor);
  const wantedMinor = amountMinor - reclaimedMinor;
  const taken = await takeFreeAndHeld(tx, wallet, wantedMinor, await creditsFor(tx, wallet, sourceId));
  return [
    debit(accounts.expiredCredit, money(reclaimedMinor, wallet.currency)),
    taken,
    debit(accounts.customerDebt(wallet.customerId), money(wantedMinor - taken.amountMinor, wallet.currency)),
  ];
}
