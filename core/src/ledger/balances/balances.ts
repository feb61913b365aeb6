import { accountTypes, Refusal, type AccountType } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { ledgerAccounts, ledgerEntries, ledgerTransactions } from "@moneyspine/db";
import { sum, type Money } from "@moneyspine/money";
import { and, desc, eq, inArray, lte, sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { byId, matches, olderThan, toPage } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import { accountClass } from "../accounts/chart.ts";
import { accountId, keyOf } from "../ids.ts";

type AsOf = z.output<typeof api.getTrialBalance.query>;

function counted(db: Queries, { at, known_at: knownAt }: AsOf): SQL | undefined {
  const recordedBy = (time: Date) =>
    db.select({ id: ledgerTransactions.id }).from(ledgerTransactions).where(lte(ledgerTransactions.recordedAt, time));
  return and(
    at && lte(ledgerEntries.effectiveAt, at),
    knownAt && inArray(ledgerEntries.transactionId, recordedBy(knownAt)),
  );
}

const balanceMinor = () => sumMinor(ledgerEntries.amountMinor);

async function readAccounts(db: Queries, where: SQL | undefined, limit: number, asOf: AsOf) {
  const chosen = db
    .select({ id: ledgerAccounts.id })
    .from(ledgerAccounts)
    .where(where)
    .orderBy(desc(ledgerAccounts.id))
    .limit(limit);
  const rows = await db
    .select({ account: ledgerAccounts, balanceMinor: balanceMinor() })
    .from(ledgerAccounts)
    .leftJoin(ledgerEntries, and(eq(ledgerEntries.accountId, ledgerAccounts.id), counted(db, asOf)))
    .where(inArray(ledgerAccounts.id, chosen))
    .groupBy(ledgerAccounts.id)
    .orderBy(desc(ledgerAccounts.id));
  return rows.map(({ account, balanceMinor }) => ({
    id: accountId(account.id),
    type: account.type,
    class: accountClass[account.type],
    owner_id: account.ownerId,
    currency: account.currency,
    balance_minor: balanceMinor,
  }));
}

export async function readAccount(db: Queries, id: string, asOf: AsOf) {
  const [account] = await readAccounts(db, eq(ledgerAccounts.id, keyOf(id)), 1, asOf);
  if (!account) throw new Refusal("not_found", `There is no ledger account ${id}.`);
  return account;
}

export async function listAccounts(db: Queries, query: z.output<typeof api.listLedgerAccounts.query>) {
  const where = and(
    olderThan(ledgerAccounts.id, keyOf(query.cursor)),
    matches(ledgerAccounts.type, query.type),
    matches(ledgerAccounts.ownerId, query.owner_id),
    matches(ledgerAccounts.currency, query.currency),
  );
  return toPage(await readAccounts(db, where, query.limit + 1, query), query.limit, byId);
}

/**
 * Balances by account type, from one statement and so from one snapshot. Each account falls on its own side first:
 * one seller's debt is not netted against what another is owed.
 */
export async function trialBalance(db: Queries, asOf: AsOf): Promise<z.output<typeof api.TrialBalance>> {
  const balances = db
    .select({ accountId: ledgerEntries.accountId, minor: balanceMinor().as("minor") })
    .from(ledgerEntries)
    .where(counted(db, asOf))
    .groupBy(ledgerEntries.accountId)
    .as("balances");
  const rows = await db
    .select({
      currency: ledgerAccounts.currency,
      type: ledgerAccounts.type,
      debitMinor: sql`sum(greatest(${balances.minor}, 0))`.mapWith(BigInt),
      creditMinor: sql`sum(greatest(-${balances.minor}, 0))`.mapWith(BigInt),
    })
    .from(balances)
    .innerJoin(ledgerAccounts, eq(ledgerAccounts.id, balances.accountId))
    .groupBy(ledgerAccounts.currency, ledgerAccounts.type)
    .orderBy(ledgerAccounts.currency);

  const currencies = [...Map.groupBy(rows, (row) => row.currency)].map(([currency, lines]) => {
    const total = (side: "debitMinor" | "creditMinor") =>
      sum(
        lines.map((line) => ({ amountMinor: line[side], currency })),
        currency,
      ).amountMinor;
    const accounts = lines
      .toSorted((left, right) => accountTypes.indexOf(left.type) - accountTypes.indexOf(right.type))
      .map(({ type, debitMinor, creditMinor }) => ({
        type,
        class: accountClass[type],
        debit_minor: debitMinor,
        credit_minor: creditMinor,
      }));
    return { currency, debit_minor: total("debitMinor"), credit_minor: total("creditMinor"), accounts };
  });
  return { currencies };
}

/** The balance of one of the platform's own accounts, in each currency. */
export function platformBalances(db: Queries, type: AccountType): Promise<Money[]> {
  return db
    .select({ currency: ledgerAccounts.currency, amountMinor: balanceMinor() })
    .from(ledgerAccounts)
    .innerJoin(ledgerEntries, eq(ledgerEntries.accountId, ledgerAccounts.id))
    .where(eq(ledgerAccounts.type, type))
    .groupBy(ledgerAccounts.currency);
}
