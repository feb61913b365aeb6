import { sql } from "drizzle-orm";
import { writtenId } from "../../ledger/ids.ts";
import type { Check } from "../../platform/checks/check.ts";

export const periodChecks: Check[] = [
  {
    name: "closed_periods_stand",
    query: () => sql`
      SELECT ${writtenId("ltx", sql`id`)} AS subject, format('was added after the books were closed through %s', through) AS detail
      FROM (
        SELECT *, lead(last_transaction_id) OVER (ORDER BY through) AS next_id FROM ledger_closes
      ) AS close
      JOIN ledger_transactions ON id > last_transaction_id AND id <= coalesce(next_id, ${2n ** 63n - 1n}) AND effective_at < ends_at
      UNION ALL
      SELECT 'open period', 'does not start where the latest close ends'
      WHERE (SELECT starts_at FROM ledger_open_period) IS DISTINCT FROM (SELECT max(ends_at) FROM ledger_closes)`,
  },
];
