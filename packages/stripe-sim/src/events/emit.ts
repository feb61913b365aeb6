import Stripe from "stripe";
import { newId } from "../world/random.ts";
import { insert, type World } from "../world/world.ts";

type ObjectOf<Type> = Extract<Stripe.Event, { type: Type }>["data"]["object"];

/** Records an event with a snapshot of the object as it is now, and queues it for delivery. */
export function emit<Type extends Stripe.Event["type"]>(
  world: World,
  type: Type,
  object: ObjectOf<Type>,
  previous?: Partial<ObjectOf<Type>>,
): void {
  const event: Stripe.EventBase = {
    id: newId(world, "evt"),
    object: "event",
    api_version: Stripe.API_VERSION,
    created: world.now,
    data: structuredClone({ object, ...(previous && { previous_attributes: previous }) }),
    livemode: world.livemode,
    pending_webhooks: Math.max(1, world.state.endpoints.length),
    request: world.request ?? { id: null, idempotency_key: null },
    type,
  };
  insert(world, "event", event as Stripe.Event);
  world.state.outbox[event.id] = { eventId: event.id, failures: 0, retryAt: 0, delayedUntil: 0, acknowledgedBy: [] };
}
