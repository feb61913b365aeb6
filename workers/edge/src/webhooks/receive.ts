import { readStripeEnvelope, Refusal, type StripeEnvelope } from "@moneyspine/contract";
import type { Context } from "hono";
import { callProcessEvent } from "../core.ts";
import { failureCode, log } from "../log.ts";
import { SettingsError, webhookSecrets, type EdgeEnv } from "../settings.ts";
import { recordDelivery } from "./inbox.ts";
import { isSignedByStripe } from "./signature.ts";

/** Verifies, records, and only then asks the core to act. Any answer but 200 makes Stripe send the event again. */
export async function receiveWebhook(c: Context<EdgeEnv>): Promise<Response> {
  const body = new Uint8Array(await c.req.arrayBuffer());
  if (!(await isSignedByStripe(c.req.header("stripe-signature") ?? "", body, webhookSecrets(c.env), new Date()))) {
    throw new Refusal("invalid_signature");
  }
  const envelope = parseEnvelope(body);
  if (!envelope) throw new Refusal("invalid_event");

  const failAs = (code: "event_not_recorded" | "event_not_applied") => (error: unknown) => {
    if (error instanceof SettingsError) throw error;
    log(c, "error", code, { stripe_event_id: envelope.id, cause: failureCode(error) });
    throw new Refusal(code);
  };

  const delivery = {
    ...envelope,
    body,
    contentType: c.req.header("content-type"),
    userAgent: c.req.header("user-agent"),
  };
  const { finished } = await recordDelivery(c.env.host, delivery).catch(failAs("event_not_recorded"));
  if (finished) return c.json({ duplicate: true });

  return c.json(await askCoreToProcess(c, envelope.id).catch(failAs("event_not_applied")));
}

function parseEnvelope(body: Uint8Array): StripeEnvelope | null {
  try {
    return readStripeEnvelope(JSON.parse(new TextDecoder().decode(body)));
  } catch {
    return null;
  }
}

async function askCoreToProcess(
  c: Context<EdgeEnv>,
  eventId: string,
): Promise<{ duplicate: boolean; outcome?: string }> {
  const response = await callProcessEvent(c, eventId);
  const answer: unknown = response.status === 200 ? await response.json() : await response.body?.cancel();

  // A 200 alone is not enough. A proxy's sign-in page would give one too, and Stripe would stop retrying.
  if (typeof answer !== "object" || answer === null || !("duplicate" in answer) || !("outcome" in answer)) {
    throw Object.assign(new Error("The core did not apply the event"), { code: `core_answered_${response.status}` });
  }
  return answer.duplicate === true ? { duplicate: true } : { duplicate: false, outcome: String(answer.outcome) };
}
