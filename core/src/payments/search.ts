import { providers } from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import type { LookUps } from "../platform/database/search.ts";

/** True of every row. The indexes of a provider's ids begin with the provider. */
const anyProvider = sql`provider IN ${providers}`;

export const paymentLookUps: LookUps = (text, hasId) => {
  // A bank prints a transfer's reference in groups of four.
  const transferReference = text.replaceAll(" ", "").toUpperCase();
  return {
    orders: [
      sql`SELECT order_id FROM payment_intents WHERE ${hasId("id")}
        OR (${anyProvider} AND (${hasId("provider_reference")} OR provider_reference = ${transferReference}))
        OR (${anyProvider} AND ${hasId("provider_payment_id")})`,
      sql`SELECT order_id FROM payments WHERE ${hasId("id")} OR (${anyProvider} AND ${hasId("provider_charge_id")})`,
    ],
  };
};

export const paymentIdsOfOrder = (orderId: string) => [
  sql`SELECT ARRAY[provider_reference, provider_payment_id] FROM payment_intents WHERE order_id = ${orderId}`,
  sql`SELECT ARRAY[id, provider_charge_id, invoice_id] FROM payments WHERE order_id = ${orderId}`,
  sql`SELECT ARRAY[payment_corrections.id] FROM payment_corrections JOIN payments ON payments.id = payment_id WHERE order_id = ${orderId}`,
];
