import { test, violating } from "@harness/database.ts";
import { expect } from "vitest";

const record = `INSERT INTO stripe_events (stripe_event_id, type, livemode, body, source, received_at)
  VALUES ('evt_1', 'charge.succeeded', false, 'sent', 'webhook', now());`;

test("an event that is merely stored is not processed", async ({ database: { sql } }) => {
  expect(await sql(`${record} SELECT processed_at FROM stripe_events`)).toEqual([{ processed_at: null }]);
});

test.for([
  ["stored twice", record, "stripe_events_pkey"],
  ["given another id", "UPDATE stripe_events SET stripe_event_id = 'evt_2'", "stripe_events_facts_fixed"],
  ["given another body", "UPDATE stripe_events SET body = 'other'", "stripe_events_facts_fixed"],
  ["purged before it is processed", "UPDATE stripe_events SET body = NULL", "stripe_events_body_kept_until_processed"],
  ["deleted", "DELETE FROM stripe_events", "stripe_events_kept"],
  ["truncated", "TRUNCATE stripe_events", "stripe_events_kept"],
] as const)("an event cannot be %s", async ([, statement, constraint], { database: { sql } }) => {
  await sql(record);
  await expect(sql(statement)).rejects.toMatchObject(violating(constraint));
});

test("a processed event's body can be purged, and never written again", async ({ database: { sql } }) => {
  await sql(`${record} UPDATE stripe_events SET processed_at = now(), outcome = 'foreign', body = NULL`);
  await expect(sql("UPDATE stripe_events SET body = 'sent'")).rejects.toMatchObject(
    violating("stripe_events_facts_fixed"),
  );
});
