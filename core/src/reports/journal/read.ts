import type { AccountType } from "@moneyspine/contract";
import { sql, type SQL } from "drizzle-orm";
import { sumsByAccount } from "../../ledger/checkpoints/sums.ts";
import { writtenId } from "../../ledger/ids.ts";
import { dayOf } from "../../ledger/periods/calendar.ts";
import { within, type Period } from "../../ledger/periods/period.ts";
import type { Tx } from "../../platform/database/transaction.ts";

export type Balance = { account: AccountType; owner_id: string | null; currency: string; amount_minor: string };

export type JournalLine = Balance & {
  leg: number;
  day: string;
  transaction_id: string;
  type: string;
  reference_id: string;
  stripe_object_id: string | null;
  effective_at: string;
  recorded_at: string;
  moved_from: string | null;
};

/** Small, because V8 lets garbage grow to several times what is live, which sets the peak memory of an export. */
const rowsPerBatch = 200;

/** A query's rows by way of a cursor, so that only one batch is in memory. */
async function* batchesOf<Row extends Record<string, unknown>>(tx: Tx, query: SQL) {
  // Whoever takes the output may be slow, as a pager is. And all rows are wanted, not a quick first few.
  await tx.execute(sql`SET LOCAL idle_in_transaction_session_timeout = '1h'`);
  await tx.execute(sql`SET LOCAL cursor_tuple_fraction = 1`);
  await tx.execute(sql`DECLARE journal NO SCROLL CURSOR FOR ${query}`);
  const next = async () => (await tx.execute<Row>(sql.raw(`FETCH ${rowsPerBatch} FROM journal`))).rows;
  for (let rows = await next(); rows.length > 0; rows = await next()) yield rows;
  await tx.execute(sql`CLOSE journal`);
}

const written = (time: SQL) => sql`to_char(${time} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

/** A period's entries in order of effect, with those of one transaction together. */
export const journalEntries = (tx: Tx, period: Period) =>
  batchesOf<JournalLine>(
    tx,
    sql`
      SELECT header.day, header.transaction_id, header.type, reference_id, stripe_object_id,
             header.effective_at, recorded_at, moved_from, leg, account.type AS account, owner_id, entry.currency, amount_minor
      FROM (
        SELECT id, effective_at AS at, ${writtenId("ltx", sql`id`)} AS transaction_id, type, reference_id, stripe_object_id,
               to_char(${dayOf(sql`effective_at`, period.time_zone)}, 'YYYY-MM-DD') AS day,
               ${written(sql`effective_at`)} AS effective_at, ${written(sql`recorded_at`)} AS recorded_at,
               ${written(sql`moved_from`)} AS moved_from
        FROM ledger_transactions WHERE ${within(period, sql`effective_at`)} ORDER BY at, id OFFSET 0
      ) AS header
      JOIN ledger_entries AS entry ON entry.transaction_id = header.id
      JOIN ledger_accounts AS account ON account.id = account_id
      ORDER BY header.at, header.id, leg`,
  );

/** Every account that is not at zero just before an instant. */
export const accountsBefore = (tx: Tx, time: Date) =>
  batchesOf<Balance>(
    tx,
    sql`
      SELECT type AS account, owner_id, currency, amount_minor
      FROM (${sumsByAccount(sql`effective_at < ${time}`)}) AS sums JOIN ledger_accounts ON id = account_id
      WHERE amount_minor <> 0 ORDER BY id`,
  );
