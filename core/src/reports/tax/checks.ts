import { sql } from "drizzle-orm";
import { writtenId } from "../../ledger/ids.ts";
import type { Check } from "../../platform/checks/check.ts";
import { taxFacts } from "./facts.ts";

export const taxChecks: Check[] = [
  {
    // For each transaction, and so for every period.
    name: "tax_report_matches_ledger",
    query: () => sql`
      SELECT ${writtenId("ltx", sql`transaction_id`)} AS subject,
             format('adds %s %s to tax_payable, and the tax report has %s', sum(posted), currency, sum(reported)) AS detail
      FROM (
        SELECT transaction_id, account.currency, -amount_minor AS posted, 0 AS reported
        FROM ledger_entries JOIN ledger_accounts AS account ON account.id = account_id WHERE type = 'tax_payable'
        UNION ALL
        SELECT transaction_id, currency, 0, tax_minor FROM (${taxFacts(sql`true`)}) AS facts WHERE liable = 'platform'
      ) AS sides
      GROUP BY transaction_id, currency HAVING sum(posted) <> sum(reported)`,
  },
];
