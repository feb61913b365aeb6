import { ledgerCheckpoints, ledgerDayTotals, ledgerOpenClearing, ledgerTotals } from "@moneyspine/db";
import { sql, type SQL } from "drizzle-orm";
import { lockName, type Tx } from "../../platform/database/transaction.ts";
import { isSealed, openInClearing, sidesMoved, sumsByAccount, sumsByDay } from "./sums.ts";

/** Only the holder takes from the queue or writes a checkpoint. No posting waits for it. */
export const lockCheckpoints = (tx: Tx) => lockName(tx, "ledger_checkpoints");

async function addSums(tx: Tx, chosen: SQL): Promise<void> {
  // The totals go first, because they are moved from where each account stood before.
  await tx.execute(sql`
    INSERT INTO ledger_totals AS kept ${sidesMoved(sumsByAccount(chosen))}
    ON CONFLICT (type, currency) DO UPDATE
    SET debit_minor = kept.debit_minor + excluded.debit_minor, credit_minor = kept.credit_minor + excluded.credit_minor`);

  const add = sql`DO UPDATE SET amount_minor = kept.amount_minor + excluded.amount_minor`;
  await tx.execute(
    sql`INSERT INTO ledger_checkpoints AS kept ${sumsByAccount(chosen)} ON CONFLICT (account_id) ${add}`,
  );
  await tx.execute(
    sql`INSERT INTO ledger_day_totals AS kept ${sumsByDay(chosen)} ON CONFLICT (starts_at, type, currency) ${add}`,
  );
}

/** Adds transactions that have just left the queue to the locked checkpoints. `ids` is an array in SQL. */
export async function advanceCheckpoints(tx: Tx, ids: SQL): Promise<void> {
  await addSums(tx, sql`transaction_id = ANY(${ids})`);

  const sharesAnObject = sql`transaction_id = ANY(ARRAY(
    SELECT id FROM ledger_transactions
    WHERE stripe_object_id = ANY(ARRAY(SELECT stripe_object_id FROM ledger_transactions WHERE id = ANY(${ids})))))`;
  await tx.delete(ledgerOpenClearing).where(sharesAnObject);
  await tx.execute(sql`INSERT INTO ledger_open_clearing ${openInClearing(sql`${sharesAnObject} AND ${isSealed}`)}`);
}

/** Counts the checkpoints again from the entries, which mends whatever `check` found wrong with them. */
export async function recountCheckpoints(tx: Tx): Promise<void> {
  await tx.execute(sql`SET LOCAL statement_timeout = '1h'`);
  lockCheckpoints(tx);
  for (const table of [ledgerTotals, ledgerCheckpoints, ledgerDayTotals, ledgerOpenClearing]) await tx.delete(table);
  await addSums(tx, isSealed);
  await tx.execute(sql`INSERT INTO ledger_open_clearing ${openInClearing(isSealed)}`);
}
