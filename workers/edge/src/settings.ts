import { tokenAlgorithms } from "@moneyspine/contract";
import type { Host } from "./host.ts";

/** The Worker's bindings, variables and secrets as Cloudflare hands them over. `serve` makes its own. */
export interface Bindings {
  HYPERDRIVE?: { connectionString: string };
  NEON_DATABASE_URL?: string;
  NEON_WS_PROXY?: string;
  STRIPE_WEBHOOK_SECRETS?: string;
  CORE_URL?: string;
  CORE_API_KEY?: string;
  CORE_SERVICE?: { fetch(url: string, init: RequestInit): Promise<Response> };
  CORE_ACCESS_CLIENT_ID?: string;
  CORE_ACCESS_CLIENT_SECRET?: string;
  ALLOWED_ORIGINS?: string;
  CHECKOUT_RATE_LIMIT?: { limit(options: { key: string }): Promise<{ success: boolean }> };
  CUSTOMER_JWKS_URL?: string;
  CUSTOMER_JWT_ISSUER?: string;
  CUSTOMER_JWT_AUDIENCE?: string;
  CUSTOMER_JWT_ALGORITHM?: string;
}

export interface EdgeEnv {
  Bindings: Bindings & { host: Host };
  Variables: { requestId: string };
}

/** Names the setting at fault, and never its value. */
export class SettingsError extends Error {
  override name = "SettingsError";
}

function check<Value>(
  name: keyof Bindings,
  value: Value | undefined,
  rule: string,
  holds: (value: Value) => boolean = () => true,
): Value {
  if (!value) throw new SettingsError(`${name}: is not set`);
  if (!holds(value)) throw new SettingsError(`${name}: ${rule}`);
  return value;
}

const list = (value: string | undefined) => (value?.trim() ? value.split(",").map((item) => item.trim()) : undefined);
const isOrigin = (value: string) => URL.canParse(value) && new URL(value).origin === value;

// Each route reads only what it needs. A mistake in the checkout's settings must not stop events being recorded.

export function coreSettings(env: Bindings) {
  return {
    url: check("CORE_URL", env.CORE_URL, "must be an origin, with no path or trailing slash", isOrigin),
    apiKey: check("CORE_API_KEY", env.CORE_API_KEY, "must be a Moneyspine API key", (key) => key.startsWith("msk_")),
    accessToken: accessToken(env),
  };
}

/** The service token of a Cloudflare Access application that stands before the core. */
function accessToken(env: Bindings) {
  if (!env.CORE_ACCESS_CLIENT_ID && !env.CORE_ACCESS_CLIENT_SECRET) return undefined;
  const isWord = (value: string) => /^[\x21-\x7e]+$/.test(value);
  return {
    id: check("CORE_ACCESS_CLIENT_ID", env.CORE_ACCESS_CLIENT_ID, "must be the value alone", isWord),
    secret: check("CORE_ACCESS_CLIENT_SECRET", env.CORE_ACCESS_CLIENT_SECRET, "must be the value alone", isWord),
  };
}

export function webhookSecrets(env: Bindings): string[] {
  const wellFormed = (secrets: string[]) => secrets.every((secret) => /^whsec_\S+$/.test(secret));
  return check("STRIPE_WEBHOOK_SECRETS", list(env.STRIPE_WEBHOOK_SECRETS), "must list whsec_ secrets", wellFormed);
}

export function databaseSettings(env: Bindings) {
  if (env.HYPERDRIVE && env.NEON_DATABASE_URL)
    throw new SettingsError("NEON_DATABASE_URL: cannot be set with HYPERDRIVE");
  if (env.HYPERDRIVE) return { driver: "pg", url: env.HYPERDRIVE.connectionString } as const;
  if (env.NEON_DATABASE_URL) return { driver: "neon", url: env.NEON_DATABASE_URL, proxy: env.NEON_WS_PROXY } as const;
  throw new SettingsError("HYPERDRIVE: is not bound, and NEON_DATABASE_URL is not set");
}

export function checkoutSettings(env: Bindings) {
  return {
    origins: check("ALLOWED_ORIGINS", list(env.ALLOWED_ORIGINS), "must list origins", (all) => all.every(isOrigin)),
    rateLimit: check("CHECKOUT_RATE_LIMIT", env.CHECKOUT_RATE_LIMIT, "must be bound"),
    identityProvider: identityProvider(env),
  };
}

function identityProvider(env: Bindings) {
  if (!env.CUSTOMER_JWKS_URL && !env.CUSTOMER_JWT_ISSUER && !env.CUSTOMER_JWT_AUDIENCE) return undefined;
  const allowed = (algorithm: string) => tokenAlgorithms.some((known) => known === algorithm);
  const algorithm = env.CUSTOMER_JWT_ALGORITHM || "RS256";
  return {
    jwksUrl: check("CUSTOMER_JWKS_URL", env.CUSTOMER_JWKS_URL, "must be a URL", (url) => URL.canParse(url)),
    issuer: check("CUSTOMER_JWT_ISSUER", env.CUSTOMER_JWT_ISSUER, "must be text"),
    audience: check("CUSTOMER_JWT_AUDIENCE", env.CUSTOMER_JWT_AUDIENCE, "must be text"),
    algorithm: check("CUSTOMER_JWT_ALGORITHM", algorithm, `must be one of ${tokenAlgorithms.join(", ")}`, allowed),
  };
}

export function checkAllSettings(env: EdgeEnv["Bindings"]): void {
  coreSettings(env);
  webhookSecrets(env);
  env.host.checkSettings?.();
  checkoutSettings(env);
}
