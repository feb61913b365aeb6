import { providers } from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import type { LookUps } from "../platform/database/search.ts";

/** True of every row. The indexes of a provider's ids begin with the provider. */
const anyProvider = sql`provider IN ${providers}`;

export const paymentLookUps: LookUps = (text) => {
  // A bank prints a transfer's reference in groups of four.
  const transferReference = text.replaceAll(" ", "").toUpperCase();
  return {
    orders: [
      sql`SELECT order_id FROM payment_intents WHERE id = ${text}
        OR (${anyProvider} AND provider_reference IN (${text}, ${transferReference}))
        OR (${anyProvider} AND provider_payment_id = ${text})`,
      sql`SELECT order_id FROM payments WHERE id = ${text} OR (${anyProvider} AND provider_charge_id = ${text})`,
    ],
  };
};

export const paymentIdsOfOrder = (orderId: string) => [
  sql`SELECT ARRAY[provider_reference, provider_payment_id] FROM payment_intents WHERE order_id = ${orderId}`,
  sql`SELECT ARRAY[id, provider_charge_id, invoice_id] FROM payments WHERE order_id = ${orderId}`,
  sql`SELECT ARRAY[payment_corrections.id] FROM payment_corrections JOIN payments ON payments.id = payment_id WHERE order_id = ${orderId}`,
];
