import * as api from "@moneyspine/contract/api";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import { withPriority } from "../../platform/priority.ts";
import { backfillEvents } from "./backfill.ts";
import { listEvents, showEvent } from "./event.ts";
import { ignoreEvent, replayEvent } from "./operate.ts";
import { processEvent, type Inbox } from "./process.ts";

export function inboxRoutes(inbox: Inbox): Route[] {
  return [
    route(api.processStripeEvent, ({ params }) => processEvent(inbox, params.id)),
    route(api.listStripeEvents, ({ query }) => listEvents(inbox, query)),
    route(api.getStripeEvent, ({ params }) => showEvent(inbox.db, params.id)),
    route(api.replayStripeEvent, ({ params, body, caller }) =>
      replayEvent(inbox, params.id, { actor: caller, ...body }),
    ),
    atomicRoute(api.ignoreStripeEvent, (tx, { params, body, caller }) =>
      ignoreEvent(tx, params.id, { actor: caller, ...body }),
    ),
    route(api.backfillStripeEvents, ({ body }) => withPriority("background", () => backfillEvents(inbox, body.since))),
  ];
}
