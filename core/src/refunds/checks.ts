import { sql } from "drizzle-orm";
import { accountHolds, postedTo } from "../ledger/checks.ts";
import { overdueSince, type Check } from "../platform/checks/check.ts";

export const refundChecks: Check[] = [
  {
    name: "orders_match_refunds",
    query: () => sql`
      SELECT id AS subject,
             format('has %s refunded and %s disputed; its refunds granted %s, and its lines gave back %s and %s',
                    refunded_minor, disputed_minor, coalesce(granted, 0), coalesce(refunded, 0), coalesce(disputed, 0)) AS detail
      FROM orders
      LEFT JOIN (SELECT order_id AS id, sum(granted_minor) AS granted FROM refunds GROUP BY 1) AS refunds USING (id)
      LEFT JOIN (
        SELECT order_id AS id, sum(amount_minor) FILTER (WHERE cause = 'refund') AS refunded,
               sum(amount_minor) FILTER (WHERE cause = 'chargeback') AS disputed
        FROM line_reversals GROUP BY 1
      ) AS lines USING (id)
      WHERE (refunded_minor, refunded_minor, disputed_minor) <> (coalesce(granted, 0), coalesce(refunded, 0), coalesce(disputed, 0))`,
  },
  {
    // All that a buyer has had back or is owed, less any excess, is all that was taken off what they bought.
    name: "buyers_made_whole",
    query: () => sql`
      SELECT id AS subject, format('%s was due back, and %s is accounted for', due, accounted) AS detail
      FROM (
        SELECT payments.id,
               CASE WHEN unapplied_reason IS NULL THEN refunded_minor + disputed_minor ELSE amount_minor END
                 + corrected_minor + waived_minor AS due,
               coalesce(returned, 0) + coalesce(withheld, 0) + owed_minor - excess_minor AS accounted
        FROM payments JOIN orders ON orders.id = order_id
        LEFT JOIN (
          SELECT payment_id, sum(wallet_minor + forfeited_minor + CASE state WHEN 'failed' THEN 0 ELSE external_minor END) AS returned
          FROM refunds GROUP BY 1
        ) AS refunds ON refunds.payment_id = payments.id
        LEFT JOIN (SELECT payment_id, sum(withheld_minor) AS withheld FROM disputes GROUP BY 1) AS disputes
          ON disputes.payment_id = payments.id
      ) AS payment
      WHERE due <> accounted`,
  },
  {
    name: "refunds_match_ledger",
    query: () => sql`
      SELECT reference_id AS subject, format('%s has left, and the ledger has %s', coalesce(sent, 0), coalesce(-minor, 0)) AS detail
      FROM (
        SELECT id AS reference_id, wallet_minor + CASE WHEN sent_at IS NULL OR state = 'failed' THEN 0 ELSE external_minor END AS sent
        FROM refunds
      ) AS refund
      FULL JOIN (
        SELECT reference_id, sum(minor) AS minor FROM (
          SELECT * FROM ${postedTo(["stripe_clearing", "bank"], ["refund_sent", "refund_failed"])} AS external
          UNION ALL SELECT * FROM ${postedTo(["customer_wallet"], ["refund_credited"])} AS credited
        ) AS parts GROUP BY 1
      ) AS posted USING (reference_id)
      WHERE coalesce(sent, 0) <> coalesce(-minor, 0)`,
  },
  {
    name: "corrections_match_ledger",
    query: () => sql`
      SELECT id AS subject,
             format('is corrected by %s with %s waived; its corrections come to %s and %s, and the ledger has %s',
                    corrected_minor, waived_minor, coalesce(corrected, 0), coalesce(waived, 0), coalesce(posted, 0)) AS detail
      FROM payments LEFT JOIN (
        SELECT payment_id AS id, sum(amount_minor) AS corrected, sum(waived_minor) AS waived, sum(minor) AS posted
        FROM payment_corrections LEFT JOIN ${postedTo(["bank"], ["payment_correction"])} AS bank ON reference_id = id
        GROUP BY 1
      ) AS corrections USING (id)
      WHERE (corrected_minor, corrected_minor, waived_minor) <> (coalesce(corrected, 0), coalesce(posted, 0), coalesce(waived, 0))`,
  },
  {
    name: "owed_matches_ledger",
    query: () => sql`
      ${accountHolds("unapplied_payments", sql`SELECT currency, owed_minor AS minor FROM payments WHERE unapplied_reason IS NOT NULL`)}
      UNION ALL
      ${accountHolds(
        "refunds_payable",
        sql`SELECT currency, owed_minor AS minor FROM payments WHERE unapplied_reason IS NULL
            UNION ALL SELECT currency, external_minor FROM refunds WHERE sent_at IS NULL AND state <> 'failed'`,
      )}`,
  },
  {
    name: "refunds_not_stuck",
    query: (now) => sql`
      SELECT id AS subject, 'has had no answer from Stripe for two hours' AS detail FROM refunds
      WHERE state = 'requested' AND created_at < ${overdueSince(overdueSince(now))}
      UNION ALL
      SELECT id, 'was to be given back over an hour ago' FROM payments WHERE resolve_at < ${overdueSince(now)}`,
  },
];
