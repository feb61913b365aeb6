import type { WebhookEventType } from "@moneyspine/contract";
import { maintenance, webhookAttempts, webhookDeliveries, webhookEndpoints, webhookEvents } from "@moneyspine/db";
import { and, eq, inArray, lte, notExists, sql } from "drizzle-orm";
import { addSeconds, hourSeconds, minuteSeconds } from "../clock.ts";
import { appendRow, readRow } from "../database/rows.ts";
import type { Tx } from "../database/transaction.ts";
import { workThrough } from "../jobs/due-rows.ts";
import type { Job, JobRun } from "../jobs/job.ts";
import type { Lease } from "../leases/lease.ts";
import { raiseNotice } from "../notices/notice.ts";
import type { ConfiguredStore } from "../store.ts";
import { cancelDeliveries, signingSecrets, type WebhookEndpoint } from "./endpoints.ts";
import { withForwardedBody } from "./forward.ts";
import { sendEvent, sendTimeoutSeconds, type Attempt } from "./send.ts";

/** The wait after each failed attempt: ten attempts over a little more than three days. */
const retryDelaysSeconds = [
  5,
  5 * minuteSeconds,
  30 * minuteSeconds,
  ...[2, 5, 10, 14, 20, 24].map((hours) => hours * hourSeconds),
];

const provisioningTypes: WebhookEventType[] = ["order.paid", "entitlement.updated"];

type OutboundEvent = typeof webhookEvents.$inferSelect;

const claimSeconds = 3 * sendTimeoutSeconds;

const isPending = eq(webhookDeliveries.state, "pending");

/** Each endpoint is a queue of its own, so that a slow service keeps no other waiting. */
export function deliveryJob(store: ConfiguredStore): Job {
  const { db, clock, log } = store;
  const isDue = (now: Date) => and(isPending, lte(webhookDeliveries.nextAttemptAt, now));
  return {
    name: "deliver_webhooks",
    everySeconds: 0,
    due: (now) => sql`SELECT FROM ${webhookDeliveries} WHERE ${isDue(now)}`,
    async run(run) {
      const owed = db.select({ id: webhookDeliveries.endpointId }).from(webhookDeliveries).where(isDue(clock.now()));
      const endpoints = await db.select().from(webhookEndpoints).where(inArray(webhookEndpoints.id, owed));
      await Promise.all(
        endpoints.map((endpoint) =>
          drain(store, endpoint, run).catch((error: unknown) =>
            log.error({ error, endpoint_id: endpoint.id }, "deliveries were left for a later run"),
          ),
        ),
      );
    },
  };
}

async function drain(store: ConfiguredStore, endpoint: WebhookEndpoint, run: JobRun): Promise<void> {
  const { db, clock, transact } = store;
  // An event can commit just after its endpoint was disabled.
  if (endpoint.disabledAt) return transact((tx) => cancelDeliveries(tx, endpoint.id));
  const waitsForMaintenance = db
    .select({ id: webhookEvents.id })
    .from(webhookEvents)
    .crossJoin(maintenance)
    .where(and(eq(webhookEvents.id, webhookDeliveries.eventId), inArray(webhookEvents.type, provisioningTypes)));
  const rows = {
    name: `deliver_webhooks:${endpoint.id}`,
    id: webhookDeliveries.eventId,
    dueAt: [webhookDeliveries.nextAttemptAt],
    among: and(eq(webhookDeliveries.endpointId, endpoint.id), isPending, notExists(waitsForMaintenance)),
    claimSeconds,
  };

  async function deliver(eventId: string, claim: Lease): Promise<void> {
    try {
      // Read for each event, because a run through a backlog can outlast a secret.
      const secrets = await signingSecrets(
        store.settings,
        await readRow(db, webhookEndpoints, endpoint.id),
        clock.now(),
      );
      const event = await readRow(db, webhookEvents, eventId);
      const attempt = await sendEvent(endpoint.url, secrets, await withForwardedBody(db, event));
      await claim.endingIn(transact)((tx) => recordAttempt(tx, endpoint.id, event, attempt));
    } catch (error) {
      // It may have been sent. Left due, it would be sent again several times a second.
      await db
        .update(webhookDeliveries)
        .set({ nextAttemptAt: addSeconds(clock.now(), claimSeconds) })
        .where(and(eq(webhookDeliveries.eventId, eventId), eq(webhookDeliveries.endpointId, endpoint.id), isPending));
      throw error;
    }
  }
  return workThrough(store, rows, deliver, run);
}

async function recordAttempt(tx: Tx, endpointId: string, event: OutboundEvent, attempt: Attempt): Promise<void> {
  const thisDelivery = and(eq(webhookDeliveries.eventId, event.id), eq(webhookDeliveries.endpointId, endpointId));
  const [delivery] = await tx.select().from(webhookDeliveries).where(thisDelivery).for("update");
  appendRow(tx, webhookAttempts, { eventId: event.id, endpointId, ...attempt, attemptedAt: tx.now });

  if (attempt.outcome === "delivered") {
    await tx.update(webhookDeliveries).set({ state: "delivered", nextAttemptAt: null }).where(thisDelivery);
    return;
  }
  if (delivery?.state !== "pending") return;

  const failures = delivery.failures + 1;
  const delaySeconds = retryDelaysSeconds[delivery.failures];
  if (delaySeconds !== undefined) {
    await tx
      .update(webhookDeliveries)
      .set({ failures, nextAttemptAt: addSeconds(tx.now, delaySeconds) })
      .where(thisDelivery);
    return;
  }
  await tx.update(webhookDeliveries).set({ failures, state: "failed", nextAttemptAt: null }).where(thisDelivery);
  // A notice is itself an event. Reporting the failure of each report would never end.
  if (event.type !== "notice.raised") {
    const message = `${event.type} did not reach ${endpointId} in ${failures} attempts. Mend the service, then resend it.`;
    await raiseNotice(tx, "delivery_failed", event.id, message);
  }
}
