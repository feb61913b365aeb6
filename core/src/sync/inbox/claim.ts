import type { EventOutcome } from "@moneyspine/contract";
import { addSeconds } from "../../platform/clock.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { describeError, isOutage } from "../../platform/failures.ts";
import { Busy } from "../../platform/leases/lease.ts";
import { clearNotices, raiseNotice } from "../../platform/notices/notice.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import {
  claimIfFree,
  firstRetrySeconds,
  lockEvent,
  retryStepsSeconds,
  setProcessed,
  updateEvent,
  type InboxEvent,
} from "./event.ts";

export interface Claim {
  eventId: string;
  token: string;
}

const lapsesBeforeNotice = 3;
const unclaimed = { claimToken: null, claimExpiresAt: null };

export const isFinished = (event: InboxEvent) => event.processedAt !== null || event.deadLetteredAt !== null;

/**
 * Claims an event that has no claim on it, and tries for the lease on `subject` with it, under the claim's token.
 * Returns undefined if it did not get the claim.
 */
export async function claimEvent({ db, clock, settings }: Runtime, claim: Claim, subject?: string) {
  const now = clock.now();
  const expiresAt = addSeconds(now, settings.LEASE_SECONDS);
  const [claimed] = await claimIfFree(db, { id: claim.eventId, token: claim.token, expiresAt, subject, now });
  return claimed;
}

/** Claims an event whose claim has lapsed, unless it is finished. Returns null while another's claim is live. */
export async function takeOver(tx: Tx, claim: Claim, leaseSeconds: number): Promise<InboxEvent | null> {
  const event = await lockEvent(tx, claim.eventId);
  if (isFinished(event)) return event;
  if (event.claimExpiresAt && event.claimExpiresAt > tx.now) return null;

  // A claim that is still there was never given back: its holder died or hung.
  const lapsedClaims = event.lapsedClaims + (event.claimToken === null ? 0 : 1);
  if (event.claimToken !== null && lapsedClaims === lapsesBeforeNotice) {
    const message = `${event.type} was taken up ${lapsedClaims} times by a core that never came back. It may be what stops them.`;
    await raiseNotice(tx, "event_stalled", claim.eventId, message);
  }
  const claimExpiresAt = addSeconds(tx.now, leaseSeconds);
  return updateEvent(tx, claim.eventId, { claimToken: claim.token, claimExpiresAt, lapsedClaims });
}

/** Locks the event, first of all locks, and proves that the claim is still ours. */
export async function holdClaim(tx: Tx, claim: Claim): Promise<InboxEvent> {
  const event = await lockEvent(tx, claim.eventId);
  if (event.claimToken !== claim.token) throw new Busy(`The claim on ${claim.eventId} lapsed and was taken over`);
  return event;
}

export async function markProcessed(tx: Tx, event: InboxEvent, outcome: EventOutcome): Promise<void> {
  const id = event.stripeEventId;
  const mayHaveNotice = event.deadLetteredAt || event.stallNoticedAt || event.lapsedClaims >= lapsesBeforeNotice;
  if (mayHaveNotice) await clearNotices(tx, ["event_dead_lettered", "event_stalled"], id);
  tx.pipeline(setProcessed(tx, { id, outcome, now: tx.now }));
}

/** Gives the claim back after a failure, and decides when the event runs again, if at all. */
export async function recordFailure(tx: Tx, claim: Claim, error: unknown): Promise<InboxEvent> {
  const event = await lockEvent(tx, claim.eventId);
  if (event.claimToken !== claim.token) return event;
  const failure = { ...unclaimed, lastError: describeError(error) };

  // Stripe's redeliveries come when they like. Counting each would use up the attempts within minutes.
  const midStep = event.nextAttemptAt !== null && event.nextAttemptAt > tx.now;
  if (midStep && event.attempts > 0) return updateEvent(tx, claim.eventId, failure);
  // guard: outage-is-no-attempt
  if (isOutage(error)) {
    return updateEvent(tx, claim.eventId, { ...failure, nextAttemptAt: addSeconds(tx.now, firstRetrySeconds) });
  }

  const attempts = event.attempts + 1;
  const stepSeconds = retryStepsSeconds[event.attempts];
  if (stepSeconds !== undefined) {
    return updateEvent(tx, claim.eventId, { ...failure, attempts, nextAttemptAt: addSeconds(tx.now, stepSeconds) });
  }
  return deadLetter(tx, await updateEvent(tx, claim.eventId, { ...failure, attempts }));
}

export async function deadLetter(tx: Tx, { stripeEventId: id, type, lastError }: InboxEvent): Promise<InboxEvent> {
  await raiseNotice(
    tx,
    "event_dead_lettered",
    id,
    `${type} keeps failing, and waits to be replayed or ignored. ${lastError}`,
  );
  return updateEvent(tx, id, { nextAttemptAt: null, deadLetteredAt: tx.now });
}
