import { ledgerEntries, ledgerTransactions } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import type { Tx } from "../../platform/database/transaction.ts";
import { withAccountIds } from "../accounts/open.ts";
import { assertBalanced, LedgerError, netLegs, type Leg } from "./legs.ts";

type Header = typeof ledgerTransactions.$inferInsert;

export interface Posting {
  type: Header["type"];
  reference: { type: Header["referenceType"]; id: string };
  /** When the fact took effect. When it was recorded is kept beside it. */
  effectiveAt: Date;
  /** Required when a leg is on `stripe_clearing`. */
  stripeObjectId?: string | undefined;
  /** By default the type and the reference, which are unique together anyway. */
  idempotencyKey?: string;
}

/**
 * The only writer of the ledger. Posting the same thing again returns the first transaction's id; posting something
 * else under its key or its reference throws.
 *
 * @example
 * await post(tx, { type: "sale", reference: { type: "order", id }, effectiveAt, stripeObjectId }, [
 *   debit(accounts.stripeClearing, total),
 *   credit(accounts.sales, total),
 * ]);
 */
export async function post(tx: Tx, posting: Posting, legs: readonly Leg[]): Promise<bigint> {
  const netted = netLegs(legs);
  assertBalanced(netted);
  const entries = await withAccountIds(tx, netted);

  const { type, reference, effectiveAt } = posting;
  const header = {
    type,
    referenceType: reference.type,
    referenceId: reference.id,
    idempotencyKey: posting.idempotencyKey ?? `${type}:${reference.id}`,
    stripeObjectId: posting.stripeObjectId ?? null,
    legCount: entries.length,
    effectiveAt,
    recordedAt: tx.now,
  };
  const [inserted] = await tx
    .insert(ledgerTransactions)
    .values(header)
    .onConflictDoNothing()
    .returning({ id: ledgerTransactions.id });
  if (!inserted) return findIdentical(tx, header, entries);

  await tx.insert(ledgerEntries).values(
    entries.map(({ accountId, currency, amountMinor }, index) => ({
      transactionId: inserted.id,
      leg: index + 1,
      accountId,
      currency,
      amountMinor,
      effectiveAt,
    })),
  );
  return inserted.id;
}

type Entry = { accountId: bigint; amountMinor: bigint };

const substance = (header: Header, entries: readonly Entry[]) =>
  [
    header.type,
    header.referenceType,
    header.referenceId,
    header.stripeObjectId,
    ...entries.map(({ accountId, amountMinor }) => `${accountId}=${amountMinor}`).toSorted(),
  ].join(" ");

async function findIdentical(tx: Tx, header: Header, entries: readonly Entry[]): Promise<bigint> {
  const key = header.idempotencyKey;
  const [earlier] = await tx.select().from(ledgerTransactions).where(eq(ledgerTransactions.idempotencyKey, key));
  if (!earlier) throw new LedgerError("key_reused", `${header.referenceId} has a ${header.type} under another key`);

  const earlierEntries = await tx.select().from(ledgerEntries).where(eq(ledgerEntries.transactionId, earlier.id));
  if (substance(earlier, earlierEntries) !== substance(header, entries)) {
    throw new LedgerError("key_reused", `The key ${key} was used for a different transaction`);
  }
  return earlier.id;
}
