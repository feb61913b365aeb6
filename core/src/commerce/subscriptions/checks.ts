import { sql } from "drizzle-orm";
import { overdueSince, type Check } from "../../platform/checks/check.ts";

export const subscriptionChecks: Check[] = [
  {
    name: "plans_match_orders",
    query: () => sql`
      SELECT orders.id AS subject, 'its plan is not granted exactly while it is paid for' AS detail
      FROM orders JOIN order_lines AS line ON line.order_id = orders.id AND kind = 'plan'
      LEFT JOIN plan_grants ON source_id = orders.id AND revoked_at IS NULL
      WHERE (plan_grants.id IS NOT NULL) <> (state = 'paid' AND NOT EXISTS (
        SELECT FROM line_reversals AS back WHERE (back.order_id, back.position) = (orders.id, line.position)
        HAVING sum(back.quantity) > 0))`,
  },
  {
    name: "subscriptions_not_stuck",
    query: (now) => sql`
      SELECT customer_id AS subject, 'has an entitlement that changed over an hour ago and was not published' AS detail
      FROM entitlements WHERE changes_at < ${overdueSince(now)}
      UNION ALL
      SELECT subscription_id, 'was to be renewed over an hour ago' FROM auto_renewals WHERE due_at < ${overdueSince(now)}
      UNION ALL
      SELECT order_id, 'has credit at Stripe that was to be withdrawn over two hours ago' FROM credit_withdrawals
      WHERE check_at IS NOT NULL AND created_at < ${overdueSince(overdueSince(now))}`,
  },
];
