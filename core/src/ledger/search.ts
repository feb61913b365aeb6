import { ledgerTransactions } from "@moneyspine/db";
import { eq, inArray, or, sql } from "drizzle-orm";
import type { Queries } from "../platform/database/pool.ts";
import type { LookUps } from "../platform/database/search.ts";
import { readTransactions } from "./balances/journal.ts";
import { keyOf } from "./ids.ts";

export const ledgerLookUps: LookUps = (text) => ({
  accounts: /^lac_\d{15}$/i.test(text)
    ? [sql`SELECT lower(${text}) FROM ledger_accounts WHERE id = ${keyOf(text)}`]
    : [],
});

/** The transactions whose reference or Stripe object is one of these, newest first. */
export function transactionsFiledUnder(db: Queries, ids: string[], limit: number) {
  const { referenceId, stripeObjectId } = ledgerTransactions;
  return readTransactions(db, or(inArray(referenceId, ids), inArray(stripeObjectId, ids)), limit);
}

/** The transaction with this id, or for any other kind of id, the latest that are filed under it. */
export const findTransactions = (db: Queries, id: string) =>
  /^ltx_\d{15}$/i.test(id)
    ? readTransactions(db, eq(ledgerTransactions.id, keyOf(id)), 1)
    : transactionsFiledUnder(db, [id, id.toLowerCase()], 100);
