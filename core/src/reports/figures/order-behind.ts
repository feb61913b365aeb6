import { ledgerTransactions } from "@moneyspine/db";
import { sql } from "drizzle-orm";
import { keyOf, transactionId } from "../../ledger/ids.ts";
import type { Queries } from "../../platform/database/pool.ts";

/** For a row of `ledger_transactions`: the order that its reference belongs to. */
export const orderBehind = sql<string | null>`CASE ${ledgerTransactions.referenceType}
  WHEN 'order' THEN ${ledgerTransactions.referenceId}
  WHEN 'payment' THEN (SELECT order_id FROM payments WHERE id = ${ledgerTransactions.referenceId})
  WHEN 'correction' THEN (SELECT order_id FROM payment_corrections AS correction JOIN payments ON payments.id = payment_id WHERE correction.id = ${ledgerTransactions.referenceId})
  WHEN 'refund' THEN (SELECT order_id FROM refunds WHERE id = ${ledgerTransactions.referenceId})
  WHEN 'transfer' THEN (SELECT order_id FROM transfers JOIN seller_earnings AS earning ON earning.id = earning_id WHERE transfers.id = ${ledgerTransactions.referenceId})
  WHEN 'seller_adjustment' THEN (SELECT order_id FROM seller_adjustments JOIN seller_earnings AS earning ON earning.id = earning_id WHERE seller_adjustments.id = ${ledgerTransactions.referenceId})
  WHEN 'balance_transaction' THEN (SELECT order_id FROM dispute_movements JOIN disputes ON disputes.id = dispute_id WHERE balance_transaction_id = ${ledgerTransactions.referenceId}) END`;

/** The order behind each of these transactions. One that Stripe made, such as a fee, is traced through its object. */
export async function ordersBehind(db: Queries, ids: readonly string[]): Promise<Map<string, string | null>> {
  const { id, stripeObjectId } = ledgerTransactions;
  const orderId = sql<string | null>`coalesce(${orderBehind},
    (SELECT order_id FROM payments WHERE provider = 'stripe' AND provider_charge_id = ${stripeObjectId} LIMIT 1),
    (SELECT order_id FROM refunds WHERE provider_refund_id = ${stripeObjectId} LIMIT 1),
    (SELECT order_id FROM disputes WHERE provider_dispute_id = ${stripeObjectId} LIMIT 1))`;
  const rows = await db
    .select({ id, orderId: sql<string | null>`${orderId}` })
    .from(ledgerTransactions)
    .where(sql`${id} = ANY(${sql.param(ids.map((each) => String(keyOf(each))))}::bigint[])`);
  return new Map(rows.map((row) => [transactionId(row.id), row.orderId]));
}
