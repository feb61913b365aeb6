import { readStripeEnvelope } from "@moneyspine/contract";
import { z } from "zod";
import type { Transact } from "../platform/database/transaction.ts";
import { pages, pageSize } from "./call.ts";
import { send, type StripeClient } from "./client.ts";
import { createdSince } from "./fields.ts";
import { claimedRow } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";

/** The event that set some work going. */
export interface EventContext {
  /** Null when reconciliation stands in for an event that never came. */
  eventId: string | null;
  /** Opens the one transaction in which the event's effects commit, together with its `processed_at`. */
  commit: Transact;
}

const stripeIdOrNull = z
  .string()
  .regex(/^\w{1,255}$/)
  .nullable()
  .catch(null);

const eventWithLeads = z.object({
  data: z.object({
    object: z.object({
      metadata: z.record(z.string(), z.string()).nullable().catch(null),
      source_transaction: stripeIdOrNull,
      originating_transaction: stripeIdOrNull,
    }),
  }),
});

/** Where a snapshot event's object says that it belongs. That tells what to read at Stripe, and proves nothing. */
export function leadsIn(runtime: Runtime, body: Buffer | null) {
  const object = body && eventWithLeads.safeParse(JSON.parse(new TextDecoder().decode(body))).data?.data.object;
  return {
    attemptId: stripeIdOrNull.parse(object && claimedRow(runtime, object, "attempt")),
    chargeId: object?.source_transaction ?? object?.originating_transaction ?? null,
  };
}

export type ListedEvent = NonNullable<ReturnType<typeof readStripeEnvelope>> & { body: Buffer };

const maxTypesPerList = 20;

/** The platform's events of these types, in pages, each with the body that a webhook would have had. */
export async function* eventPages(
  runtime: Runtime,
  allTypes: readonly string[],
  since: Date | undefined,
): AsyncGenerator<ListedEvent[]> {
  const created = since && createdSince(since);
  for (let start = 0; start < allTypes.length; start += maxTypesPerList) {
    const types = allTypes.slice(start, start + maxTypesPerList);
    for await (const page of pages(runtime, (sdk, paging) => sdk.v1.events.list({ types, created, ...paging }))) {
      yield page.map((event) => {
        const envelope = readStripeEnvelope(event);
        if (!envelope) throw new Error(`Stripe listed ${event.id}, which has no known shape`);
        return { ...envelope, body: Buffer.from(JSON.stringify(event)) };
      });
    }
  }
}

/** An account has at most 16 in each mode. The core itself never reads them, so a 403 raises no notice. */
export async function listWebhookEndpoints(stripe: StripeClient) {
  const { data } = await send(stripe, (sdk) => sdk.v1.webhookEndpoints.list({ limit: pageSize }));
  return data.toReversed().map((endpoint) => ({
    id: endpoint.id,
    url: endpoint.url,
    // Only an endpoint for connected accounts names an application.
    isForConnect: endpoint.application !== null,
    isEnabled: endpoint.status === "enabled",
    eventTypes: endpoint.enabled_events,
  }));
}
