import { isDeepStrictEqual } from "node:util";
import type Stripe from "stripe";
import type { World } from "../world/world.ts";
import { beforeBasil } from "./before-basil.ts";

const basil = "2025-03-31";

/** An event as an endpoint with its own API version gets it. Only the one change of shapes is modelled. */
export function inVersion(world: World, event: Stripe.Event, apiVersion: string | undefined): Stripe.Event {
  if (apiVersion === undefined) return event;
  if (apiVersion >= basil) return { ...event, api_version: apiVersion };
  const { object: current, previous_attributes: previous } = event.data;
  const then = { ...world, now: event.created };
  const object = beforeBasil(then, current);
  const changed = Object.entries(beforeBasil(then, { ...current, ...previous })).filter(
    ([field, value]) => !isDeepStrictEqual(value, Reflect.get(object, field)),
  );
  const data = { object, ...(previous && { previous_attributes: Object.fromEntries(changed) }) };
  return { ...event, api_version: apiVersion, data } as Stripe.Event;
}
