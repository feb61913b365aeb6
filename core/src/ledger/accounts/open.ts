import type { AccountType } from "@moneyspine/contract";
import { ledgerAccounts } from "@moneyspine/db";
import type { Tx } from "../../platform/database/transaction.ts";

export interface AccountIdentity {
  type: AccountType;
  ownerId: string | null;
  currency: string;
}

export const accountKey = ({ type, ownerId, currency }: AccountIdentity) => `${currency} ${type} ${ownerId ?? ""}`;

export async function openAccounts(tx: Tx, accounts: readonly AccountIdentity[]): Promise<void> {
  // Sorted, so that two first sales do not wait on each other's new rows in opposite orders.
  const rows = accounts
    .map(({ type, ownerId, currency }) => ({ type, ownerId, currency }))
    .toSorted((left, right) => (accountKey(left) < accountKey(right) ? -1 : 1));
  await tx.insert(ledgerAccounts).values(rows).onConflictDoNothing();
}
