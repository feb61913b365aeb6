import type { webhookEventData } from "@moneyspine/contract/api";
import { Webhook, WebhookVerificationError } from "standardwebhooks";
import type { z } from "zod";
import { parseExactly } from "./exact-json.ts";

type EventData = typeof webhookEventData;

/**
 * An event that Moneyspine sends to a service. `type` decides what `data` holds.
 *
 * @example
 * const ship = ({ data }: WebhookEvent<"order.paid">) => queueParcel(data.order.id);
 */
export type WebhookEvent<Type extends keyof EventData = keyof EventData> = {
  [Each in Type]: { id: string; type: Each; timestamp: string; data: z.input<EventData[Each]> };
}[Type];

/**
 * A request was not signed with the secret, or not within five minutes of now.
 *
 * @example
 * if (error instanceof InvalidWebhook) return new Response(null, { status: 401 });
 */
export class InvalidWebhook extends Error {
  override name = "InvalidWebhook";
}

/**
 * Returns the event in a request, or throws `InvalidWebhook`. `body` is as it arrived, not parsed.
 *
 * @example
 * const event = verifyWebhook(secret, await request.text(), request.headers);
 * if (event.type === "order.paid") await ship(event.data.order);
 */
export function verifyWebhook(
  secret: string,
  body: string | Uint8Array,
  headers: Headers | Record<string, string | string[] | undefined>,
): WebhookEvent {
  const verifier = verifierFor(secret);
  if (typeof body !== "string" && !ArrayBuffer.isView(body)) {
    throw new TypeError("body must be the request's own text or bytes. A parsed body cannot be verified.");
  }
  const entries = Symbol.iterator in headers ? [...(headers as Iterable<[string, string]>)] : Object.entries(headers);
  const written = Object.fromEntries(entries.map(([name, value]) => [name, String(value ?? "")]));
  try {
    verifier.verify(body, written, { jsonParse: false });
  } catch (error) {
    throw error instanceof WebhookVerificationError ? new InvalidWebhook(error.message) : error;
  }
  return parseExactly(typeof body === "string" ? body : new TextDecoder().decode(body)) as WebhookEvent;
}

function verifierFor(secret: string): Webhook {
  const message = "secret must be the whsec_ secret that the webhook endpoint was created with";
  // "null" and "undefined" would pass for base64, and anybody could sign with them.
  if (!/^\s*whsec_/.test(secret)) throw new TypeError(message);
  try {
    return new Webhook(secret);
  } catch (cause) {
    throw new TypeError(message, { cause });
  }
}
