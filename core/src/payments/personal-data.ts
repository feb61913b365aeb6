import { paymentAttempts, payments } from "@moneyspine/db";
import { and, gt, inArray, sql, type SQL } from "drizzle-orm";
import { ordersOf } from "../orders/personal-data.ts";
import { idsWhere } from "../platform/database/paging.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";

export const paymentIdsOfOrders = (own: SQL) => [
  sql`SELECT ARRAY[provider_reference, provider_payment_id] FROM payment_intents WHERE order_id IN ${own}`,
  sql`SELECT ARRAY[provider_charge_id, invoice_id] FROM payments WHERE order_id IN ${own}`,
];

export const paymentsOwedBack = (db: Queries, customerId: string) =>
  idsWhere(db, payments.id, and(inArray(payments.orderId, ordersOf(customerId)), gt(payments.owedMinor, 0n)));

export async function eraseFromPayments(tx: Tx, customerId: string): Promise<void> {
  const own = ordersOf(customerId);
  await tx
    .update(paymentAttempts)
    .set({ request: {}, successUrl: null, cancelUrl: null, url: null })
    .where(inArray(paymentAttempts.orderId, own));
  await tx.update(payments).set({ receiptUrl: null }).where(inArray(payments.orderId, own));
}
