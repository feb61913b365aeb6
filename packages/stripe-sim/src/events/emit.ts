import { isDeepStrictEqual } from "node:util";
import Stripe from "stripe";
import { endpointsFor } from "../webhooks/endpoints.ts";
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
  if (world.silent) return;
  const { account } = world;
  const endpoints = endpointsFor(world, { account, type }).length;
  const awaitsEndpoint = !account && world.state.endpoints.every(({ connect }) => connect);
  const event: Stripe.EventBase = {
    id: newId(world, "evt"),
    object: "event",
    ...(account && { account }),
    api_version: Stripe.API_VERSION,
    created: world.now,
    data: structuredClone({ object, ...(previous && { previous_attributes: previous }) }),
    livemode: world.livemode,
    // The platform's own events wait for an endpoint.
    pending_webhooks: awaitsEndpoint ? 1 : endpoints,
    request: world.request ?? { id: null, idempotency_key: null },
    type,
  };
  insert(world, "event", event as Stripe.Event);
  if (event.pending_webhooks === 0) return;
  world.state.outbox[event.id] = { eventId: event.id, failures: 0, retryAt: 0, delayedUntil: 0, acknowledgedBy: [] };
}

/** Notes how an object is now. The result gives the old values of the fields that have changed since, if any have. */
export function snapshot<Item extends object>(object: Item): () => Partial<Item> | undefined {
  const before = structuredClone(object);
  return () => {
    const changed = (Object.keys(object) as (keyof Item)[]).filter(
      (key) => !isDeepStrictEqual(object[key], before[key]),
    );
    if (changed.length === 0) return undefined;
    return Object.fromEntries(changed.map((key) => [key, before[key] ?? null])) as Partial<Item>;
  };
}
