import type Stripe from "stripe";
import { z } from "zod";
import { invalid, missing } from "../api/errors.ts";
import { listParams, pageOf } from "../api/paging.ts";
import { boolean, text } from "../api/params.ts";
import { noParams, route } from "../api/route.ts";
import { daySeconds, get, type World } from "../world/world.ts";
import { isOfTypes } from "./types.ts";

const isRetained = (world: World, event: Stripe.Event) => world.now - event.created <= 30 * daySeconds;

export function retainedEvent(world: World, id: string): Stripe.Event {
  const event = get(world, "event", id);
  if (!isRetained(world, event)) throw missing("event", id);
  return event;
}

export const eventRoutes = [
  route({
    method: "GET",
    path: "/v1/events/:id",
    params: noParams,
    returns: "event",
    run(world, _params, id) {
      const event = retainedEvent(world, id);
      if (event.account !== world.account) throw missing("event", id);
      return event;
    },
  }),
  route({
    method: "GET",
    path: "/v1/events",
    params: listParams.extend({ delivery_success: boolean, type: text(), types: z.array(text()).max(20) }).partial(),
    returns: { listOf: "event" },
    run(world, { delivery_success: delivered, type, types, ...paging }) {
      if (type && types) throw invalid("You may only specify one of type and types.", "type", "parameters_exclusive");
      return pageOf(world, "event", paging, {
        matches: (event) =>
          event.account === world.account &&
          isRetained(world, event) &&
          (type ? isOfTypes(event.type, [type]) : (types?.includes(event.type) ?? true)) &&
          (delivered === undefined || delivered === (event.pending_webhooks === 0)),
      });
    },
  }),
];
