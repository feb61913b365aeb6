import { accountTypes, Refusal, type AccountType } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { ledgerAccounts, ledgerTransactions } from "@moneyspine/db";
import { money, sum, type Money } from "@moneyspine/money";
import { and, desc, eq, gt, or, sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { byId, matches, olderThan, toPage } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { countRows } from "../../platform/database/sums.ts";
import { accountClass } from "../accounts/chart.ts";
import { accountBalances, balanceSides } from "../checkpoints/read.ts";
import { accountId, keyOf } from "../ids.ts";

type AsOf = z.output<typeof api.getTrialBalance.query>;

/** The entries that had not taken effect, or had not been recorded, by the times asked for. */
function leftOut(db: Queries, { at, known_at: knownAt }: AsOf): SQL | undefined {
  const recordedAfter = (time: Date) =>
    db.select({ id: ledgerTransactions.id }).from(ledgerTransactions).where(gt(ledgerTransactions.recordedAt, time));
  return or(at && sql`effective_at > ${at}`, knownAt && sql`transaction_id IN ${recordedAfter(knownAt)}`);
}

async function readAccounts(db: Queries, where: SQL | undefined, limit: number, asOf: AsOf) {
  const accounts = await db.select().from(ledgerAccounts).where(where).orderBy(desc(ledgerAccounts.id)).limit(limit);
  const balances = await accountBalances(
    db,
    accounts.map(({ id }) => id),
    leftOut(db, asOf),
  );
  return accounts.map((account) => ({
    id: accountId(account.id),
    type: account.type,
    class: accountClass[account.type],
    owner_id: account.ownerId,
    currency: account.currency,
    balance_minor: balances.find(({ id }) => id === account.id)?.amountMinor ?? 0n,
  }));
}

export async function readAccount(db: Queries, id: string, asOf: AsOf) {
  const [account] = await readAccounts(db, eq(ledgerAccounts.id, keyOf(id)), 1, asOf);
  if (!account) throw new Refusal("not_found", `There is no ledger account ${id}.`);
  return account;
}

export async function listAccounts(db: Queries, query: z.output<typeof api.listLedgerAccounts.query>) {
  const chosen = and(
    matches(ledgerAccounts.type, query.type),
    matches(ledgerAccounts.ownerId, query.owner_id),
    matches(ledgerAccounts.currency, query.currency),
  );
  const where = and(chosen, olderThan(ledgerAccounts.id, keyOf(query.cursor)));
  const count = query.count === "true" ? await countRows(db, ledgerAccounts, chosen) : undefined;
  return { ...toPage(await readAccounts(db, where, query.limit + 1, query), query.limit, byId), total_count: count };
}

/**
 * Balances by account type, from one statement and so from one snapshot. Each account falls on its own side first:
 * one seller's debt is not netted against what another is owed.
 */
export async function trialBalance(db: Queries, asOf: AsOf): Promise<z.output<typeof api.TrialBalance>> {
  const later = leftOut(db, asOf);
  // At a past time, an account at zero cannot be told from one that was opened afterwards.
  const rows = (await balanceSides(db, later)).filter((row) => !later || row.debitMinor + row.creditMinor > 0n);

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
export async function platformBalances(db: Queries, type: AccountType): Promise<Money[]> {
  const rows = (await balanceSides(db)).filter((row) => row.type === type);
  return rows.map(({ debitMinor, creditMinor, currency }) => money(debitMinor - creditMinor, currency));
}
