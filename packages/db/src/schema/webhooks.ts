import { attemptOutcomes, deliveryStates, webhookEventTypes } from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { bigint, check, foreignKey, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { closedSet, instant, quotedList } from "./columns.ts";

export const webhookEndpoints = pgTable(
  "webhook_endpoints",
  {
    id: text("id").primaryKey(),
    url: text("url").notNull(),
    eventTypes: text("event_types", { enum: webhookEventTypes }).array(),
    sealedSecret: text("sealed_secret").notNull(),
    previousSealedSecret: text("previous_sealed_secret"),
    previousSecretExpiresAt: instant("previous_secret_expires_at"),
    createdAt: instant("created_at").notNull(),
    disabledAt: instant("disabled_at"),
  },
  (t) => [
    check("webhook_endpoints_event_types_known", sql`${t.eventTypes} <@ ARRAY[${quotedList(webhookEventTypes)}]`),
  ],
);

export const webhookEvents = pgTable(
  "webhook_events",
  {
    id: text("id").primaryKey(),
    type: text("type", { enum: webhookEventTypes }).notNull(),
    /** The order that the event is about, or else the notice. */
    subjectId: text("subject_id").notNull(),
    /** The exact text that every attempt signs and sends. */
    body: text("body").notNull(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [closedSet("webhook_events", t.type, webhookEventTypes), index("webhook_events_by_subject").on(t.subjectId)],
);

export const webhookDeliveries = pgTable(
  "webhook_deliveries",
  {
    eventId: text("event_id")
      .notNull()
      .references(() => webhookEvents.id),
    endpointId: text("endpoint_id")
      .notNull()
      .references(() => webhookEndpoints.id),
    state: text("state", { enum: deliveryStates }).notNull(),
    /** Failed attempts since the event was last sent or resent. */
    failures: integer("failures").notNull().default(0),
    nextAttemptAt: instant("next_attempt_at"),
  },
  (t) => [
    primaryKey({ name: "webhook_deliveries_pkey", columns: [t.eventId, t.endpointId] }),
    closedSet("webhook_deliveries", t.state, deliveryStates),
    check("webhook_deliveries_due_when_pending", sql`(${t.state} = 'pending') = (${t.nextAttemptAt} IS NOT NULL)`),
    index("webhook_deliveries_failed")
      .on(t.eventId)
      .where(sql`${t.state} = 'failed'`),
    index("webhook_deliveries_due")
      .on(t.endpointId, t.nextAttemptAt)
      .where(sql`${t.state} = 'pending'`),
  ],
);

export const webhookAttempts = pgTable(
  "webhook_attempts",
  {
    id: bigint("id", { mode: "bigint" }).primaryKey().generatedAlwaysAsIdentity(),
    eventId: text("event_id").notNull(),
    endpointId: text("endpoint_id").notNull(),
    outcome: text("outcome", { enum: attemptOutcomes }).notNull(),
    status: integer("status"),
    attemptedAt: instant("attempted_at").notNull(),
  },
  (t) => [
    foreignKey({
      name: "webhook_attempts_delivery_fk",
      columns: [t.eventId, t.endpointId],
      foreignColumns: [webhookDeliveries.eventId, webhookDeliveries.endpointId],
    }),
    closedSet("webhook_attempts", t.outcome, attemptOutcomes),
    index("webhook_attempts_by_event").on(t.eventId),
  ],
);
