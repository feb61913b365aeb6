import { readStripeEnvelope } from "@moneyspine/contract";
import { stripeEvents } from "@moneyspine/db";
import type { Stripe } from "stripe";
import { unixSeconds } from "../../platform/clock.ts";
import { stripePages } from "../../stripe/client.ts";
import { endpointEventTypes } from "./event-types.ts";
import { tryProcessEvent, type Inbox } from "./process.ts";

const maxTypesPerList = 20;
/** The rest are left to the retry job, which takes them up a minute later. */
const maxProcessedAtOnce = 200;

/**
 * Records the events that Stripe lists and the inbox lacks, by default for all 30 days that Stripe keeps.
 * It does not ask for undelivered events only: one that we acknowledged is missing too after a restore from backup.
 */
export async function backfillEvents(inbox: Inbox, since: Date | undefined) {
  const allTypes = endpointEventTypes(inbox).account;
  const created = since && { gte: unixSeconds(since) };
  const tally = { listed: 0, added: 0, processed: 0 };
  const toProcess: string[] = [];

  for (let start = 0; start < allTypes.length; start += maxTypesPerList) {
    const types = allTypes.slice(start, start + maxTypesPerList);
    for await (const page of stripePages((paging) => inbox.stripe.v1.events.list({ types, created, ...paging }))) {
      const added = await recordMissing(inbox, page);
      tally.listed += page.length;
      tally.added += added.length;
      toProcess.push(...added.slice(0, maxProcessedAtOnce - toProcess.length));
    }
  }
  for (const id of toProcess) if (await tryProcessEvent(inbox, id)) tally.processed += 1;
  return tally;
}

async function recordMissing({ db, clock }: Inbox, events: Stripe.Event[]): Promise<string[]> {
  if (events.length === 0) return [];
  const rows = events.map((event) => {
    const envelope = readStripeEnvelope(event);
    if (!envelope) throw new Error(`Stripe listed ${event.id}, which has no known shape`);
    const { id: stripeEventId, ...fields } = envelope;
    const body = Buffer.from(JSON.stringify(event));
    return { stripeEventId, ...fields, body, source: "backfill" as const, deliveries: 0, receivedAt: clock.now() };
  });
  const added = await db
    .insert(stripeEvents)
    .values(rows)
    .onConflictDoNothing()
    .returning({ id: stripeEvents.stripeEventId });
  return added.map(({ id }) => id);
}
