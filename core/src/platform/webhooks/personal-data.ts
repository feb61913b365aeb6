import { notices, webhookDeliveries, webhookEvents } from "@moneyspine/db";
import { and, eq, inArray, isNull, or, sql } from "drizzle-orm";
import { idsWhere, isAnyOf } from "../database/paging.ts";
import type { Queries } from "../database/pool.ts";
import type { Tx } from "../database/transaction.ts";

/** The events about these subjects that are still on their way, or that an operator may yet send again. */
export function undeliveredWebhooks(db: Queries, subjectIds: string[]): Promise<string[]> {
  const about = db
    .select({ id: webhookEvents.id })
    .from(webhookEvents)
    .where(isAnyOf(webhookEvents.subjectId, subjectIds));
  const awaitingResend = db
    .select({ id: notices.subjectId })
    .from(notices)
    .where(and(eq(notices.kind, "delivery_failed"), isNull(notices.resolvedAt)));
  const { eventId, state } = webhookDeliveries;
  return idsWhere(
    db,
    eventId,
    and(inArray(eventId, about), or(eq(state, "pending"), inArray(eventId, awaitingResend))),
  );
}

export async function eraseFromWebhooks(tx: Tx, subjectIds: string[]): Promise<void> {
  await tx
    .update(webhookEvents)
    .set({ body: sql`erased_event_body(${webhookEvents.body})` })
    .where(isAnyOf(webhookEvents.subjectId, subjectIds));
}
