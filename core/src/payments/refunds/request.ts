import { addSeconds, hourSeconds } from "../../platform/clock.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { ProviderOutage, ProviderRefusal } from "../../platform/stripe/client.ts";
import type { Payments } from "../context.ts";
import { withTurn, type Turn } from "../intents/intent.ts";
import { readPayment, type Payment } from "../orders/payment.ts";
import { createRefund, refundParams } from "../providers/stripe/refunds.ts";
import { grantRefund, paymentToRefund, refundUnderKey, type Granting } from "./grant.ts";
import { advanceRefund, recordRefund } from "./record.ts";
import { readRefund, updateRefund, type Refund } from "./refund.ts";
import { syncPayment } from "./sync.ts";

/** Stripe replays a stored error for as long as it knows the key, so a key that gets nowhere is given up after this. */
const keyLifeSeconds = hourSeconds;

/** The one path of every refund that we decide on. Once granted it is certain: if the call is cut off, the job ends it. */
export function requestRefund(payments: Payments, orderId: string, granting: Granting): Promise<Refund> {
  const { db, log } = payments;
  return withTurn(payments, orderId, async (turn) => {
    // A refund or a dispute that we have not heard of yet changes what is left.
    const payment = await paymentToRefund(db, orderId, granting);
    if (payment?.provider === "stripe" && !(await refundUnderKey(db, orderId, granting)))
      await syncPayment(payments, turn, payment);

    const { id } = await turn((tx, order) => grantRefund(payments, tx, order, granting));
    await sendRefund(payments, turn, id).catch((error: unknown) => {
      if (!(error instanceof ProviderOutage)) throw error;
      log.warn({ error, subject_id: id }, "the refund was left to the job");
    });
    return readRefund(db, id);
  });
}

/** Asks Stripe for a refund that it has not answered yet. A call that may have arrived is looked for first. */
export async function sendRefund(payments: Payments, turn: Turn, id: string): Promise<void> {
  const { state, attempt, paymentId } = await readRefund(payments.db, id);
  if (state !== "requested" || paymentId === null) return;
  const payment = await readPayment(payments.db, paymentId);
  if (attempt > 0) await syncPayment(payments, turn, payment);

  const refund = await turn((tx) => beginAttempt(payments, tx, payment, id));
  if (refund.state !== "requested") return;
  try {
    const reading = await createRefund(payments, refund.request, `${id}:${refund.attempt}`);
    await turn((tx) => recordRefund(payments, tx, payment, reading));
  } catch (error) {
    if (error instanceof ProviderOutage) return syncPayment(payments, turn, payment);
    if (!(error instanceof ProviderRefusal)) throw error;
    const refusal = { state: "failed", sentAt: null, providerRefundId: null, failureMessage: error.message } as const;
    await turn((tx) => advanceRefund(payments, tx, payment, refund, refusal));
  }
}

async function beginAttempt({ installation }: Payments, tx: Tx, payment: Payment, id: string): Promise<Refund> {
  const refund = await readRefund(tx, id);
  const keyIsLive = refund.attemptedAt !== null && addSeconds(refund.attemptedAt, keyLifeSeconds) > tx.now;
  if (refund.state !== "requested" || keyIsLive) return refund;
  const request = refundParams(installation.id, payment.providerChargeId, refund);
  return updateRefund(tx, id, { request, attempt: refund.attempt + 1, attemptedAt: tx.now });
}
