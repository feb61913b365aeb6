import { stripeEvents } from "@moneyspine/db";
import { and, isNull, sql } from "drizzle-orm";
import { addSeconds, hourSeconds, minuteSeconds } from "../../platform/clock.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { after, rowJob } from "../../platform/jobs/due-rows.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { raiseNotice } from "../../platform/notices/notice.ts";
import { pollingSchedule } from "../polling.ts";
import { backfillEvents } from "./backfill.ts";
import { isFinished } from "./claim.ts";
import { firstRetrySeconds, isPending, lockEvent, updateEvent } from "./event.ts";
import { tryProcessEvent, type Inbox } from "./process.ts";

export function inboxJobs(inbox: Inbox): Job[] {
  const { stripeEventId: id, nextAttemptAt, receivedAt, claimExpiresAt, stallNoticedAt } = stripeEvents;
  const retryAt = sql`greatest(coalesce(${nextAttemptAt}, ${after(receivedAt, firstRetrySeconds)}), ${claimExpiresAt})`;
  const stalled = { id, dueAt: [after(receivedAt, hourSeconds)], among: and(isPending, isNull(stallNoticedAt)) };
  return [
    rowJob(inbox, 10, { name: "retry_events", id, dueAt: [retryAt], among: isPending }, (eventId) =>
      tryProcessEvent(inbox, eventId),
    ),
    rowJob(inbox, minuteSeconds, { name: "notice_stalled_events", ...stalled }, (eventId) =>
      inbox.transact((tx) => noticeStalled(tx, eventId)),
    ),
    {
      name: "backfill_events",
      ...pollingSchedule(15 * minuteSeconds),
      async run({ lastSuccessAt }) {
        // The overlap covers events that Stripe lists late, and clocks that differ.
        await backfillEvents(inbox, addSeconds(lastSuccessAt ?? inbox.installation.createdAt, -hourSeconds));
      },
    },
  ];
}

async function noticeStalled(tx: Tx, id: string): Promise<void> {
  const event = await lockEvent(tx, id);
  if (isFinished(event) || event.stallNoticedAt) return;
  await updateEvent(tx, id, { stallNoticedAt: tx.now });
  const message = `${event.type} has been unprocessed for an hour. ${event.lastError ?? "It has not been tried."}`;
  await raiseNotice(tx, "event_stalled", id, message);
}
