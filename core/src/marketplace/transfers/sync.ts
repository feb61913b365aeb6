import { destinationOf } from "../../orders/kind.ts";
import { lockOrder, readOrder } from "../../orders/order.ts";
import { paymentsOf, type Payment } from "../../orders/payment.ts";
import { withOrderLease } from "../../payments/attempts/attempt.ts";
import type { Payments } from "../../payments/context.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { syncPayment } from "../../refunds/sync.ts";
import { readCapture, type DestinationTransfer } from "../../stripe/captures.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { readTransferActivity } from "../../stripe/transfers.ts";
import { addEarning, readEarning, updateEarning, type Earning } from "../earnings/earning.ts";
import { transfersOf } from "./book.ts";
import { bookForgotten } from "./forgotten.ts";
import { recordTransferActivity } from "./record.ts";

/** Books what Stripe did with a destination charge: its transfer, its fee, and what has come back of each. */
export async function recordDestinationTransfer(
  runtime: Runtime,
  tx: Tx,
  { orderId, currency, unappliedReason }: Payment,
  sellerId: string,
  activity: DestinationTransfer,
): Promise<void> {
  const { id } = await addEarning(tx, { sellerId, orderId, currency }, 0n, { releaseAt: tx.now });
  await recordTransferActivity(runtime, tx, id, activity);
  const earning = await readEarning(tx, id);
  if (!activity.concluded || unappliedReason !== null || !earning.awaitsDestinationTransfer) return;
  // Unless the seller is in debt, the job has nothing left to ask Stripe.
  await updateEarning(tx, id, { awaitsDestinationTransfer: false, ...(earning.dueMinor >= 0n && { checkAt: null }) });
}

export async function syncDestinationTransfer(
  payments: Payments,
  payment: Payment,
  sellerId: string,
  transact = payments.transact,
): Promise<void> {
  const { destination } = await readCapture(payments, payment.providerChargeId, true);
  await transact(async (tx) => {
    await lockOrder(tx, payment.orderId);
    await recordDestinationTransfer(payments, tx, payment, sellerId, destination);
  });
}

/**
 * Reads again all that bears on an earning, before money is moved on it. Transfers come before payments: a refund
 * that falls between the two then shows as too little due, never as too much.
 */
export async function syncEarning(payments: Payments, earning: Earning): Promise<void> {
  const { db, kinds, transact } = payments;
  const { id, orderId, sellerId } = earning;
  await bookForgotten(payments, earning, (tx, activity) => recordTransferActivity(payments, tx, id, activity));
  for (const { type, providerId, request } of await transfersOf(db, id)) {
    if (type !== "transfer" || providerId === null || request === null) continue;
    const activity = await readTransferActivity(payments, providerId);
    await transact((tx) => recordTransferActivity(payments, tx, id, activity));
  }
  if (orderId === null) return;

  const isDestination = destinationOf(kinds, await readOrder(db, orderId)) !== undefined;
  for (const payment of await paymentsOf(db, orderId)) {
    if (payment.provider !== "stripe") continue;
    if (isDestination) await syncDestinationTransfer(payments, payment, sellerId);
    await withOrderLease(payments, orderId, (underLease) => syncPayment(payments, underLease, payment));
  }
}
