import type { Cause } from "../../sync/inbox/handler.ts";
import type { Payments } from "../context.ts";
import {
  intentsOf,
  isKnown,
  liveStates,
  providerOf,
  updateIntent,
  withTurn,
  type Intent,
  type KnownIntent,
  type Turn,
} from "./attempt.ts";
import { recordReading } from "./record.ts";

/** Reads the payment at the provider, with no lock held, and then records what it said. */
export async function syncIntent(payments: Payments, turn: Turn, intent: KnownIntent, cause?: Cause): Promise<void> {
  const reference = intent.providerReference;
  const reading = await providerOf(payments, intent).read(reference);
  const observation = { intentId: intent.id, reference, reading, eventId: cause?.eventId ?? null };
  await turn((tx, order) => recordReading(payments, tx, order, observation), cause?.commit);
}

export function syncFromEvent(payments: Payments, intent: KnownIntent, cause: Cause): Promise<void> {
  return withTurn(payments, intent.orderId, (turn) => syncIntent(payments, turn, intent, cause));
}

/** Brings an order up to date without waiting for a webhook. */
export async function refreshOrder(payments: Payments, orderId: string): Promise<void> {
  const live = async () => (await intentsOf(payments.db, orderId, liveStates)).filter(isKnown);
  if ((await live()).length === 0) return;
  await withTurn(payments, orderId, async (turn) => {
    for (const intent of await live()) await syncIntent(payments, turn, intent);
  });
}

/**
 * Settles what came of a call that was never answered, by looking for its page. The call is not sent again: its key
 * may replay a stored error, and nobody has the address of a page that we did not hear of.
 */
export async function resolveUnanswered(payments: Payments, turn: Turn, intent: Intent): Promise<Intent> {
  const page = await payments.providers[intent.offSession ? "savedCard" : "stripe"].find(intent);
  return turn((tx) =>
    updateIntent(
      tx,
      intent.id,
      page
        ? { state: "open", providerReference: page.reference, url: page.url, checkAt: tx.now }
        : { state: "abandoned", checkAt: null },
    ),
  );
}
