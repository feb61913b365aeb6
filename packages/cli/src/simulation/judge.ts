import * as api from "@moneyspine/contract/api";
import { call } from "./actor.ts";
import { promotionUses, seatCount } from "./catalogue.ts";
import { gatherEvidence } from "./evidence.ts";
import { readReports } from "./steps/books.ts";
import type { Actor } from "./world.ts";

const entries = `(
  SELECT header.type AS kind, reference_id, stripe_object_id, account.type, owner_id, entry.currency, amount_minor
  FROM ledger_entries AS entry JOIN ledger_transactions AS header ON header.id = transaction_id
  JOIN ledger_accounts AS account ON account.id = account_id) AS entries`;

/** A sale with no charge has no rate, and the simulated platform holds only euros. It stays owed, under a notice. */
const unfundable = `(
  SELECT coalesce(sum(due_minor), 0) FROM seller_earnings AS earning
  WHERE (seller_id, currency) = (flows.seller_id, flows.currency) AND currency <> 'EUR' AND due_minor > 0
    AND NOT EXISTS (SELECT FROM payments WHERE order_id = earning.order_id AND provider = 'stripe' AND unapplied_reason IS NULL)
    AND EXISTS (SELECT FROM notices WHERE kind = 'payout_held' AND subject_id = seller_id || ':' || currency AND resolved_at IS NULL))`;

/** Stripe moves dinars in steps of 0.010. Less than that stays owed until the seller earns more. */
const isBelowOneStep = "(currency = 'BHD' AND sum(earned) - sum(received) < 10)";

/** A penalty, or a payment from the bank for an order that was then refunded, has no transfer to reverse. */
const takenByHand = `(
  SELECT coalesce(sum(-amount_minor), 0) FROM seller_adjustments JOIN seller_earnings AS earning ON earning.id = earning_id
  WHERE (seller_id, earning.currency) = (flows.seller_id, flows.currency) AND amount_minor < 0 AND type <> 'seller_write_off')`;

/** A line that cost nothing can be given back, and no money shows it. */
const freeUnitsReturned = `(
  SELECT coalesce(sum(back.quantity), 0) FROM line_reversals AS back
  WHERE (back.order_id, back.position) = (line.order_id, line.position) AND line.subtotal_minor = line.discount_minor)`;

/** Each query returns the rows that break its rule. None uses the core's code, and the schema `stripe` is Stripe's word. */
const rules: Record<string, string> = {
  "each charge is booked once, for its order and its amount": `
    SELECT charge.*, payment.id AS payment, booked FROM stripe.charges AS charge
    FULL JOIN (SELECT * FROM payments WHERE provider = 'stripe') AS payment ON provider_charge_id = charge.id
    LEFT JOIN (SELECT stripe_object_id, sum(amount_minor) AS booked FROM ${entries}
      WHERE type = 'stripe_clearing' AND kind IN ('sale', 'unapplied_payment') GROUP BY 1) AS ours ON stripe_object_id = charge.id
    WHERE (charge.amount, charge.amount, charge.currency) IS DISTINCT FROM (amount_minor, booked, payment.currency) OR charge.order_id <> payment.order_id`,
  "each balance transaction is booked once, so the balances are equal": `
    SELECT id, reference_id, net, booked FROM stripe.balance_transactions
    FULL JOIN (SELECT reference_id, sum(amount_minor) AS booked FROM ${entries} WHERE type = 'stripe_balance' GROUP BY 1) AS ours ON reference_id = id
    WHERE coalesce(net, 0) <> coalesce(booked, 0)`,
  "clearing is at zero for every object": `
    SELECT stripe_object_id, currency, sum(amount_minor) FROM ${entries} WHERE type = 'stripe_clearing' GROUP BY 1, 2 HAVING sum(amount_minor) <> 0`,
  "suspense holds another app's money and none of ours": `
    SELECT id, object_id, booked_to FROM stripe.balance_transactions JOIN public.balance_transactions AS ours USING (id) WHERE is_foreign <> (booked_to IS NOT DISTINCT FROM 'suspense')`,
  "a row of ours makes at most one object at Stripe": `
    SELECT row_id, array_agg(id) FROM stripe.made GROUP BY 1 HAVING count(*) > 1`,
  "a request that is sent again acts once": `
    SELECT route, sent, acted FROM stripe.keys JOIN (
      SELECT 'createOrder' AS route, count(*) AS acted FROM orders WHERE idempotency_key ~ '^(service|guest):(?!once)'
      UNION ALL SELECT 'adjustWallet', count(*) FROM wallet_adjustments
      UNION ALL SELECT 'refundOrder', count(*) FROM refunds WHERE idempotency_key LIKE 'service:%'
    ) AS acts USING (route) WHERE acted > sent`,
  "each buyer is out of pocket by exactly what they kept": `
    SELECT order_id, currency, sum(minor) AS unexplained FROM (
      SELECT payment.order_id, payment.currency, amount - returned AS minor FROM stripe.charges JOIN payments AS payment ON provider_charge_id = charges.id
      UNION ALL SELECT order_id, currency, CASE provider WHEN 'manual' THEN amount_minor + corrected_minor + waived_minor ELSE 0 END - owed_minor + excess_minor FROM payments
      UNION ALL SELECT refunds.order_id, refunds.currency, -wallet_minor - forfeited_minor - CASE WHEN provider = 'manual' AND state = 'succeeded' THEN external_minor ELSE 0 END
        FROM refunds
      UNION ALL SELECT order_id, currency, draw.amount_minor FROM wallet_draws AS draw JOIN wallet_credits ON id = credit_id
      UNION ALL SELECT id, currency, offset_minor - (paid_minor - refunded_minor - disputed_minor) FROM orders WHERE state = 'paid'
    ) AS flows GROUP BY 1, 2 HAVING sum(minor) <> 0`,
  "no buyer is still owed": "SELECT id, owed_minor FROM payments WHERE owed_minor > 0",
  "a buyer holds what they paid for, and nothing that they had back in full": `
    SELECT * FROM (
      SELECT id, kind, quantity - ${freeUnitsReturned} AS quantity, paid_minor, paid_minor - refunded_minor - disputed_minor AS kept_minor, CASE kind
        WHEN 'ticket' THEN (SELECT count(*) FROM tickets WHERE (order_id, position) = (orders.id, line.position) AND voided_by IS NULL)
        WHEN 'plan' THEN (SELECT count(*) FROM plan_grants WHERE source_id = orders.id AND revoked_at IS NULL)
        WHEN 'gift' THEN (SELECT count(*) FROM codes WHERE order_id = orders.id AND state <> 'revoked') END AS held
      FROM orders JOIN order_lines AS line ON order_id = id
      WHERE NOT EXISTS (SELECT FROM notices WHERE subject_id = orders.id AND kind = 'not_restored')
    ) AS lines
    WHERE CASE WHEN kept_minor = paid_minor AND paid_minor > 0 THEN held <> quantity WHEN kept_minor = 0 AND paid_minor > 0 THEN held > 0 AND kind <> 'gift' END`,
  "tax goes back in proportion to all that a line has returned": `
    SELECT order_id, position, back.* FROM order_lines AS line, LATERAL (
      SELECT sum(amount_minor) AS minor, sum(tax_leg_minor) AS tax, sum(seller_leg_minor) AS seller FROM line_reversals WHERE (order_id, position) = (line.order_id, line.position)
    ) AS back, LATERAL (
      SELECT subtotal_minor - discount_minor AS gross, CASE tax_liable WHEN 'platform' THEN tax_minor ELSE 0 END AS on_sale
    ) AS price
    -- The tax on the sale and the tax on the commission are on different documents, so each is rounded by itself.
    WHERE kind = 'product' AND minor > 0 AND (tax, seller) <> (
      div(2 * on_sale * minor + gross, 2 * gross) + div(2 * (tax_leg_minor - on_sale) * minor + gross, 2 * gross),
      div(seller_leg_minor * minor, gross))`,
  "what Stripe moved to and from sellers is what we booked": `
    SELECT moved.*, transfers.id AS ours FROM stripe.to_sellers AS moved
    FULL JOIN (SELECT transfers.*, stripe_account_id FROM transfers JOIN sellers ON sellers.id = seller_id WHERE state = 'succeeded') AS transfers ON provider_id = moved.id
    WHERE abs(amount) IS DISTINCT FROM moved_minor OR (account IS DISTINCT FROM transfers.stripe_account_id
      AND NOT EXISTS (SELECT FROM seller_former_accounts AS former WHERE (former.stripe_account_id, former.seller_id) = (account, transfers.seller_id)))`,
  "each seller has had what their lines earned, and owes only what no transfer can bring back": `
    SELECT seller_id, currency, sum(earned) AS earned, sum(received) AS received FROM (
      SELECT seller_id, line.currency, seller_leg_minor AS earned, 0 AS received FROM order_lines AS line JOIN orders ON id = order_id WHERE state = 'paid'
      UNION ALL SELECT seller_id, line.currency, -back.seller_leg_minor, 0 FROM line_reversals AS back JOIN order_lines AS line USING (order_id, position)
        WHERE NOT EXISTS (SELECT FROM refunds WHERE id = reference_id AND goodwill AND cause = 'refund')
      UNION ALL SELECT seller_id, earning.currency, amount_minor, 0 FROM seller_adjustments JOIN seller_earnings AS earning ON earning.id = earning_id
      UNION ALL SELECT seller_id, currency, 0, sign(amount::numeric) * amount_minor FROM stripe.to_sellers JOIN transfers ON provider_id = to_sellers.id
    ) AS flows WHERE seller_id IS NOT NULL GROUP BY 1, 2
    HAVING (sum(earned) > sum(received) + ${unfundable} AND NOT ${isBelowOneStep})
      OR sum(received) > greatest(sum(earned), 0) + ${takenByHand}
      OR sum(earned) - sum(received) <> (SELECT -coalesce(sum(amount_minor), 0) FROM ${entries} WHERE owner_id = seller_id AND entries.currency = flows.currency)`,
  "subscriptions and their invoices are as Stripe has them": `
    SELECT id, price FROM stripe.subscriptions LEFT JOIN stripe_subscriptions ON stripe_subscription_id = id WHERE (state, stripe_price_id) IS DISTINCT FROM ('ended', price)
    UNION ALL SELECT id, total::text FROM stripe.paid_invoices FULL JOIN (
      SELECT replace(id, '_returned', '') AS id, sum(total_minor) AS total_minor FROM stripe_invoices GROUP BY 1
    ) AS booked USING (id) WHERE total IS DISTINCT FROM total_minor`,
  "no limit is passed": `
    SELECT 'seats', count(*) FROM tickets WHERE voided_by IS NULL HAVING count(*) > ${seatCount}
    UNION ALL SELECT 'promotion', count(*) FROM orders WHERE promotion_code IS NOT NULL AND state = 'paid' HAVING count(*) > ${promotionUses}`,
  "nothing is stuck, and no outage was held against an event": `
    SELECT id, state FROM orders WHERE state IN ('pending', 'processing')
    UNION ALL SELECT id, state FROM refunds WHERE state IN ('requested', 'pending')
    UNION ALL SELECT id, state FROM transfers WHERE state = 'requested'
    UNION ALL SELECT id, state FROM ticketed_events WHERE state = 'cancelling'
    UNION ALL SELECT stripe_event_id, last_error FROM stripe_events WHERE processed_at IS NULL OR attempts > 0`,
};

/** Holds a settled world against Stripe's records, and then lets the product look for faults of its own. */
export async function judge(actor: Actor): Promise<string[]> {
  const { report } = await call(actor, api.reconcile);
  const { checks } = await call(actor, api.checkBooks);
  await gatherEvidence(actor.world);
  const faults: string[] = [];
  for (const [rule, query] of Object.entries(rules)) {
    const [first] = await actor.world.sql(query);
    if (first) faults.push(`Not true: ${rule}. ${JSON.stringify(first)}`);
  }
  for (const [through, filed] of actor.world.outside.filedReports) {
    const changed = (await readReports(actor, through)).find((text, index) => text !== filed[index]);
    if (changed) faults.push(`Not true: the books closed through ${through} never change. ${changed}`);
  }
  return [
    ...faults,
    ...(report?.breaks ?? []).map(
      ({ object_id: id, amount_minor: amountMinor, detail }) => `reconcile: ${id} is off by ${amountMinor}. ${detail}`,
    ),
    ...checks.flatMap(({ name, faults: [first] }) => (first ? `check ${name}: ${first.subject} ${first.detail}` : [])),
  ];
}
