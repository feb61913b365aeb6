import { Refusal } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { orders, webhookAttempts, webhookDeliveries, webhookEvents } from "@moneyspine/db";
import { and, desc, eq, exists, inArray, ne, notExists, type SQL } from "drizzle-orm";
import { z } from "zod";
import { listPage, type ListSource } from "../database/list.ts";
import { byId, matches } from "../database/paging.ts";
import type { Queries } from "../database/pool.ts";

const storedBody = z.object({ data: z.record(z.string(), z.unknown()) });

async function readEvents(db: Queries, where: SQL | undefined, limit: number) {
  const events = await db.select().from(webhookEvents).where(where).orderBy(desc(webhookEvents.id)).limit(limit);
  const ids = events.map(byId);
  const deliveries = await db
    .select()
    .from(webhookDeliveries)
    .where(inArray(webhookDeliveries.eventId, ids))
    .orderBy(webhookDeliveries.endpointId);
  const attempts = await db
    .select()
    .from(webhookAttempts)
    .where(inArray(webhookAttempts.eventId, ids))
    .orderBy(webhookAttempts.id);

  return events.map((event) => ({
    id: event.id,
    type: event.type,
    timestamp: event.createdAt,
    data: storedBody.parse(JSON.parse(event.body)).data,
    deliveries: deliveries
      .filter(({ eventId }) => eventId === event.id)
      .map((delivery) => ({
        endpoint_id: delivery.endpointId,
        state: delivery.state,
        next_attempt_at: delivery.nextAttemptAt,
        attempts: attempts
          .filter(({ eventId, endpointId }) => eventId === event.id && endpointId === delivery.endpointId)
          .map(({ outcome, status, attemptedAt }) => ({ outcome, status, at: attemptedAt })),
      })),
  }));
}

export async function readWebhookEvent(db: Queries, id: string) {
  const [event] = await readEvents(db, eq(webhookEvents.id, id), 1);
  if (!event) throw new Refusal("not_found", `There is no webhook event ${id}.`);
  return event;
}

export async function listWebhookEvents(source: ListSource, query: z.output<typeof api.listWebhookEvents.query>) {
  const { db } = source;
  const deliveries = (condition: SQL) =>
    db
      .select()
      .from(webhookDeliveries)
      .where(and(eq(webhookDeliveries.eventId, webhookEvents.id), condition));
  const byDelivery = {
    unsent: notExists(deliveries(ne(webhookDeliveries.state, "cancelled"))),
    pending: exists(deliveries(eq(webhookDeliveries.state, "pending"))),
    failed: exists(deliveries(eq(webhookDeliveries.state, "failed"))),
  };
  const referenced = db.select({ id: orders.id }).from(orders).where(matches(orders.reference, query.reference));

  const filters = [
    matches(webhookEvents.type, query.type),
    matches(webhookEvents.subjectId, query.order_id),
    query.reference === undefined ? undefined : inArray(webhookEvents.subjectId, referenced),
    query.delivery && byDelivery[query.delivery],
  ];
  const read = (where: SQL, limit: number) => readEvents(db, where, limit);
  return listPage(source, query, { id: webhookEvents.id, time: webhookEvents.createdAt, filters, read });
}
