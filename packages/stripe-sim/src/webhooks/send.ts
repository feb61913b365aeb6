import { createHmac } from "node:crypto";
import type Stripe from "stripe";
import { collectionPath } from "../api/paging.ts";
import type { Endpoint } from "../world/state.ts";

/** One attempt to deliver one event to one endpoint. */
export interface Delivery {
  /** The snapshot event's id, also when the thin form was sent. */
  eventId: string;
  type: string;
  /** 0 if the receiver did not answer. */
  status: number;
  /** The receiver's response text, or why there was none. */
  body: string;
}

const timeoutMilliseconds = 30_000;

export const isAcknowledged = ({ status }: Delivery) => status >= 200 && status < 300;

export async function send(endpoint: Endpoint, event: Stripe.Event, closing: AbortSignal): Promise<Delivery> {
  // Indented as Stripe's are, so that a receiver which verifies re-serialized JSON fails here too.
  const payload = JSON.stringify(endpoint.payload === "thin" ? toThin(event) : event, null, 2);
  const about = { eventId: event.id, type: event.type };
  try {
    const response = await fetch(endpoint.url, {
      method: "POST",
      headers: {
        "Content-Type": "application/json; charset=utf-8",
        "Stripe-Signature": sign(payload, endpoint.secret),
        "User-Agent": "Stripe/1.0 (simulator)",
      },
      body: payload,
      // Stripe counts a redirect as a failure, and following one could leave loopback.
      redirect: "manual",
      signal: AbortSignal.any([closing, AbortSignal.timeout(timeoutMilliseconds)]),
    });
    return { ...about, status: response.status, body: await response.text() };
  } catch (error) {
    return { ...about, status: 0, body: String(error instanceof Error ? (error.cause ?? error) : error) };
  }
}

/** Uses the wall clock and not the simulator's, because receivers check the timestamp against real time. */
function sign(payload: string, secret: string): string {
  const timestamp = Math.floor(Date.now() / 1000);
  return `t=${timestamp},v1=${createHmac("sha256", secret).update(`${timestamp}.${payload}`).digest("hex")}`;
}

function toThin(
  event: Stripe.Event,
): Stripe.V2.Core.EventBase & { related_object: Stripe.V2.Core.Events.RelatedObject } {
  const { id = "", object: type } = event.data.object as { id?: string; object: string };
  return {
    // One change has two ids: the thin event's own, and that of its snapshot.
    id: event.id.replace("evt_", event.livemode ? "evt_live_" : "evt_test_"),
    object: "v2.core.event",
    context: event.account,
    created: new Date(event.created * 1000).toISOString(),
    livemode: event.livemode,
    related_object: { id, type, url: id ? `${collectionPath(type)}/${id}` : `/v1/${type}` },
    snapshot_event: event.id,
    type: `v1.${event.type}`,
  };
}
