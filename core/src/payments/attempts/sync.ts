import type { EventContext } from "../../sync/inbox/handler.ts";
import type { Payments } from "../context.ts";
import {
  attemptsOf,
  isKnown,
  liveStates,
  providerOf,
  updateAttempt,
  withOrderLease,
  type KnownAttempt,
  type OrderLease,
  type PaymentAttempt,
} from "./attempt.ts";
import { recordSnapshot } from "./record.ts";

/** Reads the payment at the provider, with no lock held, and then records what it said. */
export async function syncAttempt(
  payments: Payments,
  underLease: OrderLease,
  attempt: KnownAttempt,
  event?: EventContext,
): Promise<void> {
  const reference = attempt.providerReference;
  const snapshot = await providerOf(payments, attempt).read(reference);
  const observation = { attemptId: attempt.id, reference, snapshot, eventId: event?.eventId ?? null };
  await underLease((tx, order) => recordSnapshot(payments, tx, order, observation), event?.commit);
}

export function syncFromEvent(payments: Payments, attempt: KnownAttempt, event: EventContext): Promise<void> {
  return withOrderLease(payments, attempt.orderId, (underLease) => syncAttempt(payments, underLease, attempt, event));
}

/** Brings an order up to date without waiting for a webhook. */
export async function refreshOrder(payments: Payments, orderId: string): Promise<void> {
  const live = async () => (await attemptsOf(payments.db, orderId, liveStates)).filter(isKnown);
  if ((await live()).length === 0) return;
  await withOrderLease(payments, orderId, async (underLease) => {
    for (const attempt of await live()) await syncAttempt(payments, underLease, attempt);
  });
}

/**
 * Settles what came of a call that was never answered, by looking for its page. The call is not sent again: its key
 * may replay a stored error, and nobody has the address of a page that we did not hear of.
 */
export async function resolveUnanswered(
  payments: Payments,
  underLease: OrderLease,
  attempt: PaymentAttempt,
): Promise<PaymentAttempt> {
  const page = await payments.providers[attempt.offSession ? "savedCard" : "stripe"].find(attempt);
  return underLease((tx) =>
    updateAttempt(
      tx,
      attempt.id,
      page
        ? { state: "open", providerReference: page.reference, url: page.url, checkAt: tx.now }
        : { state: "abandoned", checkAt: null },
    ),
  );
}
