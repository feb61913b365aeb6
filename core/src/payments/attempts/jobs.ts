import { orders, paymentAttempts } from "@moneyspine/db";
import { and, eq, inArray, notExists } from "drizzle-orm";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { describeError, isOutage } from "../../platform/failures.ts";
import { rowJob } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { clearNotices, raiseNotice } from "../../platform/notices/notice.ts";
import type { Payments } from "../context.ts";
import { payableStates, readAttempt, updateAttempt, withOrderLease } from "./attempt.ts";
import { expireOrder, finishAttempt } from "./close.ts";

const retrySeconds = 2 * minuteSeconds;

export function expireOrdersJob(payments: Payments): Job {
  const { db } = payments;
  // Those are the other job's, which spaces out its tries.
  const beingClosed = db
    .select()
    .from(paymentAttempts)
    .where(
      and(
        eq(paymentAttempts.orderId, orders.id),
        inArray(paymentAttempts.state, payableStates),
        inArray(paymentAttempts.closeReason, ["cancelled", "expired"]),
      ),
    );
  const among = and(eq(orders.state, "pending"), notExists(beingClosed));
  return rowJob(payments, 10, { name: "expire_orders", id: orders.id, dueAt: [orders.expiresAt], among }, (id) =>
    expireOrder(payments, id),
  );
}

/** Finishes what a crash or an outage left half done, and asks after delayed payments. */
export const finishAttemptsJob = (payments: Payments): Job =>
  rowJob(payments, 10, { name: "finish_intents", id: paymentAttempts.id, dueAt: [paymentAttempts.checkAt] }, (id) =>
    checkAttempt(payments, id),
  );

async function checkAttempt(payments: Payments, id: string): Promise<void> {
  const { orderId } = await readAttempt(payments.db, id);
  await withOrderLease(payments, orderId, async (underLease) => {
    const attempt = await underLease(async (tx) => {
      const { checkAt } = await readAttempt(tx, id);
      return checkAt && checkAt <= tx.now && updateAttempt(tx, id, { checkAt: addSeconds(tx.now, retrySeconds) });
    });
    if (!attempt) return;
    try {
      await finishAttempt(payments, underLease, attempt);
    } catch (error) {
      if (isOutage(error)) throw error;
      const message = `The payment of ${orderId} cannot be read or booked: ${describeError(error)}`;
      await payments.transact((tx) => raiseNotice(tx, "payment_unreadable", id, message));
      throw error;
    }
    await payments.transact((tx) => clearNotices(tx, ["payment_unreadable"], id));
  });
}
