import { stripeEvents } from "@moneyspine/db";
import pMap from "p-map";
import { eventPages, type ListedEvent } from "../../stripe/events.ts";
import { endpointEventTypes } from "./event-types.ts";
import { tryProcessEvent, type Inbox } from "./process.ts";

/** The rest are left to the retry job, which takes them up a minute later. */
const maxProcessedAtOnce = 200;

/**
 * Records the events that Stripe lists and the inbox lacks, by default for all 30 days that Stripe keeps.
 * It does not ask for undelivered events only: one that we acknowledged is missing too after a restore from backup.
 */
export async function backfillEvents(inbox: Inbox, since: Date | undefined) {
  const tally = { listed: 0, added: 0 };
  const toProcess: string[] = [];

  for await (const page of eventPages(inbox, endpointEventTypes(inbox).account, since)) {
    const added = await recordMissing(inbox, page);
    tally.listed += page.length;
    tally.added += added.length;
    toProcess.push(...added.slice(0, maxProcessedAtOnce - toProcess.length));
  }
  const done = await pMap(toProcess, (id) => tryProcessEvent(inbox, id), {
    concurrency: inbox.settings.JOB_CONCURRENCY,
  });
  return { ...tally, processed: done.filter(Boolean).length };
}

async function recordMissing({ db, clock }: Inbox, events: ListedEvent[]): Promise<string[]> {
  if (events.length === 0) return [];
  const rows = events.map(({ id: stripeEventId, ...fields }) => ({
    stripeEventId,
    ...fields,
    source: "backfill" as const,
    deliveries: 0,
    receivedAt: clock.now(),
  }));
  const added = await db
    .insert(stripeEvents)
    .values(rows)
    .onConflictDoNothing()
    .returning({ id: stripeEvents.stripeEventId });
  return added.map(({ id }) => id);
}
