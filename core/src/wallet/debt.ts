import { ledgerAccounts, ledgerBalances } from "@moneyspine/db";
import { least, money, takeInOrder, totalOf, type Money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { credit, netLegs, type Leg } from "../ledger/posting/legs.ts";
import { post, type Posting } from "../ledger/posting/post.ts";
import { matches } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { freeMinor, readCredits, useCredit, type Wallet } from "./credits.ts";

export function readDebts(db: Queries, customerId: string, currency?: string): Promise<Money[]> {
  return db
    .select({ amountMinor: ledgerBalances.amountMinor, currency: ledgerAccounts.currency })
    .from(ledgerAccounts)
    .innerJoin(ledgerBalances, eq(ledgerBalances.accountId, ledgerAccounts.id))
    .where(
      and(
        eq(ledgerAccounts.type, "customer_debt"),
        eq(ledgerAccounts.ownerId, customerId),
        matches(ledgerAccounts.currency, currency),
      ),
    );
}

/**
 * Posts legs unless they come to nothing. A wallet that they credit then pays off its owner's debt, in a transaction
 * of its own so that the wallet's history shows both.
 */
export async function postAndCollect(tx: Tx, posting: Posting, legs: readonly Leg[]): Promise<void> {
  const netted = netLegs(legs);
  if (netted.length === 0) return;
  await post(tx, posting, netted);
  for (const { type, ownerId, currency, amountMinor } of netted) {
    if (type === "customer_wallet" && amountMinor < 0n)
      await repayDebt(tx, { customerId: ownerId, currency }, -amountMinor);
  }
}

/** Takes no more than was just posted, because a caller further out may have added credit that it has yet to post. */
async function repayDebt(tx: Tx, wallet: Wallet, postedMinor: bigint): Promise<void> {
  const [debt] = await readDebts(tx, wallet.customerId, wallet.currency);
  if (!debt?.amountMinor) return;
  // Newest first, so that it is the credit just given that pays, and older credit keeps its terms.
  const credits = (await readCredits(tx, wallet.customerId, wallet.currency)).toSorted((left, right) =>
    left.id < right.id ? 1 : -1,
  );
  const parts = takeInOrder(least(debt.amountMinor, postedMinor), credits, (credit) => freeMinor(credit, tx.now));
  if (parts.length === 0) return;
  await post(tx, { type: "debt_repayment", reference: { type: "wallet", id: tx.newId("rep") }, effectiveAt: tx.now }, [
    await useCredit(tx, wallet, parts),
    credit(accounts.customerDebt(wallet.customerId), money(totalOf(parts), wallet.currency)),
  ]);
}
