import { sql, type SQL } from "drizzle-orm";

/** The same text under every time zone and date style, so that a restored database hashes alike. */
const milliseconds = (time: SQL) => sql`(extract(epoch FROM ${time}) * 1000)::bigint`;

/**
 * The hash of a row named `seal`, which has `previous_hash`, `number`, `sealed_at` and `transaction_ids`. It covers every
 * column of those transactions, of their entries, and of the accounts that the entries name. Changing the text that is
 * hashed would break every chain that exists.
 */
export const sealHash = sql`sha256(coalesce(seal.previous_hash, '') || convert_to(concat_ws(E'\\n',
  format('%s,%s,%s', seal.number, ${milliseconds(sql`seal.sealed_at`)}, seal.transaction_ids),
  (SELECT string_agg(
     format('%s,%s,%s,%s,%s,%s,%s,%s,%s,%s', id, type, reference_type, reference_id, idempotency_key, stripe_object_id, leg_count,
            ${milliseconds(sql`effective_at`)}, ${milliseconds(sql`recorded_at`)}, ${milliseconds(sql`moved_from`)}),
     E'\\n' ORDER BY id)
   FROM ledger_transactions WHERE id = ANY(seal.transaction_ids)),
  (SELECT string_agg(
     format('%s,%s,%s,%s,%s,%s,%s', transaction_id, leg, account_id, currency, amount_minor, ${milliseconds(sql`effective_at`)},
            (SELECT format('%s,%s,%s', type, owner_id, account.currency) FROM ledger_accounts AS account WHERE id = account_id)),
     E'\\n' ORDER BY transaction_id, leg)
   FROM ledger_entries WHERE transaction_id = ANY(seal.transaction_ids))
), 'UTF8'))`;
