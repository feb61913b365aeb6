import { sql } from "drizzle-orm";
import { overdueSince, type Check } from "../platform/checks/check.ts";

export const marketplaceChecks: Check[] = [
  {
    name: "sellers_match_ledger",
    query: () => sql`
      SELECT owner_id AS subject,
             format('is due %s %s on their orders, and the ledger has %s', coalesce(due, 0), currency, coalesce(owed, 0)) AS detail
      FROM (SELECT seller_id AS owner_id, currency, sum(due_minor) AS due FROM seller_earnings GROUP BY 1, 2) AS earnings
      FULL JOIN (
        SELECT owner_id, account.currency, -sum(amount_minor) AS owed
        FROM ledger_accounts AS account JOIN ledger_entries ON account_id = id WHERE type = 'seller_payable' GROUP BY 1, 2
      ) AS books USING (owner_id, currency)
      WHERE coalesce(due, 0) <> coalesce(owed, 0)`,
  },
  {
    name: "earnings_match_transfers",
    query: () => sql`
      SELECT id AS subject, format('counts %s as transferred, and its transfers come to %s', transferred_minor, coalesce(sent, 0)) AS detail
      FROM seller_earnings LEFT JOIN (
        SELECT earning_id, sum(CASE WHEN type IN ('transfer', 'fee_refund') THEN amount_minor ELSE -amount_minor END) AS sent
        FROM transfers WHERE state = 'succeeded' GROUP BY 1
      ) AS moved ON earning_id = id
      WHERE transferred_minor <> coalesce(sent, 0)`,
  },
  {
    name: "transfers_not_stuck",
    query: (now) => sql`
      SELECT id AS subject, 'has had no answer from Stripe for two hours' AS detail FROM transfers
      WHERE state = 'requested' AND created_at < ${overdueSince(overdueSince(now))}
      UNION ALL
      SELECT id, 'was to be looked at over an hour ago' FROM seller_earnings WHERE check_at < ${overdueSince(now)}`,
  },
  {
    name: "seats_match_tickets",
    query: () => sql`
      SELECT product_id AS subject,
             format('counts %s held and %s sold; orders hold %s, and %s tickets are valid', held, sold, coalesce(wanted, 0), coalesce(valid, 0)) AS detail
      FROM ticket_types
      LEFT JOIN (SELECT product_id, count(*) AS valid FROM tickets WHERE voided_by IS NULL GROUP BY 1) AS issued USING (product_id)
      LEFT JOIN (
        SELECT product_id, sum(quantity) AS wanted
        FROM orders JOIN order_lines ON order_id = orders.id JOIN product_versions AS version ON version.id = product_version_id
        WHERE kind = 'ticket' AND state IN ('pending', 'processing') GROUP BY 1
      ) AS holds USING (product_id)
      WHERE (held, sold) <> (coalesce(wanted, 0), coalesce(valid, 0))`,
  },
];
