import { bookBalanceTransactions } from "../../clearing/book.ts";
import { destinationOf } from "../../orders/kind.ts";
import { lockOrder, readOrder } from "../../orders/order.ts";
import { paymentsOf, type Payment } from "../../orders/payment.ts";
import { withOrderLease } from "../../payments/attempts/attempt.ts";
import type { Payments } from "../../payments/context.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { syncPayment } from "../../refunds/sync.ts";
import { readDestinationTransfer } from "../../stripe/destination-charges.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { readTransferActivity, type TransferActivity } from "../../stripe/transfers.ts";
import { addEarning, updateEarning, type Earning } from "../earnings/earning.ts";
import { transfersOf } from "./book.ts";
import { bookForgotten } from "./forgotten.ts";
import { recordTransfers } from "./record.ts";

export async function recordTransferActivity(
  runtime: Runtime,
  tx: Tx,
  earningId: string,
  { snapshots, transactions }: TransferActivity,
): Promise<void> {
  await recordTransfers(tx, earningId, snapshots);
  await bookBalanceTransactions(runtime, tx, transactions);
}

/** Books what Stripe did with a destination charge: its transfer, its fee, and what has come back of each. */
export async function syncDestinationTransfer(
  payments: Payments,
  payment: Payment,
  sellerId: string,
  transact = payments.transact,
): Promise<void> {
  const { concluded, ...activity } = await readDestinationTransfer(
    payments,
    payment.providerChargeId,
    payment.amountMinor,
  );
  await transact(async (tx) => {
    await lockOrder(tx, payment.orderId);
    const earning = await addEarning(tx, { sellerId, orderId: payment.orderId, currency: payment.currency }, 0n, {
      releaseAt: tx.now,
    });
    await recordTransferActivity(payments, tx, earning.id, activity);
    if (concluded && payment.unappliedReason === null)
      await updateEarning(tx, earning.id, { awaitsDestinationTransfer: false });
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
