const toleranceSeconds = 300;
/** Stripe sends one signature for each secret that an endpoint has, which is two while it is rotated. */
const maxSignatures = 8;

const importKey = (secret: string) =>
  crypto.subtle.importKey("raw", Buffer.from(secret), { name: "HMAC", hash: "SHA-256" }, false, ["verify"]);

/** One for each configured secret. */
const keys = new Map<string, Awaited<ReturnType<typeof importKey>>>();

/**
 * Whether `Stripe-Signature` is fresh, and was made over exactly these bytes with one of the secrets.
 * A fault in the runtime throws, and so is never taken for a bad signature.
 *
 * Stripe's SDK is not used for this because it decodes the body first, so it would accept bytes that were not signed.
 */
export async function isSignedByStripe(
  header: string,
  body: Uint8Array,
  secrets: string[],
  now: Date,
): Promise<boolean> {
  const timestamp = /(?:^|,)t=(\d{1,12})(?=,|$)/.exec(header)?.[1];
  const signatures = [...header.matchAll(/(?:^|,)v1=([0-9a-f]{64})(?=,|$)/g)].slice(0, maxSignatures);
  if (timestamp === undefined || Math.floor(now.getTime() / 1000) - Number(timestamp) > toleranceSeconds) return false;

  const signed = Buffer.concat([Buffer.from(`${timestamp}.`), body]);
  for (const secret of secrets) {
    const key = keys.get(secret) ?? (await importKey(secret));
    keys.set(secret, key);
    for (const [, hex = ""] of signatures) {
      if (await crypto.subtle.verify("HMAC", key, Buffer.from(hex, "hex"), signed)) return true;
    }
  }
  return false;
}
