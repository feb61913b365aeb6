import { sql, type SQL } from "drizzle-orm";
import { billingCredits } from "../../commerce/billing/credits.ts";
import { linePostings } from "../../refunds/line-postings.ts";

/**
 * Each supply that was sold or went back, by the ledger transaction that booked it. So tax falls in the same period as
 * its entry on `tax_payable`, also when a close has moved that. `chosen` is a condition on `header`.
 *
 * The columns are `transaction_id`, `currency`, `is_return`, `sold_at` (when the supply really took place), `liable`, `supply`,
 * `country`, `jurisdiction`, `rate_ppm`, `treatment`, `net_minor` and `tax_minor`. What went back is negative.
 */
export const taxFacts = (chosen: SQL) => sql`
  SELECT transaction_id, currency, is_return,
    CASE WHEN is_return THEN (SELECT ${happenedAt} FROM ledger_transactions WHERE reference_id = order_id AND type = 'sale')
      ELSE ${happenedAt} END AS sold_at,
    supply.*
  FROM (${linePostings(chosen)}) AS posting, LATERAL (
    SELECT tax_liable AS liable, 'sale' AS supply, tax_country AS country, NULL::jsonb AS jurisdiction, tax_rate_ppm AS rate_ppm,
      tax_treatment AS treatment, total_minor - tax_minor AS net_minor, tax_minor
    WHERE tax_amounts IS NULL
    UNION ALL
    SELECT tax_liable, 'sale', tax_country, part - 'percent' - 'amount_minor', ((part ->> 'percent')::numeric * 10000)::integer,
      tax_treatment, total_minor - tax_minor, (part -> 'amount_minor')::bigint * CASE WHEN is_return THEN -1 ELSE 1 END
    FROM jsonb_array_elements(tax_amounts) AS part WHERE tax_amounts IS NOT NULL
    UNION ALL
    SELECT 'platform', 'fee', fee_tax_country, NULL, fee_tax_rate_ppm,
      coalesce(fee_tax_treatment, CASE fee_tax_rate_ppm WHEN 0 THEN 'zero_rated' ELSE 'standard' END), fee_minor, fee_tax_minor
    WHERE fee_tax_rate_ppm IS NOT NULL AND NOT (goodwill AND fee_tax_treatment IS NOT NULL)
  ) AS supply
  UNION ALL
  SELECT header.id, currency, false, ${happenedAt}, 'platform', 'fee', tax_country, NULL, tax_rate_ppm, tax_treatment,
    -rounding_minor, rounding_minor
  FROM ledger_transactions AS header JOIN commission_lines AS line ON line.id = reference_id
  WHERE header.type = 'tax_rounding' AND ${chosen}
  UNION ALL
  SELECT transaction_id, currency, true, ${lastPaidAt}, 'platform', 'sale', tax_country, NULL, tax_rate_ppm, tax_treatment,
    total_minor - tax_minor, tax_minor
  FROM (${billingCredits(chosen)}) AS credit
  UNION ALL
  SELECT header.id, currency, header.type <> 'imported_sale', sold_at, 'platform', 'sale', tax_country, NULL, tax_rate_ppm, tax_treatment,
    net_minor, supply.tax_minor
  FROM ledger_transactions AS header JOIN imported_supplies AS supply ON transaction_id = header.id
  JOIN imported_documents USING (payment_intent_id)
  WHERE ${chosen}`;

/** Imported sales whose tax nobody stated, less their refunds. */
export const unknownTax = (chosen: SQL) => sql`
  SELECT transaction_id, currency, unknown_minor
  FROM ledger_transactions AS header JOIN imported_supplies ON transaction_id = header.id AND unknown_minor <> 0 AND ${chosen}`;

const happenedAt = sql`coalesce(moved_from, effective_at)`;

/** A credit is for unused time of the subscription's last paid invoice. One booked later must not change the answer. */
const lastPaidAt = sql`(
  SELECT max(coalesce(sale.moved_from, sale.effective_at))
  FROM stripe_invoices AS paid JOIN ledger_transactions AS sale ON sale.reference_id = paid.order_id AND sale.type = 'sale'
  WHERE paid.subscription_id = credit.subscription_id AND sale.id < credit.transaction_id AND sale.effective_at <= credit.effective_at)`;
