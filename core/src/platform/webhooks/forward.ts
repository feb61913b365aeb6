import { stripeEvents, webhookEvents } from "@moneyspine/db";
import { and, eq } from "drizzle-orm";
import { idsWhere } from "../database/paging.ts";
import { one, type Queries } from "../database/pool.ts";
import type { Tx } from "../database/transaction.ts";
import { toJson } from "../json.ts";
import { publishEvent } from "./publish.ts";

/** Passes a Stripe event on to the shop's services, once however often it is replayed. */
export async function forwardEvent(tx: Tx, stripeEventId: string): Promise<void> {
  const earlier = await idsWhere(
    tx,
    webhookEvents.id,
    and(eq(webhookEvents.subjectId, stripeEventId), eq(webhookEvents.type, "stripe.forwarded")),
  );
  if (earlier.length === 0)
    await publishEvent(tx, "stripe.forwarded", stripeEventId, { stripe_event_id: stripeEventId });
}

/** Stripe's body can hold personal data. So it stays in the inbox, which is purged, and joins our event only on its way out. */
export async function withForwardedBody(
  db: Queries,
  event: typeof webhookEvents.$inferSelect,
): Promise<{ id: string; body: string }> {
  if (event.type !== "stripe.forwarded") return event;
  const { body } = one(
    await db
      .select({ body: stripeEvents.body })
      .from(stripeEvents)
      .where(eq(stripeEvents.stripeEventId, event.subjectId)),
  );
  const data = { stripe_event_id: event.subjectId, event: body ? (JSON.parse(body.toString()) as unknown) : undefined };
  return { id: event.id, body: toJson({ id: event.id, type: event.type, timestamp: event.createdAt, data }) };
}
