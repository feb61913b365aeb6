import { createHmac, randomBytes } from "node:crypto";
import { webhookSecret } from "./edge.ts";

/** A snapshot event that Stripe never made, about any object. */
export function madeUpEvent(type: string, object: object, envelope: object = {}) {
  const id = `evt_${randomBytes(12).toString("hex")}`;
  return { id, object: "event", type, livemode: false, data: { object }, ...envelope };
}

export function stripeSignature(body: string | Buffer, { secret = webhookSecret, ageSeconds = 0 } = {}): string {
  const timestamp = Math.floor(Date.now() / 1000) - ageSeconds;
  return `t=${timestamp},v1=${createHmac("sha256", secret).update(`${timestamp}.`).update(body).digest("hex")}`;
}

/** Posts a body to the Worker as Stripe would, correctly signed unless the headers say otherwise. */
export async function postWebhook(edge: { url: string }, event: object | string, headers: Record<string, string> = {}) {
  const body = typeof event === "string" || Buffer.isBuffer(event) ? event : JSON.stringify(event);
  const response = await fetch(`${edge.url}/webhooks/stripe`, {
    method: "POST",
    headers: { "content-type": "application/json", "stripe-signature": stripeSignature(body), ...headers },
    body,
  });
  return { status: response.status, body: await response.json() };
}
