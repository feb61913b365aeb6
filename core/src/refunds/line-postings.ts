import { sql, type SQL } from "drizzle-orm";

/** The ledger transactions that take lines back, or restore them. */
export const reversalTypes = [
  "refund_granted",
  "refund_failed",
  "chargeback",
  "chargeback_reversed",
  "payment_correction",
];

/** Credit is taxed when it is spent, so buying it is not taxed or invoiced. A gift that names no plan is credit. */
const isTaxable = sql`NOT (line.kind IN ('top_up', 'credit_pack') OR (line.kind = 'gift' AND line.product_version_id IS NULL))`;

const terms = sql`header.id AS transaction_id, header.type, header.effective_at, header.moved_from, header.recorded_at,
  line.order_id, line.position, line.currency, line.seller_id, line.tax_liable, line.tax_country, line.tax_rate_ppm,
  line.tax_treatment, line.fee_tax_country, line.fee_tax_rate_ppm, line.fee_tax_treatment`;

const feeTaxOf = (row: SQL) =>
  sql`${row}.tax_leg_minor - CASE line.tax_liable WHEN 'platform' THEN ${row}.tax_minor ELSE 0 END`;

/**
 * Each part of a taxable line that was sold or went back, with the ledger transaction that booked it. The tax report,
 * the statements and the invoices all come from this, so they fall in the same periods as the ledger and each other.
 *
 * `chosen` is a condition on `header` and `line`. What went back is negative. `fee_minor` is the platform's share.
 */
export const linePostings = (chosen: SQL) => sql`
  SELECT ${terms}, false AS is_return, false AS goodwill, line.quantity,
    line.subtotal_minor - line.discount_minor AS total_minor, line.tax_minor, line.tax_amounts,
    line.platform_leg_minor AS fee_minor, ${feeTaxOf(sql`line`)} AS fee_tax_minor
  FROM ledger_transactions AS header JOIN order_lines AS line ON line.order_id = header.reference_id
  WHERE header.type = 'sale' AND ${isTaxable} AND ${chosen}
  UNION ALL
  SELECT ${terms}, true, back.cause = 'refund' AND refund.goodwill IS TRUE, -back.quantity,
    -back.amount_minor, -back.tax_minor, back.tax_amounts, -back.platform_leg_minor, -(${feeTaxOf(sql`back`)})
  FROM ledger_transactions AS header
  JOIN line_reversals AS back ON back.reference_id = header.reference_id
    -- A refund that fails can give back what a chargeback took, under the refund's own id.
    AND back.cause = CASE header.type WHEN 'refund_granted' THEN 'refund' ELSE 'chargeback' END
  JOIN order_lines AS line ON (line.order_id, line.position) = (back.order_id, back.position)
  LEFT JOIN refunds AS refund ON refund.id = back.reference_id
  WHERE header.type IN ${reversalTypes} AND ${isTaxable} AND ${chosen}`;

/**
 * The postings that charge a seller a fee or give it back to them. A goodwill refund gives none back. A chargeback
 * does, but is shown as doing so only where the fee is invoiced.
 */
export const sellerFees = (chosen: SQL) => sql`
  SELECT * FROM (${linePostings(sql`line.seller_id IS NOT NULL AND ${chosen}`)}) AS posting
  WHERE NOT goodwill AND (type IN ('sale', 'refund_granted') OR fee_tax_treatment IS NOT NULL)`;
