import type { CreditOrigin } from "@moneyspine/contract";
import { walletCredits, walletDraws } from "@moneyspine/db";
import { formatMoney, money, sumOver, totalOf, type Part } from "@moneyspine/money";
import { and, desc, eq, getTableColumns, isNull, sql } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { signedLeg, type Leg } from "../ledger/posting/legs.ts";
import { isErased } from "../platform/customers/customer.ts";
import { matches } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import { sumMinor } from "../platform/database/sums.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { raiseNotice } from "../platform/notices/notice.ts";

/** A customer's credit in one currency. It is changed only while the customer is locked. */
export interface Wallet {
  customerId: string;
  currency: string;
}

export type Credit = typeof walletCredits.$inferSelect & { heldMinor: bigint };

/** The credits that have something left, in the order in which they are spent. One statement, so one snapshot. */
export function readCredits(db: Queries, customerId: string, currency?: string): Promise<Credit[]> {
  return db
    .select({ ...getTableColumns(walletCredits), heldMinor: sumMinor(walletDraws.amountMinor) })
    .from(walletCredits)
    .leftJoin(walletDraws, and(eq(walletDraws.creditId, walletCredits.id), isNull(walletDraws.spentAt)))
    .where(
      and(
        eq(walletCredits.customerId, customerId),
        matches(walletCredits.currency, currency),
        sql`${walletCredits.remainingMinor} > 0`,
      ),
    )
    .groupBy(walletCredits.id)
    .orderBy(...spendingOrder);
}

/** What expires soonest goes first, and granted credit before bought. */
export const spendingOrder = [walletCredits.expiresAt, desc(walletCredits.origin), walletCredits.id];

export const isExpired = (credit: Pick<Credit, "expiresAt">, now: Date) =>
  credit.expiresAt !== null && credit.expiresAt <= now;

export const freeMinor = (credit: Credit, now: Date) =>
  isExpired(credit, now) ? 0n : credit.remainingMinor - credit.heldMinor;

export async function availableMinor(db: Queries, { customerId, currency }: Wallet, now: Date): Promise<bigint> {
  return sumOver(await readCredits(db, customerId, currency), (credit) => freeMinor(credit, now));
}

/** The leg that takes an amount out of a wallet. A negative amount puts it in. */
const walletLeg = ({ customerId, currency }: Wallet, amountMinor: bigint) =>
  signedLeg(accounts.customerWallet(customerId), money(amountMinor, currency));

export interface NewCredit {
  amountMinor: bigint;
  origin: CreditOrigin;
  expiresAt: Date | null;
  sourceId: string;
}

/** Adds credit, and returns the leg that the caller has to post in the same transaction. */
export async function addCredit(tx: Tx, { customerId, currency }: Wallet, credits: readonly NewCredit[]): Promise<Leg> {
  const rows = credits
    .filter(({ amountMinor }) => amountMinor > 0n)
    .map((credit) => ({
      id: tx.newId("crd"),
      customerId,
      currency,
      ...credit,
      remainingMinor: credit.amountMinor,
      createdAt: tx.now,
    }));
  const addedMinor = sumOver(rows, (row) => row.amountMinor);
  if (rows.length > 0) await tx.insert(walletCredits).values(rows);
  if (rows.length > 0 && (await isErased(tx, customerId))) {
    const message = `${formatMoney(money(addedMinor, currency))} of credit went to a customer who has been erased.`;
    await raiseNotice(tx, "credit_unreachable", customerId, message);
  }
  return walletLeg({ customerId, currency }, -addedMinor);
}

/** Takes these parts out of their credits, and returns the leg to post. */
export async function useCredit(tx: Tx, wallet: Wallet, parts: readonly Part<{ id: string }>[]): Promise<Leg> {
  for (const { item, amountMinor } of parts) {
    await tx
      .update(walletCredits)
      .set({ remainingMinor: sql`${walletCredits.remainingMinor} - ${amountMinor}` })
      .where(eq(walletCredits.id, item.id));
  }
  return walletLeg(wallet, totalOf(parts));
}
