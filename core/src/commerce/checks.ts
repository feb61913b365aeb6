import { sql } from "drizzle-orm";
import { accountHolds } from "../ledger/checks.ts";
import type { Check } from "../platform/checks/check.ts";

export const growthChecks: Check[] = [
  {
    name: "promotions_match_orders",
    query: () => sql`
      SELECT id AS subject, format('is %s, and its use of a promotion is counted wrongly', state) AS detail
      FROM orders LEFT JOIN promotion_uses ON order_id = id
      WHERE code IS DISTINCT FROM CASE WHEN state IN ('pending', 'processing', 'paid') THEN promotion_code END`,
  },
  {
    name: "carts_match_orders",
    query: () => sql`
      SELECT carts.id AS subject, format('is %s, and does not name the paid order that it made', carts.state) AS detail
      FROM carts LEFT JOIN orders ON orders.idempotency_key = 'cart:' || carts.id AND orders.state = 'paid'
      WHERE carts.order_id IS DISTINCT FROM orders.id`,
  },
  {
    name: "gifts_match_ledger",
    query: () =>
      accountHolds(
        "gifts_payable",
        sql`SELECT currency, amount_minor AS minor FROM codes WHERE order_id IS NOT NULL AND state <> 'claimed'`,
      ),
  },
  {
    name: "codes_granted_once",
    query: () => sql`
      SELECT id AS subject, format('is %s, and that is not what it has granted', state) AS detail FROM codes
      WHERE (state = 'claimed') <> (EXISTS (SELECT FROM plan_grants WHERE source_id = codes.id)
                                    OR EXISTS (SELECT FROM wallet_credits WHERE source_id = codes.id))`,
  },
  {
    name: "referrals_match_orders",
    query: () => sql`
      SELECT referrals.id AS subject, format('its rewards do not follow what became of %s', orders.id) AS detail
      FROM referrals JOIN orders ON orders.id = order_id
      WHERE state <> 'paid' OR (inviter_taken_minor IS NULL) <> (refunded_minor + disputed_minor = 0)`,
  },
];
