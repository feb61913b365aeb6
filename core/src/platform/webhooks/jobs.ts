import type { WebhookEventType } from "@moneyspine/contract";
import { maintenance, webhookAttempts, webhookDeliveries, webhookEndpoints, webhookEvents } from "@moneyspine/db";
import { and, eq, inArray, lte, notExists } from "drizzle-orm";
import { addSeconds, hourSeconds, minuteSeconds } from "../clock.ts";
import type { Tx } from "../database/transaction.ts";
import type { Job } from "../jobs/job.ts";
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
const batchSize = 20;
const maxBatchesPerRun = 25;

const provisioningTypes: WebhookEventType[] = ["order.paid", "entitlement.updated"];

type OutboundEvent = typeof webhookEvents.$inferSelect;

const isDue = (now: Date) => and(eq(webhookDeliveries.state, "pending"), lte(webhookDeliveries.nextAttemptAt, now));

export function deliveryJob(store: ConfiguredStore): Job {
  const { db, clock, log } = store;
  return {
    name: "deliver_webhooks",
    everySeconds: 1,
    async run() {
      const owed = db.select({ id: webhookDeliveries.endpointId }).from(webhookDeliveries).where(isDue(clock.now()));
      const endpoints = await db.select().from(webhookEndpoints).where(inArray(webhookEndpoints.id, owed));
      await Promise.all(
        endpoints.map((endpoint) =>
          drain(store, endpoint).catch((error: unknown) =>
            log.error({ error, endpoint_id: endpoint.id }, "deliveries were left for a later run"),
          ),
        ),
      );
    },
  };
}

async function drain(store: ConfiguredStore, endpoint: WebhookEndpoint): Promise<void> {
  // An event can commit just after its endpoint was disabled.
  if (endpoint.disabledAt) return store.transact((tx) => cancelDeliveries(tx, endpoint.id));
  const secrets = await signingSecrets(store.settings, endpoint, store.clock.now());
  for (let batches = 0; batches < maxBatchesPerRun; batches++) {
    const events = await store.transact((tx) => claimBatch(tx, endpoint.id));
    const outcomes = await Promise.all(
      events.map(async (event) => {
        const attempt = await sendEvent(endpoint.url, secrets, await withForwardedBody(store.db, event));
        await store.transact((tx) => recordAttempt(tx, endpoint.id, event, attempt));
        return attempt.outcome;
      }),
    );
    // A service that hangs gets one batch a run, so that it cannot keep the others waiting.
    if (events.length < batchSize || outcomes.includes("timeout")) return;
  }
}

/** Claiming only moves the due time past the longest send. If this core dies, the event is simply due again. */
async function claimBatch(tx: Tx, endpointId: string): Promise<OutboundEvent[]> {
  const atEndpoint = eq(webhookDeliveries.endpointId, endpointId);
  const waitsForMaintenance = tx
    .select({ id: webhookEvents.id })
    .from(webhookEvents)
    .crossJoin(maintenance)
    .where(and(eq(webhookEvents.id, webhookDeliveries.eventId), inArray(webhookEvents.type, provisioningTypes)));
  const due = await tx
    .select({ id: webhookDeliveries.eventId })
    .from(webhookDeliveries)
    .where(and(atEndpoint, isDue(tx.now), notExists(waitsForMaintenance)))
    .orderBy(webhookDeliveries.nextAttemptAt)
    .limit(batchSize)
    .for("update", { skipLocked: true });
  const ids = due.map(({ id }) => id);
  await tx
    .update(webhookDeliveries)
    .set({ nextAttemptAt: addSeconds(tx.now, 3 * sendTimeoutSeconds) })
    .where(and(atEndpoint, inArray(webhookDeliveries.eventId, ids)));
  return tx.select().from(webhookEvents).where(inArray(webhookEvents.id, ids)).orderBy(webhookEvents.id);
}

async function recordAttempt(tx: Tx, endpointId: string, event: OutboundEvent, attempt: Attempt): Promise<void> {
  const thisDelivery = and(eq(webhookDeliveries.eventId, event.id), eq(webhookDeliveries.endpointId, endpointId));
  const [delivery] = await tx.select().from(webhookDeliveries).where(thisDelivery).for("update");
  await tx.insert(webhookAttempts).values({ eventId: event.id, endpointId, ...attempt, attemptedAt: tx.now });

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
