import { z } from "zod";
import { parseParams } from "../api/params.ts";
import { retainedEvent } from "../events/routes.ts";
import { shuffled } from "../world/random.ts";
import type { Outgoing } from "../world/state.ts";
import { find, get, type Act, type World } from "../world/world.ts";
import { endpointsFor } from "./endpoints.ts";
import { outgoing, recordAttempt } from "./outbox.ts";
import { isAcknowledged, send, type Delivery } from "./send.ts";
import { inVersion } from "./versions.ts";

/** How to send the pending events. */
export interface DeliverOptions {
  /** Defaults to `natural`, the order in which they happened. */
  order?: "natural" | "reverse" | "shuffle";
  /** How many times each is sent. Defaults to 1. */
  copies?: number;
  /** Sends them all at once instead of waiting for each answer. */
  concurrent?: boolean;
  /** Sends only these types, in which `*` stands for any text. */
  types?: readonly string[];
}

export const deliverOptions = z
  .strictObject({
    order: z.enum(["natural", "reverse", "shuffle"]),
    copies: z.int().min(1).max(1000),
    concurrent: z.boolean(),
    types: z.array(z.string()),
  })
  .partial();

export type Courier = ReturnType<typeof createCourier>;

/** Carries events from the outbox to the endpoints that are set at the time of sending. */
export function createCourier(act: Act, autoDeliver: boolean) {
  const closing = new AbortController();
  const underWay = new Set<string>();
  const automaticRounds = new Set<Promise<unknown>>();

  function sendable(world: World, types?: readonly string[]): Outgoing[] {
    if (world.state.endpoints.length === 0 || closing.signal.aborted) return [];
    return outgoing(world, types).filter(
      (entry) =>
        !underWay.has(entry.eventId) &&
        entry.delayedUntil <= world.now &&
        endpointsFor(world, get(world, "event", entry.eventId)).length > 0,
    );
  }

  async function sendEvent(eventId: string, skipped: string[]): Promise<Delivery[]> {
    const event = act((world) => find(world, "event", eventId));
    if (!event) return [];
    const endpoints = act((world) => endpointsFor(world, event)).filter(({ url }) => !skipped.includes(url));
    const deliveries: Delivery[] = [];
    const acknowledgedBy: string[] = [];
    for (const endpoint of endpoints) {
      const shaped = act((world) => inVersion(world, event, endpoint.apiVersion));
      const delivery = await send(endpoint, shaped, closing.signal);
      deliveries.push(delivery);
      if (isAcknowledged(delivery)) acknowledgedBy.push(endpoint.url);
    }
    // An attempt that our own shutdown cut short is not the receiver's failure.
    if (!closing.signal.aborted) act((world) => recordAttempt(world, eventId, acknowledgedBy));
    return deliveries;
  }

  async function sendRound(entries: Outgoing[], concurrent = false): Promise<Delivery[]> {
    const sends = entries.map(({ eventId, acknowledgedBy }) => {
      underWay.add(eventId);
      return () => sendEvent(eventId, acknowledgedBy);
    });
    try {
      if (concurrent) return (await Promise.all(sends.map((start) => start()))).flat();
      const deliveries: Delivery[] = [];
      for (const start of sends) deliveries.push(...(await start()));
      return deliveries;
    } finally {
      for (const { eventId } of entries) underWay.delete(eventId);
    }
  }

  /** Rounds overlap, so that a receiver which is stuck on one event does not hold up later ones. */
  function startDue(world: World): void {
    const due = autoDeliver ? sendable(world).filter(({ retryAt }) => retryAt <= world.now) : [];
    if (due.length === 0) return;
    const round = sendRound(due).finally(() => automaticRounds.delete(round));
    automaticRounds.add(round);
  }

  return {
    startDue,

    /** Waits for the automatic deliveries that are due or under way. */
    async flush(): Promise<void> {
      act(startDue);
      await Promise.all(automaticRounds);
    },

    async deliver(options: DeliverOptions = {}): Promise<Delivery[]> {
      const { order, copies = 1, concurrent, types } = parseParams(deliverOptions, options);
      const entries = act((world) => {
        const natural = sendable(world, types).flatMap((entry) => Array.from({ length: copies }, () => entry));
        if (order === "shuffle") return shuffled(world, natural);
        return order === "reverse" ? natural.toReversed() : natural;
      });
      const [deliveries] = await Promise.all([sendRound(entries, concurrent), ...automaticRounds]);
      return deliveries;
    },

    async resend(eventId: string): Promise<Delivery[]> {
      const snapshotId = eventId.replace(/^evt_(test|live)_/, "evt_");
      return sendEvent(act((world) => retainedEvent(world, snapshotId)).id, []);
    },

    close: (): void => closing.abort(),
  };
}
