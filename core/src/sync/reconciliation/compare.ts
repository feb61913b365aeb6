import { balanceTransactions, ledgerTransactions } from "@moneyspine/db";
import { money, negate, totalOf, type Money } from "@moneyspine/money";
import { eq, getTableColumns, isNotNull, sql } from "drizzle-orm";
import { booksStartAt } from "../../clearing/book.ts";
import { accounts } from "../../ledger/accounts/chart.ts";
import { platformBalances } from "../../ledger/balances/balances.ts";
import { netLegs, signedLeg } from "../../ledger/posting/legs.ts";
import { post } from "../../ledger/posting/post.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Transact } from "../../platform/database/transaction.ts";
import { Outage } from "../../platform/failures.ts";
import { fingerprint } from "../../platform/json.ts";
import { hasHistoryBefore } from "../../stripe/balance-transactions.ts";
import { readBalance } from "../../stripe/balance.ts";
import type { Runtime } from "../../stripe/runtime.ts";

const maxTries = 8;

export interface Comparison {
  currency: string;
  stripeMinor: bigint;
  ledgerMinor: bigint;
  /** The difference, less what is known to come from balance transactions that Stripe has changed. */
  unexplainedMinor: bigint;
}

export function restatedTransactions(db: Queries) {
  const { restatedAmountMinor, restatedFeeMinor, amountMinor, feeMinor } = balanceTransactions;
  return db
    .select({
      ...getTableColumns(balanceTransactions),
      changeMinor: sql`${restatedAmountMinor} - ${restatedFeeMinor} - (${amountMinor} - ${feeMinor})`.mapWith(BigInt),
    })
    .from(balanceTransactions)
    .where(isNotNull(restatedAmountMinor));
}

function compare(atStripe: Money[], inLedger: Money[], restated: Money[]): Comparison[] {
  const currencies = [...new Set([...atStripe, ...inLedger].map(({ currency }) => currency))].toSorted();
  return currencies.map((currency) => {
    const total = (amounts: Money[]) => totalOf(amounts.filter((amount) => amount.currency === currency));
    const [stripeMinor, ledgerMinor] = [total(atStripe), total(inLedger)];
    return { currency, stripeMinor, ledgerMinor, unexplainedMinor: stripeMinor - ledgerMinor - total(restated) };
  });
}

/**
 * Stripe offers no snapshot of its balance and its list together. So the newest transactions are imported between two
 * readings of the balance: the books agree if they match either, and differ only if the two are the same.
 */
export async function compareBalances(runtime: Runtime, importNewest: () => Promise<void>): Promise<Comparison[]> {
  for (let tries = 0; tries < maxTries; tries++) {
    const before = await readBalance(runtime);
    await importNewest();
    const inLedger = await platformBalances(runtime.db, "stripe_balance");
    const restated = (await restatedTransactions(runtime.db)).map((row) => money(row.changeMinor, row.currency));
    const [first, second] = [
      compare(before, inLedger, restated),
      compare(await readBalance(runtime), inLedger, restated),
    ];

    const agreeing = [second, first].find((balances) => balances.every((balance) => balance.unexplainedMinor === 0n));
    if (agreeing) return agreeing;
    if (fingerprint(first) === fingerprint(second)) return second;
  }
  throw new Outage("Stripe's balance did not stand still long enough to be compared");
}

export const openingLegs = (amounts: readonly Money[]) =>
  netLegs(
    amounts.flatMap((amount) => [
      signedLeg(accounts.stripeBalance, amount),
      signedLeg(accounts.openingBalance, negate(amount)),
    ]),
  );

/** On an account with earlier history, the first difference is what that history left. Says whether it booked one. */
export async function bookOpeningBalance(
  runtime: Runtime,
  transact: Transact,
  balances: readonly Comparison[],
): Promise<boolean> {
  const { db, installation } = runtime;
  const legs = openingLegs(balances.map(({ currency, unexplainedMinor }) => money(unexplainedMinor, currency)));
  const reference = { type: "stripe_account", id: installation.stripeAccountId } as const;
  if (
    legs.length === 0 ||
    (await idsWhere(db, ledgerTransactions.id, eq(ledgerTransactions.referenceId, reference.id))).length > 0
  )
    return false;

  const effectiveAt = booksStartAt(runtime);
  if (!(await hasHistoryBefore(runtime, effectiveAt))) return false;
  await transact((tx) => post(tx, { type: "opening_balance", reference, effectiveAt }, legs));
  return true;
}
