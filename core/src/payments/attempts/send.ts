import type { AttemptState } from "@moneyspine/contract";
import { resumeWrite, sendWrite } from "../../stripe/write.ts";
import type { Payments } from "../context.ts";
import { updateAttempt, type OrderLease, type PaymentAttempt } from "./attempt.ts";

const writeOf = ({ providers }: Payments, { id, offSession, request }: PaymentAttempt) =>
  providers[offSession ? "savedCard" : "stripe"].open(id, request);

const rowOf = ({ idempotencyKey, createdAt }: PaymentAttempt) => ({ key: idempotencyKey, attemptedAt: createdAt });

/** Makes a new attempt's call, and records a refusal. It throws if there is no answer. */
export async function sendAttempt(payments: Payments, underLease: OrderLease, attempt: PaymentAttempt) {
  const outcome = await sendWrite(writeOf(payments, attempt), rowOf(attempt));
  const end = (state: AttemptState) => underLease((tx) => updateAttempt(tx, attempt.id, { state, checkAt: null }));
  if (outcome.status === "refused") await end("refused");
  if (outcome.status === "done" || outcome.status === "refused") return outcome;
  // Nobody has the address of a session that we did not hear of. A card may yet be charged, so the job looks again.
  if (outcome.status === "not_run" || !attempt.offSession) await end("abandoned");
  throw outcome.error;
}

/**
 * Settles what came of a call that was never answered. It is not sent again: whoever still wants to pay starts a new attempt,
 * and a charge that appears after all is booked as a second payment.
 */
export async function resolveUnanswered(
  payments: Payments,
  underLease: OrderLease,
  attempt: PaymentAttempt,
): Promise<PaymentAttempt> {
  const outcome = await resumeWrite(payments.clock, writeOf(payments, attempt), rowOf(attempt), () => false);
  return underLease((tx) =>
    updateAttempt(
      tx,
      attempt.id,
      outcome.status === "done"
        ? { state: "open", providerReference: outcome.object.reference, url: outcome.object.url, checkAt: tx.now }
        : { state: "abandoned", checkAt: null },
    ),
  );
}
