import type { WebhookEventType } from "@moneyspine/contract";
import type { webhookEventData } from "@moneyspine/contract/api";
import { webhookDeliveries, webhookEndpoints, webhookEvents } from "@moneyspine/db";
import { and, eq, isNull, or, sql } from "drizzle-orm";
import type { z } from "zod";
import { prepared, type Given } from "../database/prepared.ts";
import { appendRow } from "../database/rows.ts";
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
  appendRow(tx, webhookEvents, { id, type, subjectId, body, createdAt: tx.now });
  return { id, deliveries: await queueDeliveries(tx, { id, type }) };
}

/** Makes the event due now at every active endpoint that takes it, or at the one named. Returns how many that is. */
export async function queueDeliveries(tx: Tx, event: { id: string; type: WebhookEventType }, endpointId?: string) {
  return (await queue(tx, { ...event, endpointId, now: tx.now })).length;
}

const queue = prepared((db, { id, type, endpointId, now }: Given<"id" | "type" | "endpointId" | "now">) => {
  const takers = db
    .select({
      eventId: sql`${id}`.as("event_id"),
      endpointId: webhookEndpoints.id,
      state: sql`'pending'`.as("state"),
      failures: sql`0`.as("failures"),
      nextAttemptAt: sql`${now}::timestamptz`.as("next_attempt_at"),
    })
    .from(webhookEndpoints)
    .where(
      and(
        isNull(webhookEndpoints.disabledAt),
        or(isNull(webhookEndpoints.eventTypes), sql`${type} = ANY(${webhookEndpoints.eventTypes})`),
        eq(webhookEndpoints.id, sql`coalesce(${endpointId}, ${webhookEndpoints.id})`),
      ),
    );
  return db
    .insert(webhookDeliveries)
    .select(takers)
    .onConflictDoUpdate({
      target: [webhookDeliveries.eventId, webhookDeliveries.endpointId],
      set: { state: "pending", failures: 0, nextAttemptAt: now },
    })
    .returning({ endpointId: webhookDeliveries.endpointId });
});
