import { Refusal } from "@moneyspine/contract";
import { sql, type SQL } from "drizzle-orm";
import { dayOf } from "../../ledger/periods/calendar.ts";
import { reversalTypes } from "../../refunds/line-postings.ts";

/** What goes back takes the rate of its sale, so that a whole refund leaves no revenue or tax behind. So does a claimed gift. */
const saleBehind = sql`CASE WHEN header.type IN ${reversalTypes} THEN (
  SELECT sale.id FROM line_reversals AS back
  JOIN ledger_transactions AS sale ON sale.reference_id = back.order_id AND sale.type = 'sale'
  WHERE back.reference_id = header.reference_id LIMIT 1)
  WHEN header.type = 'code_claimed' THEN (
  SELECT sale.id FROM codes JOIN ledger_transactions AS sale ON sale.reference_id = codes.order_id AND sale.type = 'sale'
  WHERE codes.id = header.reference_id) END`;

/** Stripe's own conversion of the object. One that was booked after the close is left out, or a closed report would change. */
const stripesRate = (currency: string) => sql`(
  SELECT moved.amount_minor::numeric / moved.object_amount_minor
  FROM balance_transactions AS moved
  WHERE moved.object_id = basis.stripe_object_id AND (moved.object_currency, moved.currency) = (used.currency, ${currency})
    AND moved.object_amount_minor <> 0
    AND NOT EXISTS (
      SELECT FROM ledger_closes WHERE ends_at > basis.effective_at
        AND last_transaction_id < (SELECT id FROM ledger_transactions WHERE reference_id = moved.id AND type = 'stripe_movement'))
  ORDER BY starts_with(basis.reference_id, moved.id) DESC, moved.occurred_at, moved.id LIMIT 1)`;

const operatorsRate = (currency: string) => sql`(
  SELECT rate::numeric * power(10::numeric, exponent_shift) FROM exchange_rates AS given
  WHERE (given.reporting_currency, given.currency, given.day) = (${currency}, used.currency, happened.day))`;

/**
 * A query's rows, which have `transaction_id` and `currency`, with three more columns: `in_currency`, the `rate` that
 * takes minor units there, and `missing`, which names a rate that is not known. With no currency, nothing is converted.
 */
export function withRates(rows: SQL, currency: string | undefined, timeZone: string): SQL {
  if (currency === undefined)
    return sql`(SELECT *, currency AS in_currency, 1 AS rate, NULL::text AS missing FROM (${rows}) AS own) AS rated`;
  return sql`(
    WITH own AS MATERIALIZED (${rows}), rates AS MATERIALIZED (
      SELECT used.*, day, coalesce(${stripesRate(currency)}, ${operatorsRate(currency)}) AS rate
      FROM (SELECT DISTINCT transaction_id, currency FROM own WHERE currency <> ${currency}) AS used,
        LATERAL (SELECT coalesce(${saleBehind}, id) AS id FROM ledger_transactions AS header WHERE id = transaction_id OFFSET 0) AS chosen,
        LATERAL (SELECT * FROM ledger_transactions WHERE id = chosen.id OFFSET 0) AS basis,
        LATERAL (SELECT ${dayOf(sql`coalesce(moved_from, effective_at)`, timeZone)} AS day) AS happened)
    SELECT own.*, ${currency}::text AS in_currency, CASE WHEN rates.day IS NULL THEN 1 ELSE rates.rate END AS rate,
      CASE WHEN rates.rate IS NULL THEN currency || ' ' || to_char(rates.day, 'YYYY-MM-DD') END AS missing
    FROM own LEFT JOIN rates USING (transaction_id, currency)) AS rated`;
}

/** An amount of a row of `withRates`, in its `in_currency`. */
export const converted = (amountMinor: SQL) => sql`round((${amountMinor})::numeric * rate)`;

/** The aggregate to select beside converted sums, for `assertRates`. */
export const missingRates = sql<string[] | null>`array_agg(missing) FILTER (WHERE missing IS NOT NULL)`;

const maxNamedDays = 40;

/** A missing rate is never guessed. Each is a currency, a space and a day. */
export function assertRates(rows: readonly { missing: string[] | null }[], currency: string | undefined): void {
  const missing = [...new Set(rows.flatMap((row) => row.missing ?? []))].toSorted();
  if (missing.length === 0) return;
  const named = [...Map.groupBy(missing, (rate) => rate.slice(0, 3))].map(([from, rates]) => {
    const days = rates.map((rate) => rate.slice(4));
    const more =
      days.length > maxNamedDays ? ` and ${days.length - maxNamedDays} more days through ${days.at(-1)}` : "";
    return {
      field: "currency",
      message: `needs the rate from ${from} to ${currency} on ${days.slice(0, maxNamedDays).join(", ")}${more}`,
    };
  });
  throw Refusal.ofFields("exchange_rate_missing", named);
}
