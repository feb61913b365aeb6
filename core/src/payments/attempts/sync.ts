import type { EventContext } from "../../stripe/events.ts";
import type { PaymentSnapshot } from "../../stripe/payment-intents.ts";
import type { Payments } from "../context.ts";
import {
  attemptsOf,
  isKnown,
  liveStates,
  providerOf,
  withOrderLease,
  type KnownAttempt,
  type OrderLease,
} from "./attempt.ts";
import { recordSnapshot } from "./record.ts";

/** Reads the payment at the provider, with no lock held, and records what it said. `snapshot` is what it has just said. */
export async function syncAttempt(
  payments: Payments,
  underLease: OrderLease,
  attempt: KnownAttempt,
  { event, snapshot: answer }: { event?: EventContext; snapshot?: PaymentSnapshot | undefined } = {},
): Promise<void> {
  const reference = attempt.providerReference;
  const snapshot = answer ?? (await providerOf(payments, attempt).read(reference));
  const observation = { attemptId: attempt.id, reference, snapshot, eventId: event?.eventId ?? null };
  await underLease((tx, order) => recordSnapshot(payments, tx, order, observation), event?.commit);
}

export function syncFromEvent(payments: Payments, attempt: KnownAttempt, event: EventContext): Promise<void> {
  return withOrderLease(payments, attempt.orderId, (underLease) =>
    syncAttempt(payments, underLease, attempt, { event }),
  );
}

/** Brings an order up to date without waiting for a webhook. */
export async function refreshOrder(payments: Payments, orderId: string): Promise<void> {
  const live = async () => (await attemptsOf(payments.db, orderId, liveStates)).filter(isKnown);
  if ((await live()).length === 0) return;
  await withOrderLease(payments, orderId, async (underLease) => {
    for (const attempt of await live()) await syncAttempt(payments, underLease, attempt);
  });
}
