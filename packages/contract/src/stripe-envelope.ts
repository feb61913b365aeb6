/** The few fields of a Stripe event that Moneyspine acts on. Everything else is read from Stripe afresh. */
export interface StripeEnvelope {
  id: string;
  type: string;
  livemode: boolean;
  /** The connected account that the event is about, if any. */
  account: string | null;
  objectType: string | null;
  objectId: string | null;
}

const member = (value: unknown, key: string): unknown =>
  typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined;

// Some object ids (coupons, plans) are typed by people. None of those concerns us, and a NUL would not be storable.
// Nor can "." or ".." be asked for: Stripe's SDK refuses them in a path.
const identifier = (value: unknown): string | null =>
  typeof value === "string" && /^[\w.[\]/-]{1,255}$/.test(value) && !/(^|\/)\.\.?(\/|$)/.test(value) ? value : null;

/**
 * Reads the envelope of a snapshot or thin event of any API version, or returns null if this is no event.
 *
 * @example readStripeEnvelope(JSON.parse(body))?.objectId // "cs_test_…"
 */
export function readStripeEnvelope(event: unknown): StripeEnvelope | null {
  const thin = member(event, "object") === "v2.core.event";
  const id = identifier(member(event, "id"));
  const type = identifier(member(event, "type"));
  const livemode = member(event, "livemode");
  if (!thin && member(event, "object") !== "event") return null;
  if (!id || !/^evt_\w+$/.test(id) || !type || typeof livemode !== "boolean") return null;

  const object = thin ? member(event, "related_object") : member(member(event, "data"), "object");
  const account = member(event, thin ? "context" : "account") ?? null;
  return {
    id,
    type,
    livemode,
    // An account that cannot be read must not pass for the platform's own.
    account: account === null ? null : (identifier(account) ?? "unreadable"),
    objectType: identifier(member(object, thin ? "type" : "object")),
    objectId: identifier(member(object, "id")),
  };
}

/** One write that returns the row, new or old. Hyperdrive may answer a SELECT from its cache, and never a write. */
// guard: stored-is-not-processed
export const recordEventStatement = `
  INSERT INTO stripe_events (
    stripe_event_id, type, livemode, account, object_type, object_id, body, content_type, user_agent, source, received_at
  ) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 'webhook', $10)
  ON CONFLICT (stripe_event_id) DO UPDATE SET deliveries = stripe_events.deliveries + 1
  RETURNING processed_at IS NOT NULL OR dead_lettered_at IS NOT NULL AS finished`;
