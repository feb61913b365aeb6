import { Refusal, type WebhookEventType } from "@moneyspine/contract";
import { webhookDeliveries, webhookEndpoints } from "@moneyspine/db";
import { and, eq, isNull } from "drizzle-orm";
import { audit } from "../audit/record.ts";
import { addSeconds, daySeconds } from "../clock.ts";
import { seal, unseal } from "../config/sealing.ts";
import type { Settings } from "../config/settings.ts";
import type { Queries } from "../database/pool.ts";
import { insertRow } from "../database/rows.ts";
import { lockName, type Tx } from "../database/transaction.ts";
import { raiseNotice } from "../notices/notice.ts";
import type { ConfiguredStore } from "../store.ts";

export type WebhookEndpoint = typeof webhookEndpoints.$inferSelect;

const maxActiveEndpoints = 20;

export function endpointView(endpoint: WebhookEndpoint, secret: string | null = null) {
  const { id, url, eventTypes, disabledAt, createdAt } = endpoint;
  return { id, url, event_types: eventTypes, secret, disabled_at: disabledAt, created_at: createdAt };
}

export function activeEndpoints(db: Queries): Promise<WebhookEndpoint[]> {
  return db.select().from(webhookEndpoints).where(isNull(webhookEndpoints.disabledAt));
}

/** The secrets to sign with: the current one, and the one before it while its day of overlap lasts. */
export function signingSecrets(settings: Settings, endpoint: WebhookEndpoint, now: Date): Promise<string[]> {
  const { sealedSecret, previousSealedSecret: previous, previousSecretExpiresAt: expiresAt } = endpoint;
  const sealed = previous && expiresAt && expiresAt > now ? [sealedSecret, previous] : [sealedSecret];
  return Promise.all(sealed.map((secret) => unseal(settings, secret)));
}

async function newSecret({ settings, random }: ConfiguredStore) {
  const secret = `whsec_${random(32).toString("base64")}`;
  return { secret, sealedSecret: await seal(settings, secret) };
}

export async function createEndpoint(
  store: ConfiguredStore,
  tx: Tx,
  target: { url: string; eventTypes: WebhookEventType[] | undefined },
  actor: string,
) {
  lockName(tx, "webhook_endpoints");
  if ((await activeEndpoints(tx)).length >= maxActiveEndpoints) {
    throw new Refusal("too_many_endpoints", `At most ${maxActiveEndpoints} endpoints can be active.`);
  }
  const { secret, sealedSecret } = await newSecret(store);
  const row = { id: tx.newId("whe"), ...target, sealedSecret, createdAt: tx.now };
  await audit(tx, { actor, action: "webhook_endpoint.created", subjectId: row.id });
  return endpointView(await insertRow(tx, webhookEndpoints, row), secret);
}

export async function rotateSecret(store: ConfiguredStore, tx: Tx, id: string, actor: string) {
  const endpoint = await lockEndpoint(tx, id);
  const { secret, sealedSecret } = await newSecret(store);
  await tx
    .update(webhookEndpoints)
    .set({
      sealedSecret,
      previousSealedSecret: endpoint.sealedSecret,
      previousSecretExpiresAt: addSeconds(tx.now, daySeconds),
    })
    .where(eq(webhookEndpoints.id, id));
  await audit(tx, { actor, action: "webhook_endpoint.secret_rotated", subjectId: id });
  return endpointView(endpoint, secret);
}

export async function disableEndpoint(tx: Tx, id: string, actor: string) {
  const endpoint = await lockEndpoint(tx, id);
  if (endpoint.disabledAt) return endpointView(endpoint);
  await tx.update(webhookEndpoints).set({ disabledAt: tx.now }).where(eq(webhookEndpoints.id, id));
  await cancelDeliveries(tx, id);
  await audit(tx, { actor, action: "webhook_endpoint.disabled", subjectId: id });
  return endpointView({ ...endpoint, disabledAt: tx.now });
}

/** Gives up what a disabled endpoint was still owed, and says so: one of those events may be a paid order. */
export async function cancelDeliveries(tx: Tx, endpointId: string): Promise<void> {
  const { rowCount } = await tx
    .update(webhookDeliveries)
    .set({ state: "cancelled", nextAttemptAt: null })
    .where(and(eq(webhookDeliveries.endpointId, endpointId), eq(webhookDeliveries.state, "pending")));
  if (!rowCount) return;
  const message = `${endpointId} was disabled with ${rowCount} events undelivered. Resend those that are now unsent.`;
  await raiseNotice(tx, "delivery_failed", endpointId, message);
}

async function lockEndpoint(tx: Tx, id: string): Promise<WebhookEndpoint> {
  const [endpoint] = await tx.select().from(webhookEndpoints).where(eq(webhookEndpoints.id, id)).for("no key update");
  if (!endpoint) throw new Refusal("not_found", `There is no webhook endpoint ${id}.`);
  return endpoint;
}
