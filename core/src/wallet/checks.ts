import { sql } from "drizzle-orm";
import type { Check } from "../platform/checks/check.ts";

export const walletChecks: Check[] = [
  {
    name: "wallets_match_ledger",
    query: () => sql`
      SELECT owner_id AS subject,
             format('has %s credits of %s, and a balance of %s', currency, coalesce(credits, 0), coalesce(balance, 0)) AS detail
      FROM (SELECT customer_id AS owner_id, currency, sum(remaining_minor) AS credits FROM wallet_credits GROUP BY 1, 2) AS credits
      FULL JOIN (
        SELECT owner_id, currency, amount_minor AS balance FROM ledger_accounts JOIN ledger_balances ON account_id = id
        WHERE type = 'customer_wallet'
      ) AS balances USING (owner_id, currency)
      WHERE coalesce(credits, 0) <> coalesce(balance, 0)`,
  },
  {
    name: "wallet_holds_stand",
    query: () => sql`
      SELECT id AS subject, format('has %s left, and orders hold %s', remaining_minor, sum(draw.amount_minor)) AS detail
      FROM wallet_credits JOIN wallet_draws AS draw ON credit_id = id AND spent_at IS NULL
      GROUP BY id HAVING sum(draw.amount_minor) > remaining_minor
      UNION ALL
      SELECT id, format('is %s with a wallet part of %s; it holds %s and has spent %s', state, wallet_minor, held, spent)
      FROM (
        SELECT id, state, wallet_minor, coalesce(sum(amount_minor) FILTER (WHERE spent_at IS NULL), 0) AS held,
               coalesce(sum(amount_minor) FILTER (WHERE spent_at IS NOT NULL), 0) AS spent
        FROM orders LEFT JOIN wallet_draws ON order_id = id WHERE wallet_minor > 0 OR order_id IS NOT NULL GROUP BY id
      ) AS drawn
      WHERE spent <> CASE state WHEN 'paid' THEN wallet_minor ELSE 0 END
         OR held > CASE WHEN state IN ('pending', 'processing') THEN wallet_minor ELSE 0 END`,
  },
];
