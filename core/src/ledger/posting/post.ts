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

export interface JournalEntry extends Posting {
  legs: readonly Leg[];
}

/**
 * Posts one transaction. Posting the same thing again returns the first transaction's id; posting something else under
 * its type and reference throws.
 *
 * @example
 * await post(tx, { type: "sale", reference: { type: "order", id }, effectiveAt, stripeObjectId }, [
 *   debit(accounts.stripeClearing, total),
 *   credit(accounts.sales, total),
 * ]);
 */
export async function post(tx: Tx, posting: Posting, legs: readonly Leg[]): Promise<bigint> {
  return one(await postAll(tx, [{ ...posting, legs }]));
}

const keyOf = ({ type, reference }: Posting) => `${type} ${reference.type} ${reference.id}`;

/** The only writer of the ledger. It is one statement for any number, unless one is a repeat or opens an account. */
export async function postAll(tx: Tx, given: readonly JournalEntry[]): Promise<bigint[]> {
  if (given.length === 0) return [];
  const entries = given.map((entry) => ({ ...entry, legs: netLegs(entry.legs) }));
  for (const { legs } of entries) assertBalanced(legs);

  let attempt = await insert(tx, entries);
  if (attempt.unopened.length > 0) {
    await openAccounts(tx, attempt.unopened);
    attempt = await insert(tx, entries);
  }
  const [unopened] = attempt.unopened;
  if (unopened) throw new Error(`The account ${accountKey(unopened)} could not be opened`);

  const ids: bigint[] = [];
  for (const entry of entries) {
    const id = attempt.ids[keyOf(entry)];
    ids.push(id === undefined ? await findIdentical(tx, entry, entry.legs) : BigInt(id));
  }
  return ids;
}

// The values stand behind subqueries, so that one plan serves any number of them. A header finds its legs by key, and a
// leg its account by position, because a join planned for a few rows would be quadratic in a large batch.
const insertWhole = prepared((db, given: Given<"types" | "ownerIds" | "currencies" | "headers" | "legs" | "now">) => {
  const account = db.$with("account", {}).as(sql`
    SELECT ARRAY(
      SELECT CASE WHEN owner_id IS NULL
        THEN (SELECT id FROM ledger_accounts WHERE (type, currency) = (given.type, given.currency) AND owner_id IS NULL)
        ELSE (SELECT id FROM ledger_accounts WHERE (type, currency, owner_id) = (given.type, given.currency, given.owner_id)) END
      FROM unnest((SELECT ${given.types}::text[]), (SELECT ${given.ownerIds}::text[]), (SELECT ${given.currencies}::text[]))
        AS given (type, owner_id, currency)) AS ids`);
  const header = db.$with("header", {}).as(sql`
    INSERT INTO ledger_transactions
      (type, reference_type, reference_id, stripe_object_id, leg_count, effective_at, recorded_at)
    SELECT given ->> 0, given ->> 1, given ->> 2, given ->> 3, (given -> 4)::smallint, (given ->> 5)::timestamptz, ${given.now}
    FROM jsonb_array_elements((SELECT ${given.headers}::jsonb)) AS given
    WHERE (SELECT array_position(ids, NULL) IS NULL FROM account)
    ON CONFLICT DO NOTHING RETURNING id, effective_at, concat_ws(' ', type, reference_type, reference_id) AS key`);
  const entries = db.$with("entries", {}).as(sql`
    INSERT INTO ledger_entries (transaction_id, leg, account_id, currency, amount_minor, effective_at)
    SELECT id, number, (SELECT ids FROM account)[(leg -> 0)::int], leg ->> 1, (leg ->> 2)::bigint, effective_at
    FROM header, jsonb_array_elements((SELECT ${given.legs}::jsonb) -> key) WITH ORDINALITY AS given (leg, number)`);
  return db
    .with(account, header, entries)
    .select({
      ids: sql<Partial<Record<string, string>> | null>`(SELECT json_object_agg(key, id::text) FROM header)`,
      unopened: sql<number[]>`array_positions(ids, NULL)`,
    })
    .from(sql`account`);
});

/** Writes nothing if an account is not open yet, and leaves out an entry whose reference is taken. */
async function insert(tx: Tx, entries: readonly JournalEntry[]) {
  const accounts = [...new Map(entries.flatMap(({ legs }) => legs.map((leg) => [accountKey(leg), leg]))).values()];
  const positions = new Map(accounts.map((account, index) => [accountKey(account), index + 1]));
  const legs = new Map(
    entries.map((entry) => [
      keyOf(entry),
      entry.legs.map((leg) => [positions.get(accountKey(leg)), leg.currency, String(leg.amountMinor)]),
    ]),
  );
  if (legs.size < entries.length) throw new LedgerError("reference_reused", "A batch names one reference twice");
  const headers = entries.map(({ type, reference, stripeObjectId, effectiveAt, legs: { length } }) => [
    type,
    reference.type,
    reference.id,
    stripeObjectId,
    length,
    effectiveAt,
  ]);

  const { ids, unopened } = one(
    await insertWhole(tx, {
      types: accounts.map(({ type }) => type),
      ownerIds: accounts.map(({ ownerId }) => ownerId),
      currencies: accounts.map(({ currency }) => currency),
      headers: JSON.stringify(headers),
      legs: JSON.stringify(Object.fromEntries(legs)),
      now: tx.now,
    }),
  );
  return { ids: ids ?? {}, unopened: accounts.filter((_, index) => unopened.includes(index + 1)) };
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
