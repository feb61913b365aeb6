import { eventOutcomes, eventSources } from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { boolean, check, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { bytes, closedSet, instant } from "./columns.ts";

export const stripeEvents = pgTable(
  "stripe_events",
  {
    stripeEventId: text("stripe_event_id").primaryKey(),
    type: text("type").notNull(),
    livemode: boolean("livemode").notNull(),
    account: text("account"),
    objectType: text("object_type"),
    objectId: text("object_id"),
    /** Bytes, because a signed body may hold what `text` and `jsonb` refuse. Null once purged. */
    body: bytes("body"),
    contentType: text("content_type"),
    userAgent: text("user_agent"),
    source: text("source", { enum: eventSources }).notNull(),
    receivedAt: instant("received_at").notNull(),
    deliveries: integer("deliveries").notNull().default(1),
    processedAt: instant("processed_at"),
    outcome: text("outcome", { enum: eventOutcomes }),
    attempts: integer("attempts").notNull().default(0),
    /** Null until the first failure. Till then a row falls due one step after it was received. */
    nextAttemptAt: instant("next_attempt_at"),
    lastError: text("last_error"),
    deadLetteredAt: instant("dead_lettered_at"),
    claimToken: text("claim_token"),
    claimExpiresAt: instant("claim_expires_at"),
    lapsedClaims: integer("lapsed_claims").notNull().default(0),
    stallNoticedAt: instant("stall_noticed_at"),
  },
  (t) => [
    closedSet("stripe_events", t.source, eventSources),
    closedSet("stripe_events", t.outcome, eventOutcomes),
    check("stripe_events_outcome_when_processed", sql`(${t.processedAt} IS NULL) = (${t.outcome} IS NULL)`),
    check("stripe_events_one_ending", sql`${t.processedAt} IS NULL OR ${t.deadLetteredAt} IS NULL`),
    check("stripe_events_claim_whole", sql`(${t.claimToken} IS NULL) = (${t.claimExpiresAt} IS NULL)`),
    index("stripe_events_with_body")
      .on(t.receivedAt)
      .where(sql`${t.body} IS NOT NULL`),
    index("stripe_events_by_time").on(t.receivedAt, t.stripeEventId),
    index("stripe_events_by_object").on(t.objectId),
    index("stripe_events_unprocessed")
      .on(t.receivedAt)
      .where(sql`${t.processedAt} IS NULL`),
  ],
);
