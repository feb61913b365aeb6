import type Stripe from "stripe";
import { z } from "zod";
import { missing } from "../api/errors.ts";
import { page, pageParams } from "../api/paging.ts";
import { boolean, text } from "../api/params.ts";
import { route } from "../api/route.ts";
import { newId } from "../world/random.ts";
import type { StoredEndpoint } from "../world/state.ts";
import type { World } from "../world/world.ts";
import { addEndpoint, endpointOptions } from "./endpoints.ts";

const path = "/v1/webhook_endpoints";
const enabledEvents = z.array(text()).min(1);

function toObject({ livemode, state }: World, endpoint: StoredEndpoint): Stripe.WebhookEndpoint {
  return {
    id: endpoint.id,
    object: "webhook_endpoint",
    api_version: endpoint.apiVersion ?? null,
    // Stripe does not return `connect`. This is the only sign of it.
    application: endpoint.connect ? state.accountId.replace("acct_", "ca_") : null,
    created: endpoint.created,
    description: null,
    enabled_events: endpoint.enabledEvents ?? ["*"],
    livemode,
    metadata: {},
    status: endpoint.disabled ? "disabled" : "enabled",
    url: endpoint.url,
  };
}

export const webhookEndpointRoutes = [
  route({
    method: "POST",
    path,
    params: z.strictObject({
      url: endpointOptions.shape.url,
      enabled_events: enabledEvents,
      connect: boolean.optional(),
    }),
    returns: null,
    run(world, { enabled_events: types, ...target }) {
      const secret = newId(world, "whsec");
      return { ...toObject(world, addEndpoint(world, { ...target, secret, enabledEvents: types })), secret };
    },
  }),
  route({
    method: "GET",
    path,
    params: pageParams,
    returns: null,
    run(world, paging) {
      // A destination for thin events is an object of the v2 API.
      const listed = world.state.endpoints.filter(({ payload }) => payload !== "thin");
      return page(path, listed.map((endpoint) => toObject(world, endpoint)).toReversed(), paging);
    },
  }),
  route({
    method: "POST",
    path: `${path}/:id`,
    params: z.strictObject({ enabled_events: enabledEvents, disabled: boolean }).partial(),
    returns: null,
    run(world, changes, id) {
      const endpoint = world.state.endpoints.find((candidate) => candidate.id === id);
      if (!endpoint) throw missing("webhook_endpoint", id);
      endpoint.enabledEvents = changes.enabled_events ?? endpoint.enabledEvents;
      endpoint.disabled = changes.disabled ?? endpoint.disabled;
      return toObject(world, endpoint);
    },
  }),
];
