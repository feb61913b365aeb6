import { walletAdjustments } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import type { Customer } from "../platform/customers/customer.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { listWalletEntries, listWallets } from "./view.ts";

export async function exportWallets(tx: Tx, customer: Customer, limit: number) {
  const { data: wallets } = await listWallets(tx, customer.externalId, tx.now);
  const pages = [];
  for (const { currency } of wallets) pages.push(await listWalletEntries(tx, customer.externalId, { currency, limit }));
  const { id, currency, amountMinor, reason, createdAt, customerId } = walletAdjustments;
  return {
    wallets,
    wallet_entries: pages.flatMap(({ data }) => data),
    wallet_adjustments: await tx
      .select({ id, currency, amount_minor: amountMinor, reason, at: createdAt })
      .from(walletAdjustments)
      .where(eq(customerId, customer.id)),
  };
}

export async function currenciesWithCreditOrDebt(tx: Tx, { externalId }: Customer): Promise<string[]> {
  const { data: wallets } = await listWallets(tx, externalId, tx.now);
  return wallets.filter((wallet) => wallet.total_minor + wallet.debt_minor > 0n).map(({ currency }) => currency);
}
