import { Refusal } from "@moneyspine/contract";
import type * as api from "@moneyspine/contract/api";
import { stripeEvents } from "@moneyspine/db";
import { and, eq, getTableColumns, isNotNull, isNull, sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { addSeconds, hourSeconds, minuteSeconds } from "../../platform/clock.ts";
import { listPage, type ListSource } from "../../platform/database/list.ts";
import { matches } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { takeLeases } from "../../platform/leases/lease.ts";

// Processing seldom needs the body, which can be a mebibyte.
const { body: bodyColumn, ...columns } = getTableColumns(stripeEvents);

export type InboxEvent = Omit<typeof stripeEvents.$inferSelect, "body">;

export const firstRetrySeconds = minuteSeconds;
/** The wait after each counted failure. The failure after the last of them dead-letters the event. */
export const retryStepsSeconds = [firstRetrySeconds, 10 * minuteSeconds, hourSeconds, 6 * hourSeconds];

export const isPending = and(isNull(stripeEvents.processedAt), isNull(stripeEvents.deadLetteredAt));

const thisEvent = (id: string | SQL) => eq(stripeEvents.stripeEventId, id);

function found<Row>([row]: Row[], id: string): Row {
  if (!row) throw new Refusal("not_found", `The inbox has no event ${id}.`);
  return row;
}

const byKey = prepared((db, { id }: Given<"id">) => db.select(columns).from(stripeEvents).where(thisEvent(id)));

export async function readEvent(db: Queries, id: string): Promise<InboxEvent> {
  return found(await byKey(db, { id }), id);
}

const bodyOf = prepared((db, { id }: Given<"id">) =>
  db.select({ body: bodyColumn }).from(stripeEvents).where(thisEvent(id)),
);

/** Null once it has been purged. */
export const readEventBody = async (db: Queries, id: string) => found(await bodyOf(db, { id }), id).body;

const lockRow = prepared((db, { id }: Given<"id">) =>
  db.select(columns).from(stripeEvents).where(thisEvent(id)).for("no key update"),
);

export async function lockEvent(tx: Tx, id: string): Promise<InboxEvent> {
  return found(await lockRow(tx, { id }), id);
}

/**
 * The claim on an event that is unfinished and that nobody has claimed, which is nearly every one. With a `subject` it
 * takes that lease under the same token, and writes nothing while somebody else has it or is taking it.
 */
export const claimIfFree = prepared(
  (db, { id, token, expiresAt, subject, now }: Given<"id" | "token" | "expiresAt" | "subject" | "now">) => {
    const claimed = db.$with("claimed", {}).as(sql`
      UPDATE stripe_events SET claim_token = ${token}, claim_expires_at = ${expiresAt}
      -- Not \`isPending\`, whose index looks cheaper than the key while the inbox is empty, and is ruinous after an outage.
      WHERE stripe_event_id = ${id} AND num_nonnulls(processed_at, dead_lettered_at, claim_token) = 0
        AND NOT EXISTS (SELECT FROM leases WHERE subject = ${subject} AND expires_at > ${now})
        AND pg_try_advisory_xact_lock(hashtextextended(${subject}, 1)) IS NOT FALSE
      RETURNING ${subject}::text AS subject`);
    const leased = takeLeases(db, sql`SELECT subject FROM claimed WHERE subject IS NOT NULL`, {
      token,
      expiresAt,
      now,
    });
    return db
      .with(claimed, leased)
      .select({ hasLease: sql<boolean>`EXISTS (SELECT FROM leased)` })
      .from(sql`claimed`);
  },
);

export const setProcessed = prepared((db, { id, outcome, now }: Given<"id" | "outcome" | "now">) =>
  db
    .update(stripeEvents)
    .set({
      claimToken: null,
      claimExpiresAt: null,
      processedAt: now,
      outcome,
      deadLetteredAt: null,
      nextAttemptAt: null,
    })
    .where(thisEvent(id)),
);

export async function updateEvent(tx: Tx, id: string, changes: Partial<InboxEvent>): Promise<InboxEvent> {
  return found(await tx.update(stripeEvents).set(changes).where(thisEvent(id)).returning(columns), id);
}

export function eventView(event: InboxEvent): z.output<typeof api.StripeEvent> {
  const status = event.processedAt ? "processed" : event.deadLetteredAt ? "dead_lettered" : "pending";
  return {
    id: event.stripeEventId,
    type: event.type,
    status,
    outcome: event.outcome,
    livemode: event.livemode,
    account: event.account,
    object_type: event.objectType,
    object_id: event.objectId,
    source: event.source,
    deliveries: event.deliveries,
    attempts: event.attempts,
    last_error: event.lastError,
    received_at: event.receivedAt,
    next_attempt_at:
      status === "pending" ? (event.nextAttemptAt ?? addSeconds(event.receivedAt, firstRetrySeconds)) : null,
    processed_at: event.processedAt,
    dead_lettered_at: event.deadLetteredAt,
  };
}

export async function showEvent(db: Queries, id: string) {
  const event = found(
    await db
      .select({ ...columns, body: bodyColumn })
      .from(stripeEvents)
      .where(thisEvent(id)),
    id,
  );
  return { ...eventView(event), body: event.body?.toString() ?? null };
}

export function listEvents(source: ListSource, query: z.output<typeof api.listStripeEvents.query>) {
  const byStatus = {
    pending: isPending,
    processed: isNotNull(stripeEvents.processedAt),
    dead_lettered: and(isNull(stripeEvents.processedAt), isNotNull(stripeEvents.deadLetteredAt)),
  };

  return listPage(source, query, {
    id: stripeEvents.stripeEventId,
    time: stripeEvents.receivedAt,
    sortBy: stripeEvents.receivedAt,
    filters: [
      query.status && byStatus[query.status],
      matches(stripeEvents.type, query.type),
      matches(stripeEvents.objectId, query.object_id),
    ],
    read: async (where) => (await source.db.select(columns).from(stripeEvents).where(where)).map(eventView),
  });
}
