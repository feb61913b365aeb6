import type { WebhookEventType } from "@moneyspine/contract";
import type { webhookEventData } from "@moneyspine/contract/api";
import { webhookDeliveries, webhookEndpoints, webhookEvents } from "@moneyspine/db";
import { and, arrayContains, isNull, or, sql } from "drizzle-orm";
import type { z } from "zod";
import { matches } from "../database/paging.ts";
import type { Tx } from "../database/transaction.ts";
import { toJson } from "../json.ts";

/** Commits an event with the change that it reports. The delivery job sends it afterwards. */
export async function publishEvent<Type extends WebhookEventType>(
  tx: Tx,
  type: Type,
  subjectId: string,
  data: z.output<(typeof webhookEventData)[Type]>,
): Promise<{ id: string; deliveries: number }> {
  const id = tx.newId("msg");
  const body = toJson({ id, type, timestamp: tx.now, data });
  await tx.insert(webhookEvents).values({ id, type, subjectId, body, createdAt: tx.now });
  return { id, deliveries: await queueDeliveries(tx, { id, type }) };
}

/** Makes the event due now at every active endpoint that takes it, or at the one named. Returns how many that is. */
export async function queueDeliveries(tx: Tx, event: { id: string; type: WebhookEventType }, endpointId?: string) {
  const takers = tx
    .select({
      eventId: sql`${event.id}`.as("event_id"),
      endpointId: webhookEndpoints.id,
      state: sql`'pending'`.as("state"),
      failures: sql`0`.as("failures"),
      nextAttemptAt: sql`${tx.now}::timestamptz`.as("next_attempt_at"),
    })
    .from(webhookEndpoints)
    .where(
      and(
        isNull(webhookEndpoints.disabledAt),
        or(isNull(webhookEndpoints.eventTypes), arrayContains(webhookEndpoints.eventTypes, [event.type])),
        matches(webhookEndpoints.id, endpointId),
      ),
    );
  const queued = await tx
    .insert(webhookDeliveries)
    .select(takers)
    .onConflictDoUpdate({
      target: [webhookDeliveries.eventId, webhookDeliveries.endpointId],
      set: { state: "pending", failures: 0, nextAttemptAt: tx.now },
    })
    .returning({ endpointId: webhookDeliveries.endpointId });
  return queued.length;
}
