import { Refusal, type EventOutcome } from "@moneyspine/contract";
import type { Transact } from "../../platform/database/transaction.ts";
import { isOutage } from "../../platform/failures.ts";
import { Busy, newLease, waitForLease, waitUntilFree } from "../../platform/leases/lease.ts";
import { withPriority } from "../../platform/priority.ts";
import { forwardEvent } from "../../platform/webhooks/forward.ts";
import { isForbidden } from "../../stripe/permissions.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { claimEvent, holdClaim, isFinished, markProcessed, recordFailure, takeOver, type Claim } from "./claim.ts";
import { readEvent, type InboxEvent } from "./event.ts";
import { recognize, type EventHandler, type FindShortcut, type Shortcut } from "./handler.ts";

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
  /** It was old news, and is processed already. */
  isApplied?: true;
  shortcut?: Extract<Shortcut, { subject: string }> & { hasLease: boolean };
}

const endingOf = (event: InboxEvent) => event.outcome ?? "dead_lettered";

const isInOurMode = ({ installation }: Inbox, event: InboxEvent) => event.livemode === installation.livemode;

const isForwarded = (inbox: Inbox, event: InboxEvent) =>
  isInOurMode(inbox, event) && inbox.settings.FORWARD_STRIPE_EVENTS.includes(event.type);

/**
 * Applies a recorded event, once. If it is still unprocessed afterwards, this throws `event_not_applied`.
 * With `readsAgain`, its object is read at Stripe even if nothing new is expected.
 */
export const processEvent = (inbox: Inbox, eventId: string, { readsAgain = false } = {}): Promise<Processed> =>
  withPriority("webhook", () => claimAndApply(inbox, eventId, readsAgain));

async function claimAndApply(inbox: Inbox, eventId: string, readsAgain: boolean): Promise<Processed> {
  const { transact, clock, log } = inbox;
  const claim = { eventId, token: inbox.newId("claim") };
  const taken = await waitUntilFree(clock, eventId, () =>
    take(inbox, claim, readsAgain).catch((error: unknown) => {
      if (isOutage(error)) throw error;
      // Only under a claim does a failure count against the event.
      return take(inbox, claim, true);
    }),
  ).catch((error: unknown) => {
    throw error instanceof Busy ? new Refusal("event_not_applied", "Another core is applying the event.") : error;
  });
  const { event } = taken;
  if (isFinished(event)) return { duplicate: true, outcome: endingOf(event) };

  try {
    const isApplied = taken.isApplied ?? (await tryShortcut(inbox, taken, claim));
    const outcome = isApplied ? "applied" : await applyEvent(inbox, event, claim);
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
async function take(inbox: Inbox, claim: Claim, readsAgain: boolean): Promise<Taken | null> {
  const { db, clock, transact, settings } = inbox;
  const event = await readEvent(db, claim.eventId);
  if (isFinished(event)) return { event };
  if (event.claimExpiresAt) {
    const lapsed =
      event.claimExpiresAt <= clock.now() && (await transact((tx) => takeOver(tx, claim, settings.LEASE_SECONDS)));
    return lapsed ? { event: lapsed } : null;
  }

  const mayCutShort = !readsAgain && event.account === null && isInOurMode(inbox, event);
  const shortcut = mayCutShort ? await inbox.findShortcut(event) : undefined;
  if (shortcut?.subject === null) {
    return transact(async (tx) => {
      if (!(await claimEvent(inbox, tx, claim))) return null;
      await commitAs(inbox, claim, "applied", (work) => work(tx))(async () => shortcut.record(tx));
      return { event, isApplied: true };
    });
  }
  const claimed = await claimEvent(inbox, db, claim, shortcut?.subject);
  return claimed ? { event, shortcut: shortcut && { ...shortcut, ...claimed } } : null;
}

/** The transaction in which an event's effects commit together with its `processed_at`. */
function commitAs(inbox: Inbox, claim: Claim, outcome: EventOutcome, transact = inbox.transact): Transact {
  // guard: event-commits-with-effects
  return (effects) =>
    transact(async (tx) => {
      const held = await holdClaim(tx, claim);
      const result = await effects(tx);
      if (isForwarded(inbox, held)) await forwardEvent(tx, claim.eventId);
      await markProcessed(tx, held, outcome);
      return result;
    });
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
  const outcome = isForwarded(inbox, event) ? "forwarded" : isInOurMode(inbox, event) ? "foreign" : "other_mode";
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
