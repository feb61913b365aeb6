import { bookBalanceTransactions } from "../clearing/book.ts";
import type { Payment } from "../orders/payment.ts";
import type { OrderLease } from "../payments/attempts/attempt.ts";
import type { Payments } from "../payments/context.ts";
import type { EventContext } from "../stripe/events.ts";
import { recordDispute } from "./disputes/record.ts";
import { recordRefund } from "./record.ts";

/**
 * Reads all that has happened to a charge, and makes our state match. Events, refund requests, the jobs and
 * reconciliation all end here.
 */
export async function syncPayment(
  payments: Payments,
  underLease: OrderLease,
  payment: Payment,
  event?: EventContext,
): Promise<void> {
  const charge = await payments.providers[payment.provider].readCharge(payment.providerChargeId);
  await underLease(async (tx) => {
    const steps = [
      ...charge.refunds.map((refund) => ({
        at: refund.createdAt,
        record: () => recordRefund(payments, tx, payment, refund),
      })),
      ...charge.disputes.map((dispute) => ({
        at: dispute.transactions[0]?.occurredAt ?? dispute.openedAt,
        record: () => recordDispute(payments, tx, payment, dispute),
      })),
    ];
    for (const step of steps.toSorted((left, right) => left.at.getTime() - right.at.getTime())) await step.record();
    await bookBalanceTransactions(payments, tx, charge.transactions);
  }, event?.commit);
}
