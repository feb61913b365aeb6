import type Stripe from "stripe";
import { isOfTypes } from "../events/types.ts";
import { removeRow } from "../world/catalog.ts";
import type { Outgoing } from "../world/state.ts";
import { find, get, hourSeconds, minuteSeconds, type World } from "../world/world.ts";
import { endpointsFor } from "./endpoints.ts";

type Types = readonly string[] | undefined;

const sandboxWaits = [minuteSeconds, hourSeconds, 2 * hourSeconds];
/** Twelve doublings come to just under three days. */
const liveWaits = Array.from({ length: 12 }, (_, retry) => minuteSeconds * 2 ** retry);

export function outgoing(world: World, types?: Types): Outgoing[] {
  return Object.values(world.state.outbox).filter(({ eventId }) => isOfTypes(get(world, "event", eventId).type, types));
}

export function pendingEvents(world: World): Stripe.Event[] {
  return outgoing(world)
    .map(({ eventId }) => get(world, "event", eventId))
    .filter((event) => !event.account || endpointsFor(world, event).length > 0);
}

export function drop(world: World, types: Types): void {
  for (const { eventId } of outgoing(world, types)) delete world.state.outbox[eventId];
}

export function forget(world: World, types: Types): void {
  for (const { eventId } of outgoing(world, types)) {
    delete world.state.outbox[eventId];
    removeRow(world.state.objects.event, eventId);
  }
}

export function delay(world: World, seconds: number, types: Types): void {
  for (const entry of outgoing(world, types)) entry.delayedUntil = world.now + seconds;
}

/** Notes which endpoints acknowledged an event, and when to try the others again. */
export function recordAttempt(world: World, eventId: string, acknowledgedBy: string[]): void {
  const { outbox } = world.state;
  const event = find(world, "event", eventId);
  const entry = outbox[eventId];
  const endpoints = event ? endpointsFor(world, event) : [];
  if (!event || event.pending_webhooks === 0 || endpoints.length === 0) return;
  const acknowledged = [...(entry?.acknowledgedBy ?? []), ...acknowledgedBy];
  event.pending_webhooks = endpoints.filter(({ url }) => !acknowledged.includes(url)).length;
  if (event.pending_webhooks === 0) delete outbox[eventId];
  if (event.pending_webhooks === 0 || !entry) return;

  entry.acknowledgedBy = acknowledged;
  // An attempt ahead of the schedule is an extra one, and uses up no retry.
  if (world.now < entry.retryAt) return;
  const wait = (world.livemode ? liveWaits : sandboxWaits)[entry.failures++];
  if (wait === undefined) delete outbox[eventId];
  else entry.retryAt = world.now + wait;
}
