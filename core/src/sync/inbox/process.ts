import { Refusal, type EventOutcome } from "@moneyspine/contract";
import type { Transact, Tx } from "../../platform/database/transaction.ts";
import { isOutage } from "../../platform/failures.ts";
import { Busy, newLease, waitForLease, waitUntilFree } from "../../platform/leases/lease.ts";
import { withPriority } from "../../platform/priority.ts";
import { forwardEvent } from "../../platform/webhooks/forward.ts";
import { isForbidden } from "../../stripe/permissions.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { claimEvent, holdClaim, isFinished, markProcessed, recordFailure, takeOver, type Claim } from "./claim.ts";
import { lockEvent, readEvent, type InboxEvent } from "./event.ts";
import { handlersOf, recognize, type EventHandler, type FindShortcut, type Shortcut } from "./handler.ts";

export interface Inbox extends Runtime {
  handlers: readonly EventHandler[];
  findShortcut: FindShortcut;
}

export interface Processed {
  duplicate: boolean;
  outcome: EventOutcome | "dead_lettered";
}

/** An event that is finished, or that we have claimed. */
interface Taken {
  event: InboxEvent;
  /** Set if there was nothing to ask Stripe, so that it is processed already. */
  outcome?: EventOutcome;
  shortcut?: Extract<Shortcut, { subject: string }> & { hasLease: boolean };
}

const endingOf = (event: InboxEvent) => event.outcome ?? "dead_lettered";

const isInOurMode = ({ installation }: Inbox, event: InboxEvent) => event.livemode === installation.livemode;

const isForwarded = (inbox: Inbox, event: InboxEvent) =>
  isInOurMode(inbox, event) && inbox.settings.FORWARD_STRIPE_EVENTS.includes(event.type);

const unappliedOutcome = (inbox: Inbox, event: InboxEvent): EventOutcome =>
  isForwarded(inbox, event) ? "forwarded" : isInOurMode(inbox, event) ? "foreign" : "other_mode";

/**
 * Applies a recorded event, once. If it is still unprocessed afterwards, this throws `event_not_applied`.
 * With `readsAgain`, its object is read at Stripe even if nothing new is expected.
 */
export const processEvent = (inbox: Inbox, eventId: string, { readsAgain = false } = {}): Promise<Processed> =>
  withPriority("webhook", () => claimAndApply(inbox, eventId, readsAgain));

async function claimAndApply(inbox: Inbox, eventId: string, readsAgain: boolean): Promise<Processed> {
  const { transact, log } = inbox;
  const claim = { eventId, token: inbox.newId("claim") };
  const taken = await waitUntilFree(inbox, eventId, (waitFor) =>
    take(inbox, claim, readsAgain, waitFor).catch((error: unknown) => {
      if (isOutage(error)) throw error;
      // Only under a claim does a failure count against the event.
      return take(inbox, claim, true, waitFor);
    }),
  ).catch((error: unknown) => {
    throw error instanceof Busy ? new Refusal("event_not_applied", "Another core is applying the event.") : error;
  });
  const { event } = taken;
  if (isFinished(event)) return { duplicate: true, outcome: endingOf(event) };

  try {
    const outcome =
      taken.outcome ?? ((await tryShortcut(inbox, taken, claim)) ? "applied" : await applyEvent(inbox, event, claim));
    log.info({ stripe_event_id: eventId, type: event.type, outcome }, "event processed");
    return { duplicate: false, outcome };
  } catch (error) {
    const failed = await transact((tx) => recordFailure(tx, claim, error));
    log.warn({ error, stripe_event_id: eventId, attempts: failed.attempts }, "event failed");
    if (isFinished(failed)) return { duplicate: false, outcome: endingOf(failed) };
    throw new Refusal("event_not_applied");
  }
}

/** Null while another has the event, or the lease that it needs. That holder's read may leave this event nothing to do. */
async function take(
  inbox: Inbox,
  claim: Claim,
  readsAgain: boolean,
  waitFor: (lease: string) => void,
): Promise<Taken | null> {
  const { db, clock, transact, settings } = inbox;
  const event = await readEvent(db, claim.eventId);
  if (isFinished(event)) return { event };
  if (event.claimExpiresAt) {
    const lapsed =
      event.claimExpiresAt <= clock.now() && (await transact((tx) => takeOver(tx, claim, settings.LEASE_SECONDS)));
    return lapsed ? { event: lapsed } : null;
  }

  /** With nothing to ask Stripe, the event needs no claim. */
  const finishAs = (outcome: EventOutcome, record?: (tx: Tx) => void) =>
    transact(async (tx) => {
      const locked = await lockEvent(tx, claim.eventId);
      if (isFinished(locked) || locked.claimToken !== null) return null;
      record?.(tx);
      await finish(inbox, tx, locked, outcome);
      return { event, outcome };
    });
  if (!readsAgain && !(isInOurMode(inbox, event) && handlersOf(inbox.handlers, event).length > 0))
    return finishAs(unappliedOutcome(inbox, event));

  const shortcut = !readsAgain && event.account === null ? await inbox.findShortcut(event) : undefined;
  if (shortcut?.subject === null) return finishAs("applied", shortcut.record);
  if (shortcut) waitFor(shortcut.subject);
  const claimed = await claimEvent(inbox, claim, shortcut?.subject);
  return claimed ? { event, shortcut: shortcut && { ...shortcut, ...claimed } } : null;
}

/** The transaction in which an event's effects commit together with its `processed_at`. */
function commitAs(inbox: Inbox, claim: Claim, outcome: EventOutcome): Transact {
  // guard: event-commits-with-effects
  return (effects) =>
    inbox.transact(async (tx) => {
      const held = await holdClaim(tx, claim);
      const result = await effects(tx);
      await finish(inbox, tx, held, outcome);
      return result;
    });
}

async function finish(inbox: Inbox, tx: Tx, locked: InboxEvent, outcome: EventOutcome): Promise<void> {
  if (isForwarded(inbox, locked)) await forwardEvent(tx, locked.stripeEventId);
  await markProcessed(tx, locked, outcome);
}

/** A shortcut books more at once, and needs more of the key. What stops it need not stop the event's handler. */
async function tryShortcut(inbox: Inbox, { shortcut }: Taken, claim: Claim): Promise<boolean> {
  if (!shortcut) return false;
  const lease = newLease(inbox, shortcut.subject, claim.token);
  if (!shortcut.hasLease) await waitForLease(inbox, lease);
  const context = { eventId: claim.eventId, commit: lease.endingIn(commitAs(inbox, claim, "applied")) };
  try {
    return await lease.keepFor(() => shortcut.apply(lease, context));
  } catch (error) {
    if (isOutage(error) && !isForbidden(error)) throw error;
    inbox.log.warn({ error, stripe_event_id: claim.eventId }, "an event's shortcut failed");
    return false;
  }
}

async function applyEvent(inbox: Inbox, event: InboxEvent, claim: Claim): Promise<EventOutcome> {
  const apply = isInOurMode(inbox, event) ? await recognize(inbox.handlers, event) : undefined;
  if (apply) {
    await apply({ eventId: claim.eventId, commit: commitAs(inbox, claim, "applied") });
    return "applied";
  }
  const outcome = unappliedOutcome(inbox, event);
  await commitAs(inbox, claim, outcome)(async () => {});
  return outcome;
}

/** For callers that do not mind a failure, because the event's row keeps it and the retry job takes over. */
export async function tryProcessEvent(...given: Parameters<typeof processEvent>): Promise<boolean> {
  try {
    return (await processEvent(...given)).outcome !== "dead_lettered";
  } catch (error) {
    if (error instanceof Refusal && error.code === "event_not_applied") return false;
    throw error;
  }
}
