import type { webhookAttempts } from "@moneyspine/db";
import { Webhook } from "standardwebhooks";
import { unixSeconds } from "../clock.ts";

export type Attempt = Pick<typeof webhookAttempts.$inferSelect, "outcome" | "status">;

export const sendTimeoutSeconds = 10;

/** Posts one event, signed as Standard Webhooks lays down. Only a 2xx counts, and the answer's body is never read. */
export async function sendEvent(url: string, secrets: string[], event: { id: string; body: string }): Promise<Attempt> {
  // The receiver holds this against its own wall clock, so it is not business time.
  const signedAt = new Date();
  const headers = {
    "content-type": "application/json",
    "user-agent": "Moneyspine",
    "webhook-id": event.id,
    "webhook-timestamp": String(unixSeconds(signedAt)),
    "webhook-signature": secrets.map((secret) => new Webhook(secret).sign(event.id, signedAt, event.body)).join(" "),
  };
  const signal = AbortSignal.timeout(sendTimeoutSeconds * 1000);
  try {
    const response = await fetch(url, { method: "POST", headers, body: event.body, redirect: "manual", signal });
    await response.body?.cancel();
    return { outcome: response.ok ? "delivered" : "rejected", status: response.status };
  } catch {
    return { outcome: signal.aborted ? "timeout" : "unreachable", status: null };
  }
}
