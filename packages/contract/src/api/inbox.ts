import { z } from "zod";
import { eventOutcomes, eventSources } from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { instant, page, prefixedId, reason, text } from "./fields.ts";
import { listQuery } from "./periods.ts";

export const eventStatuses = ["pending", "processed", "dead_lettered"] as const;

export const StripeEvent = z
  .object({
    id: z.string(),
    type: z.string(),
    status: z.enum(eventStatuses),
    outcome: z.enum(eventOutcomes).nullable(),
    livemode: z.boolean(),
    account: z.string().nullable(),
    object_type: z.string().nullable(),
    object_id: z.string().nullable(),
    source: z.enum(eventSources),
    deliveries: z.int(),
    attempts: z.int(),
    last_error: z.string().nullable(),
    received_at: instant,
    next_attempt_at: instant.nullable(),
    processed_at: instant.nullable(),
    dead_lettered_at: instant.nullable(),
  })
  .meta({ id: "StripeEvent" });

const params = z.object({ id: prefixedId("evt") });

export const listStripeEvents = {
  name: "listStripeEvents",
  method: "get",
  path: "/v1/stripe-events",
  summary: "List the inbox, newest first",
  access: "events:read",
  query: listQuery({
    status: z.enum(eventStatuses).optional(),
    type: text(255).optional(),
    object_id: text(255).optional(),
  }),
  response: page(StripeEvent),
} satisfies Endpoint;

export const getStripeEvent = {
  name: "getStripeEvent",
  method: "get",
  path: "/v1/stripe-events/{id}",
  summary: "Read an event, with the body as it arrived",
  access: "events:read",
  params,
  response: z.object({ ...StripeEvent.shape, body: z.string().nullable() }),
} satisfies Endpoint;

export const replayStripeEvent = {
  name: "replayStripeEvent",
  method: "post",
  path: "/v1/stripe-events/{id}/replay",
  summary: "Run an event again with fresh attempts. The answer's `status` says how it went.",
  access: "events:write",
  params,
  body: z.strictObject({ reason: reason.optional() }),
  response: StripeEvent,
} satisfies Endpoint;

export const ignoreStripeEvent = {
  name: "ignoreStripeEvent",
  method: "post",
  path: "/v1/stripe-events/{id}/ignore",
  summary: "Mark an event processed without applying it",
  access: "events:write",
  params,
  body: z.strictObject({ reason }),
  response: StripeEvent,
} satisfies Endpoint;

export const backfillStripeEvents = {
  name: "backfillStripeEvents",
  method: "post",
  path: "/v1/stripe-events/backfill",
  summary: "Pull from Stripe the events that the inbox lacks, by default of the last 30 days",
  access: "events:write",
  body: z.strictObject({ since: instant.optional() }),
  response: z.object({ listed: z.int(), added: z.int(), processed: z.int() }),
} satisfies Endpoint;

export const processStripeEvent = {
  name: "processStripeEvent",
  method: "post",
  path: "/v1/stripe-events/{id}/process",
  summary: "Apply a recorded event. The Worker calls this.",
  access: "edge",
  params,
  response: z.object({ duplicate: z.boolean(), outcome: z.enum([...eventOutcomes, "dead_lettered"]) }),
} satisfies Endpoint;
