import { sql, type SQL } from "drizzle-orm";

/**
 * Each supply that was sold or went back, by the ledger transaction that booked it. So tax falls in the same period as
 * its entry on `tax_payable`, also when a close has moved that. `chosen` is a condition on `header`.
 *
 * The columns are `transaction_id`, `currency`, `is_return`, `sold_at` (when the supply really took place), `liable`, `supply`,
 * `country`, `rate_ppm`, `treatment`, `net_minor` and `tax_minor`. What went back is negative.
 */
export const taxFacts = (chosen: SQL) => sql`
  SELECT transaction_id, currency, is_return, sold_at, supply.*
  FROM (
    SELECT header.id AS transaction_id, false AS is_return, ${happenedAt} AS sold_at, ${terms},
           subtotal_minor - discount_minor AS gross_minor, tax_minor, tax_leg_minor, platform_leg_minor
    FROM ledger_transactions AS header JOIN order_lines AS line ON order_id = reference_id
    WHERE header.type = 'sale' AND ${isSupply} AND ${chosen}
    UNION ALL
    SELECT header.id, true,
           (SELECT ${happenedAt} FROM ledger_transactions WHERE reference_id = line.order_id AND type = 'sale'), ${terms},
           -back.amount_minor, -back.tax_minor, -back.tax_leg_minor, -back.platform_leg_minor
    FROM ledger_transactions AS header
    JOIN line_reversals AS back ON back.reference_id = header.reference_id
      -- A refund that fails can give back what a chargeback took, under the refund's own id.
      AND back.cause = CASE header.type WHEN 'refund_granted' THEN 'refund' ELSE 'chargeback' END
    JOIN order_lines AS line USING (order_id, position)
    WHERE header.type IN ('refund_granted', 'refund_failed', 'chargeback', 'chargeback_reversed', 'payment_correction') AND ${isSupply} AND ${chosen}
  ) AS part,
  LATERAL (
    SELECT tax_liable AS liable, 'sale' AS supply, tax_country AS country, tax_rate_ppm AS rate_ppm,
           tax_treatment AS treatment, gross_minor - tax_minor AS net_minor, tax_minor
    UNION ALL
    SELECT 'platform', 'fee', fee_tax_country, fee_tax_rate_ppm,
           CASE fee_tax_rate_ppm WHEN 0 THEN 'zero_rated' ELSE 'standard' END, platform_leg_minor, tax_leg_minor
    WHERE fee_tax_rate_ppm IS NOT NULL
  ) AS supply
  UNION ALL
  SELECT header.id, currency, true, ${lastPaidAt}, 'platform', 'sale', tax_country, tax_rate_ppm, tax_treatment,
         total_minor - tax_minor, tax_minor
  FROM ledger_transactions AS header JOIN (
    SELECT id, subscription_id, currency, tax_country, tax_rate_ppm, tax_treatment, total_minor, tax_minor FROM stripe_invoices
    UNION ALL
    SELECT taken.id, subscription_id, currency, tax_country, tax_rate_ppm, tax_treatment, taken.amount_minor, taken.tax_minor
    FROM credit_withdrawals AS taken JOIN stripe_invoices ON stripe_invoices.id = invoice_id
  ) AS invoice ON invoice.id = reference_id
  WHERE header.type = 'invoice_credit' AND ${chosen}
  UNION ALL
  SELECT header.id, currency, header.type <> 'imported_sale', sold_at, 'platform', 'sale', tax_country, tax_rate_ppm, tax_treatment,
         net_minor, supply.tax_minor
  FROM ledger_transactions AS header JOIN imported_supplies AS supply ON transaction_id = header.id
  JOIN imported_documents USING (payment_intent_id)
  WHERE ${chosen}`;

/** Imported sales whose tax nobody stated, less their refunds. The columns are `currency` and `unknown_minor`. */
export const unknownTax = (chosen: SQL) => sql`
  ledger_transactions AS header JOIN imported_supplies ON transaction_id = header.id AND unknown_minor <> 0 AND ${chosen}`;

const happenedAt = sql`coalesce(moved_from, effective_at)`;

/** A credit is for unused time of the subscription's last paid invoice. One booked later must not change the answer. */
const lastPaidAt = sql`(
  SELECT max(coalesce(sale.moved_from, sale.effective_at))
  FROM stripe_invoices AS paid JOIN ledger_transactions AS sale ON sale.reference_id = paid.order_id AND sale.type = 'sale'
  WHERE paid.subscription_id = invoice.subscription_id AND sale.id < header.id AND sale.effective_at <= header.effective_at)`;

const terms = sql`line.currency, tax_liable, tax_country, tax_rate_ppm, tax_treatment, fee_tax_country, fee_tax_rate_ppm`;

/** Credit is taxed when it is spent, so selling it is no supply. A gift that names no plan is credit. */
const isSupply = sql`NOT (kind IN ('top_up', 'credit_pack') OR (kind = 'gift' AND product_version_id IS NULL))`;
