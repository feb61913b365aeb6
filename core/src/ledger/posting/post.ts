import { ledgerAccounts, ledgerEntries, ledgerTransactions } from "@moneyspine/db";
import { and, eq, sql } from "drizzle-orm";
import { one } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { accountKey, openAccounts, type AccountIdentity } from "../accounts/open.ts";
import { assertBalanced, LedgerError, netLegs, type Leg } from "./legs.ts";

type Header = typeof ledgerTransactions.$inferSelect;

export interface Posting {
  type: Header["type"];
  reference: { type: Header["referenceType"]; id: string };
  /** When the fact took effect. If that is in a closed period, the schema moves it to the start of the open one. */
  effectiveAt: Date;
  /** Required when a leg is on `stripe_clearing`. */
  stripeObjectId?: string | undefined;
}

/**
 * The only writer of the ledger. Posting the same thing again returns the first transaction's id; posting something
 * else under its type and reference throws. It is one statement, unless it is a repeat or opens an account.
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

  let attempt = await insert(tx, posting, netted);
  if (attempt.unopened.length > 0) {
    await openAccounts(tx, attempt.unopened);
    attempt = await insert(tx, posting, netted);
  }
  const [unopened] = attempt.unopened;
  if (unopened) throw new Error(`The account ${accountKey(unopened)} could not be opened`);
  return attempt.id ?? findIdentical(tx, posting, netted);
}

type Columns = "types" | "ownerIds" | "currencies" | "amounts";
type HeaderFields = "type" | "referenceType" | "referenceId" | "stripeObjectId" | "effectiveAt" | "now";

// The arrays stand behind subqueries, so that one plan serves any number of legs.
const insertWhole = prepared((db, given: Given<Columns | HeaderFields>) => {
  const leg = db.$with("leg", {}).as(sql`
    SELECT number::int, currency, amount_minor,
           CASE WHEN owner_id IS NULL
             THEN (SELECT id FROM ledger_accounts WHERE (type, currency) = (given.type, given.currency) AND owner_id IS NULL)
             ELSE (SELECT id FROM ledger_accounts WHERE (type, currency, owner_id) = (given.type, given.currency, given.owner_id))
           END AS account_id
    FROM unnest((SELECT ${given.types}::text[]), (SELECT ${given.ownerIds}::text[]),
                (SELECT ${given.currencies}::text[]), (SELECT ${given.amounts}::bigint[]))
      WITH ORDINALITY AS given (type, owner_id, currency, amount_minor, number)`);
  const header = db.$with("header", {}).as(sql`
    INSERT INTO ledger_transactions
      (type, reference_type, reference_id, stripe_object_id, leg_count, effective_at, recorded_at)
    SELECT ${given.type}, ${given.referenceType}, ${given.referenceId}, ${given.stripeObjectId},
           count(*), ${given.effectiveAt}, ${given.now}
    FROM leg HAVING every(account_id IS NOT NULL)
    ON CONFLICT DO NOTHING RETURNING id, effective_at`);
  const entries = db.$with("entries", {}).as(sql`
    INSERT INTO ledger_entries (transaction_id, leg, account_id, currency, amount_minor, effective_at)
    SELECT id, number, account_id, currency, amount_minor, effective_at FROM header, leg`);
  return db
    .with(leg, header, entries)
    .select({ id: sql<string | null>`(SELECT id FROM header)`, unopened: sql<number[]>`unopened` })
    .from(sql`(SELECT ARRAY(SELECT number FROM leg WHERE account_id IS NULL) AS unopened) AS result`);
});

/** Writes nothing if an account is not open yet, or if the reference is taken. */
async function insert(tx: Tx, posting: Posting, legs: readonly Leg[]) {
  const { type, reference, effectiveAt, stripeObjectId = null } = posting;
  const column = (name: keyof Leg) => legs.map((leg) => leg[name]);
  const { id, unopened } = one(
    await insertWhole(tx, {
      type,
      referenceType: reference.type,
      referenceId: reference.id,
      stripeObjectId,
      effectiveAt,
      now: tx.now,
      types: column("type"),
      ownerIds: column("ownerId"),
      currencies: column("currency"),
      amounts: column("amountMinor"),
    }),
  );
  return { id: id === null ? null : BigInt(id), unopened: legs.filter((_, index) => unopened.includes(index + 1)) };
}

const substance = (stripeObjectId: string | null, legs: readonly (AccountIdentity & { amountMinor: bigint })[]) =>
  [stripeObjectId, ...legs.map((leg) => `${accountKey(leg)}=${leg.amountMinor}`).toSorted()].join(" ");

async function findIdentical(tx: Tx, posting: Posting, legs: readonly Leg[]): Promise<bigint> {
  const { type, reference, stripeObjectId = null } = posting;
  const earlier = one(
    await tx
      .select()
      .from(ledgerTransactions)
      .where(
        and(
          eq(ledgerTransactions.referenceId, reference.id),
          eq(ledgerTransactions.referenceType, reference.type),
          eq(ledgerTransactions.type, type),
        ),
      ),
  );

  const earlierLegs = await tx
    .select({
      type: ledgerAccounts.type,
      ownerId: ledgerAccounts.ownerId,
      currency: ledgerAccounts.currency,
      amountMinor: ledgerEntries.amountMinor,
    })
    .from(ledgerEntries)
    .innerJoin(ledgerAccounts, eq(ledgerAccounts.id, ledgerEntries.accountId))
    .where(eq(ledgerEntries.transactionId, earlier.id));
  if (substance(earlier.stripeObjectId, earlierLegs) !== substance(stripeObjectId, legs))
    throw new LedgerError("reference_reused", `${reference.id} has a different ${type}`);
  return earlier.id;
}
