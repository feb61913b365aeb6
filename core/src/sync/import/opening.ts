import { ledgerAccounts, ledgerEntries, ledgerTransactions, stripeImport } from "@moneyspine/db";
import { money, type Money } from "@moneyspine/money";
import { and, eq, sql } from "drizzle-orm";
import { post } from "../../ledger/posting/post.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { hasHistoryBefore } from "../../stripe/balance-transactions.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { openingLegs, type Comparison } from "../reconciliation/compare.ts";
import type { Session } from "./session.ts";

/** Replaces the opening balance with what Stripe held at the import's start. That is nothing, if it took all history. */
export async function replaceOpeningBalance(
  session: Session,
  since: Date,
  compare: () => Promise<Comparison[]>,
): Promise<void> {
  await session.transact(async (tx) => {
    const happenedAt = sql`coalesce(${ledgerTransactions.movedFrom}, ${ledgerTransactions.effectiveAt})`.mapWith(
      ledgerTransactions.effectiveAt,
    );
    const standing = await tx
      .select({ happenedAt, currency: ledgerEntries.currency, amountMinor: sumMinor(ledgerEntries.amountMinor) })
      .from(ledgerTransactions)
      .innerJoin(ledgerEntries, eq(ledgerEntries.transactionId, ledgerTransactions.id))
      .innerJoin(ledgerAccounts, eq(ledgerAccounts.id, ledgerEntries.accountId))
      .where(and(eq(ledgerAccounts.type, "opening_balance"), eq(ledgerTransactions.referenceType, "stripe_account")))
      .groupBy(happenedAt, ledgerEntries.currency);
    for (const amount of standing) await postOpening(session, tx, amount.happenedAt, [amount]);
  });

  const differences = (await hasHistoryBefore(session, since)) ? await compare() : [];
  await session.transact(async (tx) => {
    await postOpening(
      session,
      tx,
      since,
      differences.map(({ currency, unexplainedMinor }) => money(unexplainedMinor, currency)),
    );
    await tx.update(stripeImport).set({ openedSince: since });
  });
}

async function postOpening(
  { installation }: Runtime,
  tx: Tx,
  effectiveAt: Date,
  amounts: readonly Money[],
): Promise<void> {
  const legs = openingLegs(amounts);
  const reference = { type: "stripe_account", id: tx.newId(installation.stripeAccountId) } as const;
  if (legs.length > 0) await post(tx, { type: "opening_balance", reference, effectiveAt }, legs);
}
