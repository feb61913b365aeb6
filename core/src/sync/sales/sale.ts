import { orders, paymentAttempts, payments, transfers } from "@moneyspine/db";
import { and, eq, sql, type SQLWrapper } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";

/** A payment attempt at Stripe, with how much of what Stripe reports of a sale is recorded. */
export type Sale = NonNullable<Awaited<ReturnType<ReturnType<typeof saleBy>>>>;

const hasMovedBalance = (objectId: SQLWrapper) =>
  sql<boolean>`EXISTS (SELECT FROM balance_transactions WHERE object_id = ${objectId})`;

/** Stripe can add any of these to a session a moment after its payment has succeeded. */
const hasPaperwork = sql<boolean>`${payments.receiptUrl} IS NOT NULL AND ${orders.buyerEmail} IS NOT NULL
  AND (NOT ${orders.createInvoice} OR ${payments.invoiceId} IS NOT NULL)
  AND (${orders.consentText} IS NULL OR EXISTS (SELECT FROM consents WHERE order_id = ${orders.id}))`;

const isCaptured = sql<boolean>`${hasMovedBalance(payments.providerChargeId)}
  AND NOT EXISTS (SELECT FROM seller_earnings WHERE order_id = ${orders.id} AND awaits_forwarding)`;

function saleBy(provider: PgColumn, key: PgColumn) {
  const {
    id,
    orderId,
    state,
    offSession,
    providerReference: reference,
    providerPaymentId: paymentId,
  } = paymentAttempts;
  const find = prepared((db, given: Given<"id">) =>
    db
      .select({
        id,
        orderId,
        state,
        offSession,
        reference,
        paymentId,
        chargeId: payments.providerChargeId,
        hasPaperwork,
        isCaptured,
      })
      .from(paymentAttempts)
      .innerJoin(orders, eq(orders.id, orderId))
      .leftJoin(payments, eq(payments.attemptId, id))
      .where(and(eq(provider, "stripe"), eq(key, given.id))),
  );
  return async (db: Queries, value: string | null) => (value === null ? undefined : (await find(db, { id: value }))[0]);
}

export const saleOfAttempt = saleBy(paymentAttempts.provider, paymentAttempts.id);
export const saleOfSession = saleBy(paymentAttempts.provider, paymentAttempts.providerReference);
export const saleOfPaymentIntent = saleBy(paymentAttempts.provider, paymentAttempts.providerPaymentId);
export const saleOfCharge = saleBy(payments.provider, payments.providerChargeId);

const bookedTransfer = prepared((db, { id }: Given<"id">) =>
  db
    .select({ id: transfers.id })
    .from(transfers)
    .where(and(eq(transfers.providerId, id), hasMovedBalance(id))),
);

/** Whether a transfer or an application fee is in the books, by our record and by Stripe's. */
export const isTransferBooked = async (db: Queries, id: string) => (await bookedTransfer(db, { id })).length > 0;
