import { transactionTypes, type AccountType } from "@moneyspine/contract";
import { sql, type SQL } from "drizzle-orm";
import type { Check } from "../platform/checks/check.ts";
import { writtenId } from "./ids.ts";

export const ledgerChecks: Check[] = [
  {
    name: "guards_enabled",
    query: () => sql`
      SELECT tgname AS subject, format('is disabled on %s', tgrelid::regclass) AS detail FROM pg_trigger
      WHERE tgenabled NOT IN ('O', 'A') AND NOT tgisinternal`,
  },
  {
    name: "transactions_balance",
    query: () => sql`
      SELECT ${writtenId("ltx", sql`transaction_id`)} AS subject,
             format('is off by %s in %s', sum(amount_minor), currency) AS detail
      FROM ledger_entries GROUP BY transaction_id, currency HAVING sum(amount_minor) <> 0
      UNION ALL
      SELECT ${writtenId("ltx", sql`id`)}, format('has %s of its %s legs', count(leg), leg_count)
      FROM ledger_transactions LEFT JOIN ledger_entries ON transaction_id = id
      GROUP BY id HAVING count(leg) <> leg_count`,
  },
  {
    name: "balances_match_entries",
    query: () => sql`
      SELECT ${writtenId("lac", sql`id`)} AS subject,
             format('the %s of %s stands at %s, and its entries come to %s', type, owner_id, kept, summed) AS detail
      FROM (
        SELECT id, type, owner_id,
               coalesce((SELECT amount_minor FROM ledger_balances WHERE account_id = id), 0) AS kept,
               coalesce((SELECT sum(amount_minor) FROM ledger_entries WHERE account_id = id), 0)
                 * CASE type WHEN 'customer_wallet' THEN -1 ELSE 1 END AS summed
        FROM ledger_accounts WHERE type IN ('customer_wallet', 'customer_debt')
      ) AS account
      WHERE kept <> summed`,
  },
];

/** What each reference has posted to some types of account, as a subquery of `reference_id` and `minor`. */
export const postedTo = (types: AccountType[], transactions: (typeof transactionTypes)[number][]) => sql`(
  SELECT header.reference_id, sum(entry.amount_minor) AS minor
  FROM ledger_transactions AS header
  JOIN ledger_entries AS entry ON entry.transaction_id = header.id
  JOIN ledger_accounts AS account ON account.id = entry.account_id
  WHERE account.type IN ${types} AND header.type IN ${transactions}
  GROUP BY header.reference_id)`;

/** Compares a platform account with what the rows say it should hold: a query of `currency` and `minor`. */
export const accountHolds = (type: AccountType, expected: SQL) => sql`
  SELECT ${type} || ' ' || currency AS subject,
         format('the ledger has %s, and the rows come to %s', sum(posted), sum(due)) AS detail
  FROM (
    SELECT account.currency, -entry.amount_minor AS posted, 0 AS due
    FROM ledger_accounts AS account JOIN ledger_entries AS entry ON entry.account_id = account.id
    WHERE account.type = ${type}
    UNION ALL
    SELECT currency, 0, minor FROM (${expected}) AS expected
  ) AS sides
  GROUP BY currency HAVING sum(posted) <> sum(due)`;
