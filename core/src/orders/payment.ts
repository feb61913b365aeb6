import { Refusal } from "@moneyspine/contract";
import { orders, payments } from "@moneyspine/db";
import { and, eq, isNull, sql, type SQL } from "drizzle-orm";
import { accounts } from "../ledger/accounts/chart.ts";
import { isNotErased } from "../platform/customers/customer.ts";
import type { Queries } from "../platform/database/pool.ts";
import { prepared, type Given } from "../platform/database/prepared.ts";
import { insertRow, updateRow } from "../platform/database/rows.ts";
import type { Tx } from "../platform/database/transaction.ts";

export type Payment = typeof payments.$inferSelect;

async function findPayment(db: Queries, where: SQL | undefined): Promise<Payment | undefined> {
  const [payment] = await db.select().from(payments).where(where);
  return payment;
}

export async function readPayment(db: Queries, id: string): Promise<Payment> {
  const payment = await findPayment(db, eq(payments.id, id));
  if (!payment) throw new Refusal("not_found", `There is no payment ${id}.`);
  return payment;
}

export const settlingPayment = (db: Queries, orderId: string) =>
  findPayment(db, and(eq(payments.orderId, orderId), isNull(payments.unappliedReason)));

const byCharge = prepared((db, { chargeId }: Given<"chargeId">) =>
  db
    .select()
    .from(payments)
    .where(and(eq(payments.provider, "stripe"), eq(payments.providerChargeId, chargeId))),
);

export const paymentOfCharge = async (db: Queries, chargeId: string): Promise<Payment | undefined> =>
  (await byCharge(db, { chargeId }))[0];

/** The lock on a payment's order covers it. */
export function updatePayment(db: Queries, id: string, changes: Partial<Payment>): Promise<Payment> {
  return updateRow(db, payments, id, changes);
}

export function insertPayment(tx: Tx, payment: Omit<typeof payments.$inferInsert, "id">): Promise<Payment> {
  return insertRow(tx, payments, { id: tx.newId("pay"), ...payment });
}

/** Where a provider's money comes in and goes out, and the Stripe object that a clearing entry has to name. */
export function settlementAccountOf({ provider }: Pick<Payment, "provider">, objectId: string | null) {
  return provider === "manual"
    ? { account: accounts.bank, stripeObjectId: undefined }
    : { account: accounts.stripeClearing, stripeObjectId: objectId ?? undefined };
}

export const arrivedMinor = (payment: Payment) => payment.amountMinor + payment.correctedMinor;

/** Where the ledger keeps what is owed on a payment. */
export const owedAccount = (payment: Payment) =>
  payment.unappliedReason ? accounts.unappliedPayments : accounts.refundsPayable;

export async function addPaperwork(
  tx: Tx,
  attemptId: string,
  { receiptUrl, invoiceId }: Pick<Payment, "receiptUrl" | "invoiceId">,
): Promise<void> {
  await tx
    .update(payments)
    .set({
      receiptUrl: sql`coalesce(${payments.receiptUrl}, ${receiptUrl})`,
      invoiceId: sql`coalesce(${payments.invoiceId}, ${invoiceId})`,
    })
    .from(orders)
    .where(and(eq(payments.attemptId, attemptId), eq(orders.id, payments.orderId), isNotErased(orders.customerId)));
}

export const paymentsOf = (db: Queries, orderId: string): Promise<Payment[]> =>
  db.select().from(payments).where(eq(payments.orderId, orderId)).orderBy(payments.id);
