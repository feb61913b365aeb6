import type { Tx } from "../../platform/database/transaction.ts";
import type { Lease } from "../../platform/leases/lease.ts";
import type { EventContext } from "../../stripe/events.ts";
import type { InboxEvent } from "./event.ts";

/** Takes the events about one type of Stripe object. An event is only a hint that the object changed. */
export interface EventHandler {
  objectType: string;
  /** Takes the events of connected accounts, and none of the platform's own. */
  connected?: true;
  /** The types that a Stripe endpoint has to send, which backfill asks for too. Others are handled if they come. */
  eventTypes: readonly string[];
  /** Decides whose the object is, and changes nothing. Null is foreign; otherwise, the work that applies the event. */
  recognize(objectId: string, account: string | null): Promise<((event: EventContext) => Promise<unknown>) | null>;
  /** For reconciliation: the objects that may have changed, or been made since then, without moving the balance. */
  unsettled?(since: Date): Promise<string[]>;
}

/** A way to apply an event with fewer calls than its handler would make. It is found without asking Stripe. */
export type Shortcut =
  /** All that the event can tell is booked. */
  | { subject: null; record: (tx: Tx) => void }
  /** It runs under the lease on `subject`. False means that the guess was wrong, and that nothing has changed. */
  | { subject: string; apply(lease: Lease, event: EventContext): Promise<boolean> };

export type FindShortcut = (event: InboxEvent) => Promise<Shortcut | undefined>;

type EventSubject = Record<"account" | "objectType" | "objectId", string | null>;

/** What happens on a connected account is never a payment of ours, whatever ids it carries. */
export const handlersOf = (handlers: readonly EventHandler[], { account, objectType }: EventSubject) =>
  handlers.filter((each) => each.objectType === objectType && Boolean(each.connected) === (account !== null));

/** The work that applies news of an object, from the first handler that knows it. Null is foreign. */
export async function recognize(handlers: readonly EventHandler[], event: EventSubject) {
  if (event.objectId === null) return null;
  for (const handler of handlersOf(handlers, event)) {
    const work = await handler.recognize(event.objectId, event.account);
    if (work) return work;
  }
  return null;
}
