import type { AccountType } from "@moneyspine/contract";
import { ledgerTransactions } from "@moneyspine/db";
import { sql, type SQL } from "drizzle-orm";
import type { Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import { sidesMoved, sumsByAccount } from "./sums.ts";

// Each read here is a checkpoint plus the queue, in one statement, so a seal that commits meanwhile changes no answer.

/** As an array, so that the plan follows the index however stale the statistics of so busy a table are. */
const isQueued = sql`transaction_id = ANY(ARRAY(SELECT transaction_id FROM ledger_queue))`;

const identity = { type: sql<AccountType>`type`, currency: sql<string>`currency` };

/**
 * Debit and credit balances by type of account. A past time is reached by taking off the entries that meet `leftOut`,
 * so the work is in proportion to what has come since.
 */
export function balanceSides(db: Queries, leftOut: SQL = sql`false`) {
  const moves = sql`
    SELECT account_id, sum(amount_minor) AS amount_minor FROM (
      ${sumsByAccount(isQueued)}
      UNION ALL
      SELECT account_id, -amount_minor FROM (${sumsByAccount(leftOut)}) AS left_out
    ) AS parts GROUP BY account_id`;
  return db
    .select({ ...identity, debitMinor: sumMinor(sql`debit_minor`), creditMinor: sumMinor(sql`credit_minor`) })
    .from(
      sql`(SELECT type, currency, debit_minor, credit_minor FROM ledger_totals UNION ALL ${sidesMoved(moves)}) AS parts`,
    )
    .groupBy(identity.type, identity.currency)
    .orderBy(identity.currency);
}

/** Debits less credits by type of account, of what took effect before a time. It reads at most a day of sealed entries. */
export function balancesBefore(db: Queries, time: Date) {
  const dayStart = new Date(time.toISOString().slice(0, "2026-01-01".length));
  const entries = (chosen: SQL) =>
    sql`SELECT type, currency, amount_minor FROM (${sumsByAccount(chosen)}) AS sums JOIN ledger_accounts ON id = account_id`;
  return db
    .select({ ...identity, amountMinor: sumMinor(sql`amount_minor`) })
    .from(
      sql`(
        SELECT type, currency, amount_minor FROM ledger_day_totals WHERE starts_at < ${dayStart}
        UNION ALL ${entries(sql`${isQueued} AND effective_at < ${dayStart}`)}
        UNION ALL ${entries(sql`effective_at >= ${dayStart} AND effective_at < ${time}`)}
      ) AS parts`,
    )
    .groupBy(identity.type, identity.currency);
}

/** The balance of each account in `ids` that has entries, less the entries that meet `leftOut`. */
export function accountBalances(db: Queries, ids: bigint[], leftOut: SQL = sql`false`) {
  const isChosen = sql`account_id = ANY(${sql.param(ids)}::bigint[])`;
  return db
    .select({ id: sql`account_id`.mapWith(BigInt), amountMinor: sumMinor(sql`amount_minor`) })
    .from(
      sql`(
        SELECT account_id, amount_minor FROM ledger_checkpoints WHERE ${isChosen}
        UNION ALL SELECT * FROM (${sumsByAccount(isQueued)} OFFSET 0) AS queued WHERE ${isChosen}
        UNION ALL SELECT account_id, -amount_minor FROM ledger_entries WHERE ${isChosen} AND ${leftOut}
      ) AS parts`,
    )
    .groupBy(sql`account_id`);
}

/** Holds for the transactions of every Stripe object that has something left in clearing, and for few others. */
export const mayBeOpenInClearing = sql`${ledgerTransactions.stripeObjectId} = ANY(ARRAY(
  SELECT stripe_object_id FROM ledger_transactions
  WHERE id = ANY(ARRAY(SELECT transaction_id FROM ledger_open_clearing UNION ALL SELECT transaction_id FROM ledger_queue))))`;
