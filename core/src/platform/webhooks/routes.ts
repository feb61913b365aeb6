import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { webhookEndpoints } from "@moneyspine/db";
import { desc } from "drizzle-orm";
import { audit } from "../audit/record.ts";
import { byId, olderThan, toPage } from "../database/paging.ts";
import { atomicRoute, route, type Route } from "../http/route.ts";
import { clearNotices } from "../notices/notice.ts";
import type { ConfiguredStore } from "../store.ts";
import { createEndpoint, disableEndpoint, endpointView, rotateSecret } from "./endpoints.ts";
import { listWebhookEvents, readWebhookEvent } from "./history.ts";
import { queueDeliveries } from "./publish.ts";

const withoutSecret = { forReplay: (endpoint: ReturnType<typeof endpointView>) => ({ ...endpoint, secret: null }) };

export function webhookRoutes(store: ConfiguredStore): Route[] {
  const { db } = store;
  return [
    atomicRoute(
      api.createWebhookEndpoint,
      (tx, { body, caller }) => createEndpoint(store, tx, { url: body.url, eventTypes: body.event_types }, caller),
      withoutSecret,
    ),
    atomicRoute(
      api.rotateWebhookSecret,
      (tx, { params, caller }) => rotateSecret(store, tx, params.id, caller),
      withoutSecret,
    ),
    atomicRoute(api.disableWebhookEndpoint, (tx, { params, caller }) => disableEndpoint(tx, params.id, caller)),
    route(api.listWebhookEndpoints, async ({ query }) => {
      const endpoints = await db
        .select()
        .from(webhookEndpoints)
        .where(olderThan(webhookEndpoints.id, query.cursor))
        .orderBy(desc(webhookEndpoints.id))
        .limit(query.limit + 1);
      return toPage(
        endpoints.map((endpoint) => endpointView(endpoint)),
        query.limit,
        byId,
      );
    }),
    route(api.listWebhookEvents, ({ query }) => listWebhookEvents(store, query)),
    route(api.getWebhookEvent, ({ params }) => readWebhookEvent(db, params.id)),
    atomicRoute(api.resendWebhookEvent, async (tx, { params, body, caller }) => {
      const event = await readWebhookEvent(tx, params.id);
      if ((await queueDeliveries(tx, event, body.endpoint_id)) === 0) throw new Refusal("no_endpoint");
      await audit(tx, { actor: caller, action: "webhook_event.resent", subjectId: event.id, reason: body.reason });
      const resent = await readWebhookEvent(tx, event.id);
      if (resent.deliveries.every(({ state }) => state !== "failed"))
        await clearNotices(tx, ["delivery_failed"], event.id);
      return resent;
    }),
  ];
}
