import { sql } from "drizzle-orm";
import { runChecks, type Check, type CheckReport } from "../../platform/checks/check.ts";
import type { Store } from "../../platform/store.ts";
import { writtenId } from "../ids.ts";
import { sealHash } from "./hash.ts";

export const sealChecks: Check[] = [
  {
    name: "seals_match_ledger",
    query: () => sql`
      SELECT 'seal ' || number AS subject,
             format('the seal before it, or something of the transactions %s to %s or of their accounts, has changed',
                    ${writtenId("ltx", sql`transaction_ids[1]`)},
                    ${writtenId("ltx", sql`transaction_ids[cardinality(transaction_ids)]`)}) AS detail
      FROM (SELECT *, lag(hash) OVER (ORDER BY number) AS previous_hash FROM ledger_seals) AS seal
      WHERE hash <> ${sealHash}`,
  },
  {
    name: "transactions_sealed_once",
    query: () => sql`
      SELECT ${writtenId("ltx", sql`id`)} AS subject,
             CASE WHEN sum(headers) = 0 THEN 'has been deleted, or is entries without a transaction'
                  WHEN sum(listings) = 0 THEN 'is neither sealed nor queued, so it was not posted in the usual way'
                  ELSE 'is sealed or queued more than once' END AS detail
      FROM (
        SELECT id, 1 AS headers, 0 AS listings FROM ledger_transactions
        UNION ALL SELECT DISTINCT transaction_id, 0, 0 FROM ledger_entries
        UNION ALL SELECT transaction_id, 0, 1 FROM ledger_queue
        UNION ALL SELECT unnest(transaction_ids), 0, 1 FROM ledger_seals
      ) AS mentions
      GROUP BY id HAVING sum(headers) <> 1 OR sum(listings) <> 1`,
  },
];

/** Whoever can write to the database can hash a forged ledger again, but cannot make that chain pass an earlier head. */
export function verifySeal(store: Store, head: string): Promise<CheckReport> {
  const [number, hash] = head.split(":");
  const chainHasHead: Check = {
    name: "chain_has_head",
    query: () => sql`
      SELECT 'seal ' || number AS subject,
             coalesce('now has the hash ' || encode(hash, 'hex'), 'is not in this database') AS detail
      FROM (SELECT ${number}::bigint AS number) AS exported LEFT JOIN ledger_seals USING (number)
      WHERE encode(hash, 'hex') IS DISTINCT FROM ${hash}`,
  };
  return runChecks(store, [chainHasHead, ...sealChecks]);
}
