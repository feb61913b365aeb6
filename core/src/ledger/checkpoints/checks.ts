import { sql, type SQL } from "drizzle-orm";
import type { Check } from "../../platform/checks/check.ts";
import { writtenId } from "../ids.ts";
import { isSealed, openInClearing, sumsByAccount, sumsByDay } from "./sums.ts";

/** Compares a table of `keys` and `amount_minor` with a query that counts it again. */
const recounted = (name: string, table: SQL, keys: SQL, subject: SQL, counted: SQL): Check => ({
  name,
  query: () => sql`
    SELECT ${subject} AS subject,
           format('is kept as %s, and comes to %s', coalesce(kept.amount_minor, 0), coalesce(counted.amount_minor, 0)) AS detail
    FROM ${table} AS kept FULL JOIN (${counted}) AS counted USING (${keys})
    WHERE coalesce(kept.amount_minor, 0) <> coalesce(counted.amount_minor, 0)`,
});

export const checkpointChecks: Check[] = [
  recounted(
    "checkpoints_match_entries",
    sql`ledger_checkpoints`,
    sql`account_id`,
    writtenId("lac", sql`account_id`),
    sumsByAccount(isSealed),
  ),
  recounted(
    "totals_match_checkpoints",
    sql`(SELECT type, currency, side, amount_minor FROM ledger_totals,
         LATERAL (VALUES ('debit', debit_minor), ('credit', credit_minor)) AS sides (side, amount_minor))`,
    sql`type, currency, side`,
    sql`concat_ws(' ', type, currency, side)`,
    sql`SELECT type, currency, CASE WHEN amount_minor > 0 THEN 'debit' ELSE 'credit' END AS side, sum(abs(amount_minor)) AS amount_minor
        FROM ledger_checkpoints JOIN ledger_accounts ON id = account_id GROUP BY 1, 2, 3`,
  ),
  recounted(
    "day_totals_match_entries",
    sql`ledger_day_totals`,
    sql`starts_at, type, currency`,
    sql`concat_ws(' ', type, currency, to_char(starts_at AT TIME ZONE 'UTC', 'YYYY-MM-DD'))`,
    sumsByDay(isSealed),
  ),
  {
    name: "open_clearing_matches_entries",
    query: () => sql`
      SELECT ${writtenId("ltx", sql`transaction_id`)} AS subject,
             CASE WHEN kept IS NULL THEN 'is open in clearing, and not kept as such' ELSE 'is kept as open in clearing, and is not' END AS detail
      FROM ledger_open_clearing AS kept FULL JOIN (${openInClearing(isSealed)}) AS counted USING (transaction_id)
      WHERE kept IS NULL OR counted IS NULL`,
  },
];
