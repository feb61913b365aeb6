import { stripeEvents } from "@moneyspine/db";
import { and, isNull, lte, or, sql } from "drizzle-orm";
import { addSeconds, hourSeconds, minuteSeconds } from "../../platform/clock.ts";
import { forEachIsolated, type Job } from "../../platform/jobs/job.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { pollingSchedule } from "../polling.ts";
import { backfillEvents } from "./backfill.ts";
import { isFinished } from "./claim.ts";
import { firstRetrySeconds, isPending, lockEvent, updateEvent } from "./event.ts";
import { tryProcessEvent, type Inbox } from "./process.ts";

const batchSize = 200;

export function inboxJobs(inbox: Inbox): Job[] {
  return [
    { name: "retry_events", everySeconds: 10, run: () => retryDueEvents(inbox) },
    { name: "notice_stalled_events", everySeconds: minuteSeconds, run: () => noticeStalledEvents(inbox) },
    {
      name: "backfill_events",
      ...pollingSchedule(inbox, 15 * minuteSeconds),
      async run({ lastSuccessAt }) {
        // The overlap covers events that Stripe lists late, and clocks that differ.
        await backfillEvents(inbox, addSeconds(lastSuccessAt ?? inbox.installation.createdAt, -hourSeconds));
      },
    },
  ];
}

async function retryDueEvents(inbox: Inbox): Promise<void> {
  const now = inbox.clock.now();
  const { nextAttemptAt, receivedAt, claimExpiresAt } = stripeEvents;
  const dueAt = sql`coalesce(${nextAttemptAt}, ${receivedAt} + make_interval(secs => ${firstRetrySeconds}))`;
  const due = await inbox.db
    .select({ id: stripeEvents.stripeEventId })
    .from(stripeEvents)
    .where(and(isPending, lte(dueAt, now), or(isNull(claimExpiresAt), lte(claimExpiresAt, now))))
    .orderBy(dueAt)
    .limit(batchSize);
  await forEachIsolated(inbox, due, (id) => tryProcessEvent(inbox, id));
}

async function noticeStalledEvents(inbox: Inbox): Promise<void> {
  const anHourAgo = addSeconds(inbox.clock.now(), -hourSeconds);
  const stalled = await inbox.db
    .select({ id: stripeEvents.stripeEventId })
    .from(stripeEvents)
    .where(and(isPending, lte(stripeEvents.receivedAt, anHourAgo), isNull(stripeEvents.stallNoticedAt)))
    .limit(batchSize);

  await forEachIsolated(inbox, stalled, (id) =>
    inbox.transact(async (tx) => {
      const event = await lockEvent(tx, id);
      if (isFinished(event) || event.stallNoticedAt) return;
      await updateEvent(tx, id, { stallNoticedAt: tx.now });
      const message = `${event.type} has been unprocessed for an hour. ${event.lastError ?? "It has not been tried."}`;
      await raiseNotice(tx, "event_stalled", id, message);
    }),
  );
}
