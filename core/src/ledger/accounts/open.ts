import type { AccountType } from "@moneyspine/contract";
import { ledgerAccounts } from "@moneyspine/db";
import { and, eq, isNull, or } from "drizzle-orm";
import type { Tx } from "../../platform/database/transaction.ts";

export interface AccountIdentity {
  type: AccountType;
  ownerId: string | null;
  currency: string;
}

export const accountKey = ({ type, ownerId, currency }: AccountIdentity) => `${currency} ${type} ${ownerId ?? ""}`;

const isAccount = ({ type, ownerId, currency }: AccountIdentity) =>
  and(
    eq(ledgerAccounts.type, type),
    eq(ledgerAccounts.currency, currency),
    ownerId === null ? isNull(ledgerAccounts.ownerId) : eq(ledgerAccounts.ownerId, ownerId),
  );

/** Gives each item its account's id, opening an account the first time it is used. */
export async function withAccountIds<Item extends AccountIdentity>(tx: Tx, items: readonly Item[]) {
  const find = async () => {
    const rows = await tx
      .select()
      .from(ledgerAccounts)
      .where(or(...items.map(isAccount)));
    return new Map(rows.map((row) => [accountKey(row), row.id]));
  };

  let ids = await find();
  const missing = items.filter((item) => !ids.has(accountKey(item)));
  if (missing.length > 0) {
    // Sorted, so that two first sales do not wait on each other's new rows in opposite orders.
    const rows = missing
      .map(({ type, ownerId, currency }) => ({ type, ownerId, currency }))
      .toSorted((left, right) => (accountKey(left) < accountKey(right) ? -1 : 1));
    await tx.insert(ledgerAccounts).values(rows).onConflictDoNothing();
    ids = await find();
  }

  return items.map((item) => {
    const accountId = ids.get(accountKey(item));
    if (accountId === undefined) throw new Error(`The account ${accountKey(item)} could not be opened`);
    return { ...item, accountId };
  });
}
