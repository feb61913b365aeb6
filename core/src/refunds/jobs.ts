import { Refusal } from "@moneyspine/contract";
import { payments as paymentRows, refunds } from "@moneyspine/db";
import { eq, inArray } from "drizzle-orm";
import { isBehindStripe } from "../clearing/lost.ts";
import { readOrder } from "../orders/order.ts";
import { readPayment, updatePayment } from "../orders/payment.ts";
import { withOrderLease } from "../payments/attempts/attempt.ts";
import type { Payments } from "../payments/context.ts";
import { addSeconds, minuteSeconds } from "../platform/clock.ts";
import { isOutage } from "../platform/failures.ts";
import { rowJob } from "../platform/jobs/due-rows.ts";
import type { Job } from "../platform/jobs/job.ts";
import { unappliedDestination } from "./destination.ts";
import { findRefund, readRefund, updateRefund } from "./refund.ts";
import { requestRefund } from "./request.ts";
import { sendRefund } from "./send.ts";
import { syncPayment } from "./sync.ts";

const retrySeconds = 2 * minuteSeconds;

export function refundJobs(payments: Payments): Job[] {
  const unapplied = { name: "resolve_unapplied_payments", id: paymentRows.id, dueAt: [paymentRows.resolveAt] };
  const among = inArray(refunds.state, ["requested", "pending"]);
  return [
    rowJob(payments, 10, unapplied, (id) => resolveUnapplied(payments, id)),
    rowJob(payments, 10, { name: "finish_refunds", id: refunds.id, dueAt: [refunds.checkAt], among }, (id) =>
      finishRefund(payments, id),
    ),
  ];
}

/** Sends a refund that a crash or an outage left unsent, or asks after one that is pending. */
async function finishRefund(payments: Payments, id: string): Promise<void> {
  const { orderId } = await readRefund(payments.db, id);
  await withOrderLease(payments, orderId, async (underLease) => {
    const { state, paymentId, attemptedAt } = await underLease((tx) =>
      updateRefund(tx, id, { checkAt: addSeconds(tx.now, retrySeconds) }),
    );
    // One that a restored database takes for unsent may have been sent since the backup.
    const isReadFirst = state !== "requested" || (attemptedAt === null && (await isBehindStripe(payments)));
    if (paymentId && isReadFirst) await syncPayment(payments, underLease, await readPayment(payments.db, paymentId));
    await sendRefund(payments, underLease, id);
  });
}

/** Gives back money that settled nothing. */
async function resolveUnapplied(payments: Payments, paymentId: string): Promise<void> {
  const { db, clock, transact } = payments;
  const setDue = (resolveAt: Date | null) => transact((tx) => updatePayment(tx, paymentId, { resolveAt }));
  const { orderId, awaitsRest } = await setDue(addSeconds(clock.now(), retrySeconds));

  // A transfer that came in parts can have grown since its last refund.
  const tried = !awaitsRest && (await findRefund(db, eq(refunds.paymentId, paymentId)));
  const destination = await unappliedDestination(payments, db, await readOrder(db, orderId));
  if (!tried && destination) {
    const request = {
      paymentId,
      key: `unapplied:${paymentId}`,
      origin: "unapplied_payment",
      destination,
      actor: "system",
    } as const;
    await requestRefund(payments, orderId, request).catch((error: unknown) => {
      // It is disputed, or has gone back already. If anything is left to do, its notice is still open.
      if (!(error instanceof Refusal) || isOutage(error)) throw error;
    });
  }
  await setDue(null);
}
