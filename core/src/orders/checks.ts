import { sql } from "drizzle-orm";
import { postedTo } from "../ledger/checks.ts";
import { overdueSince, type Check } from "../platform/checks/check.ts";

export const orderChecks: Check[] = [
  {
    name: "orders_match_lines",
    query: () => sql`
      SELECT id AS subject, 'its lines do not add up to it' AS detail
      FROM orders LEFT JOIN order_lines AS line ON line.order_id = id
      GROUP BY id
      HAVING (count(line.*), sum(line.subtotal_minor), sum(line.discount_minor))
        IS DISTINCT FROM (line_count, orders.subtotal_minor, orders.discount_minor)`,
  },
  {
    name: "orders_match_payments",
    query: () => sql`
      SELECT orders.id AS subject,
             format('is %s with %s paid, and its wallet part and payment are %s and %s',
                    state, paid_minor, wallet_minor, coalesce(amount_minor, 0)) AS detail
      FROM orders LEFT JOIN payments ON order_id = orders.id AND unapplied_reason IS NULL
      WHERE CASE state WHEN 'paid' THEN paid_minor <> wallet_minor + offset_minor + coalesce(amount_minor, 0)
                                     OR (external_minor > offset_minor AND payments.id IS NULL)
                       ELSE payments.id IS NOT NULL END`,
  },
  {
    name: "payments_match_ledger",
    query: () => sql`
      SELECT coalesce(payment.order_id, reference_id) AS subject,
             format('%s arrived, and the ledger has %s', coalesce(amount_minor, 0), coalesce(minor, 0)) AS detail
      FROM (
        SELECT order_id, amount_minor, CASE WHEN unapplied_reason IS NULL THEN order_id ELSE id END AS reference_id
        FROM payments
      ) AS payment
      FULL JOIN ${postedTo(["stripe_clearing", "bank"], ["sale", "unapplied_payment"])} AS posted USING (reference_id)
      WHERE amount_minor IS DISTINCT FROM minor`,
  },
  {
    name: "shares_match_ledger",
    query: () => sql`
      SELECT reference_id AS subject,
             format('its lines give %s to tax and sellers, and the ledger %s', coalesce(due, 0), coalesce(-minor, 0)) AS detail
      FROM (
        SELECT order_id AS reference_id, sum(tax_leg_minor + seller_leg_minor) AS due
        FROM order_lines JOIN orders ON id = order_id WHERE state = 'paid' GROUP BY order_id
      ) AS shares
      FULL JOIN ${postedTo(["tax_payable", "seller_payable"], ["sale"])} AS posted USING (reference_id)
      WHERE coalesce(due, 0) <> coalesce(-minor, 0)`,
  },
  {
    name: "paid_orders_announced",
    query: () => sql`
      SELECT id AS subject, 'is paid, and has no fulfilment' AS detail FROM orders
      WHERE state = 'paid' AND NOT EXISTS (SELECT FROM fulfilments WHERE order_id = orders.id)`,
  },
  {
    name: "payments_not_stuck",
    query: (now) => sql`
      SELECT id AS subject, 'is still pending long after it expired' AS detail FROM orders
      WHERE state = 'pending' AND expires_at < ${overdueSince(now)}
      UNION ALL
      SELECT id, format('has been %s for over an hour', state) FROM payment_intents
      WHERE check_at < ${overdueSince(now)} OR (state = 'creating' AND created_at < ${overdueSince(now)})
      UNION ALL
      SELECT stripe_event_id, CASE WHEN dead_lettered_at IS NULL THEN 'is unprocessed' ELSE 'is dead-lettered' END
      FROM stripe_events
      WHERE processed_at IS NULL AND (received_at < ${overdueSince(now)} OR dead_lettered_at IS NOT NULL)`,
  },
];
