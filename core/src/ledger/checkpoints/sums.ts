import { sql, type SQL } from "drizzle-orm";

// Each checkpoint is one of these sums over the sealed entries. `chosen` is a condition on `entry`.

export const isSealed = sql`NOT EXISTS (SELECT FROM ledger_queue AS queued WHERE queued.transaction_id = entry.transaction_id)`;

export const sumsByAccount = (chosen: SQL) => sql`
  SELECT account_id, sum(amount_minor) AS amount_minor FROM ledger_entries AS entry WHERE ${chosen} GROUP BY account_id`;

export const sumsByDay = (chosen: SQL) => sql`
  SELECT date_bin('1 day', effective_at, 'epoch') AS starts_at, type, account.currency, sum(amount_minor) AS amount_minor
  FROM ledger_entries AS entry JOIN ledger_accounts AS account ON account.id = account_id
  WHERE ${chosen} GROUP BY 1, 2, 3`;

/** The transactions whose Stripe object does not sum to zero in clearing. */
export const openInClearing = (chosen: SQL) => sql`
  SELECT DISTINCT transaction_id FROM (
    SELECT transaction_id, sum(amount_minor) OVER (PARTITION BY stripe_object_id, account.currency) AS left_minor
    FROM ledger_entries AS entry
    JOIN ledger_accounts AS account ON account.id = account_id AND account.type = 'stripe_clearing'
    JOIN ledger_transactions AS header ON header.id = transaction_id
    WHERE ${chosen}
  ) AS cleared WHERE left_minor <> 0`;

/** How `ledger_totals` changes when accounts move from their checkpoints by `moves`, a query like `sumsByAccount`. */
export const sidesMoved = (moves: SQL) => sql`
  SELECT type, currency,
         sum(greatest(before + moved, 0) - greatest(before, 0)) AS debit_minor,
         sum(least(before, 0) - least(before + moved, 0)) AS credit_minor
  FROM (
    SELECT account_id, amount_minor AS moved,
           coalesce((SELECT amount_minor FROM ledger_checkpoints WHERE account_id = move.account_id), 0) AS before
    FROM (${moves}) AS move OFFSET 0
  ) AS move
  JOIN ledger_accounts ON id = account_id
  GROUP BY type, currency`;
