import { Refusal, type EventOutcome } from "@moneyspine/contract";
import type { Transact } from "../../platform/database/transaction.ts";
import { Busy, waitUntilFree } from "../../platform/leases/lease.ts";
import { forwardEvent } from "../../platform/webhooks/forward.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { claimEvent, holdClaim, isFinished, markProcessed, recordFailure, type Claim } from "./claim.ts";
import type { InboxEvent } from "./event.ts";
import { recognize, type EventHandler } from "./handler.ts";

export interface Inbox extends Runtime {
  handlers: readonly EventHandler[];
}

export interface Processed {
  duplicate: boolean;
  outcome: EventOutcome | "dead_lettered";
}

const endingOf = (event: InboxEvent) => event.outcome ?? "dead_lettered";

/** Applies a recorded event, once. If it is still unprocessed afterwards, this throws `event_not_applied`. */
export async function processEvent(inbox: Inbox, eventId: string): Promise<Processed> {
  const { transact, clock, log } = inbox;
  const claim = { eventId, token: inbox.newId("claim") };
  const take = () => claimEvent(inbox, claim);
  const event = await waitUntilFree(clock, eventId, take).catch((error: unknown) => {
    throw error instanceof Busy ? new Refusal("event_not_applied", "Another core is applying the event.") : error;
  });
  if (isFinished(event)) return { duplicate: true, outcome: endingOf(event) };

  try {
    const outcome = await applyEvent(inbox, event, claim);
    log.info({ stripe_event_id: eventId, type: event.type, outcome }, "event processed");
    return { duplicate: false, outcome };
  } catch (error) {
    const failed = await transact((tx) => recordFailure(tx, claim, error));
    log.warn({ error, stripe_event_id: eventId, attempts: failed.attempts }, "event failed");
    if (isFinished(failed)) return { duplicate: false, outcome: endingOf(failed) };
    throw new Refusal("event_not_applied");
  }
}

async function applyEvent(inbox: Inbox, event: InboxEvent, claim: Claim): Promise<EventOutcome> {
  const inOurMode = event.livemode === inbox.installation.livemode;
  const forwards = inOurMode && inbox.settings.FORWARD_STRIPE_EVENTS.includes(event.type);
  function commitAs(outcome: EventOutcome): Transact {
    // guard: event-commits-with-effects
    return (effects) =>
      inbox.transact(async (tx) => {
        const held = await holdClaim(tx, claim);
        const result = await effects(tx);
        if (forwards) await forwardEvent(tx, claim.eventId);
        await markProcessed(tx, held, outcome);
        return result;
      });
  }

  const apply = inOurMode ? await recognize(inbox.handlers, event) : undefined;
  if (apply) {
    await apply({ eventId: claim.eventId, commit: commitAs("applied") });
    return "applied";
  }
  const outcome = forwards ? "forwarded" : inOurMode ? "foreign" : "other_mode";
  await commitAs(outcome)(async () => {});
  return outcome;
}

/** For callers that do not mind a failure, because the event's row keeps it and the retry job takes over. */
export async function tryProcessEvent(inbox: Inbox, eventId: string): Promise<boolean> {
  try {
    return (await processEvent(inbox, eventId)).outcome !== "dead_lettered";
  } catch (error) {
    if (error instanceof Refusal && error.code === "event_not_applied") return false;
    throw error;
  }
}
