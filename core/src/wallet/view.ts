import type { CreditOrigin } from "@moneyspine/contract";
import { customers, ledgerAccounts } from "@moneyspine/db";
import { sumOver, type Money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { listEntries } from "../ledger/balances/journal.ts";
import { accountId } from "../ledger/ids.ts";
import { findCustomer } from "../platform/customers/customer.ts";
import type { PageRequest } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import { freeMinor, readCredits, type Credit } from "./credits.ts";
import { readDebts } from "./debt.ts";

export function walletView(currency: string, credits: readonly Credit[], debts: readonly Money[], now: Date) {
  const own = credits.filter((credit) => credit.currency === currency);
  const liveMinor = (credit: Credit) => freeMinor(credit, now) + credit.heldMinor;
  const ofOrigin = (origin: CreditOrigin) =>
    sumOver(own, (credit) => (credit.origin === origin ? liveMinor(credit) : 0n));
  return {
    currency,
    total_minor: sumOver(own, liveMinor),
    reserved_minor: sumOver(own, (credit) => credit.heldMinor),
    available_minor: sumOver(own, (credit) => freeMinor(credit, now)),
    bought_minor: ofOrigin("bought"),
    granted_minor: ofOrigin("granted"),
    debt_minor: debts.find((debt) => debt.currency === currency)?.amountMinor ?? 0n,
    expiring: own.flatMap((credit) =>
      credit.expiresAt && freeMinor(credit, now) > 0n
        ? { amount_minor: freeMinor(credit, now), expires_at: credit.expiresAt }
        : [],
    ),
  };
}

/** A customer who is not known yet simply has no wallets. */
export async function listWallets(db: Queries, externalId: string, now: Date) {
  const customer = await findCustomer(db, externalId);
  if (!customer) return { data: [] };
  const opened = await db
    .selectDistinct({ currency: ledgerAccounts.currency })
    .from(ledgerAccounts)
    .where(eq(ledgerAccounts.ownerId, customer.id))
    .orderBy(ledgerAccounts.currency);
  const credits = await readCredits(db, customer.id);
  const debts = await readDebts(db, customer.id);
  return { data: opened.map(({ currency }) => walletView(currency, credits, debts, now)) };
}

export async function listWalletEntries(db: Queries, externalId: string, query: PageRequest & { currency: string }) {
  const [account] = await db
    .select({ id: ledgerAccounts.id })
    .from(ledgerAccounts)
    .innerJoin(customers, eq(customers.id, ledgerAccounts.ownerId))
    .where(
      and(
        eq(customers.externalId, externalId),
        eq(ledgerAccounts.type, "customer_wallet"),
        eq(ledgerAccounts.currency, query.currency),
      ),
    );
  if (!account) return { data: [], next_cursor: null };
  const page = await listEntries(db, accountId(account.id), query);
  const data = page.data.map((entry) => ({
    id: entry.transaction_id,
    type: entry.type,
    reference_id: entry.reference_id,
    currency: entry.currency,
    amount_minor: -entry.amount_minor,
    at: entry.effective_at,
  }));
  return { ...page, data };
}
