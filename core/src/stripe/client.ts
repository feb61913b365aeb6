import { AsyncLocalStorage } from "node:async_hooks";
import type { EventEmitter } from "node:events";
import Stripe from "stripe";
import type { Settings } from "../platform/config/settings.ts";
import { describeError, ProviderOutage, ProviderRefusal, redact } from "../platform/failures.ts";

const sdk = Symbol("sdk");

/** The SDK, out of reach of all code but `send`. */
export interface StripeClient {
  readonly [sdk]: Stripe;
}

export type StripeRequest<T> = (sdk: Stripe) => PromiseLike<T>;

/** The SDK repeats a request by itself, and reports only the last answer. This counts its tries. */
const tries = new AsyncLocalStorage<{ count: number }>();

export function createStripeClient(
  settings: Pick<Settings, "STRIPE_API_URL" | "STRIPE_SECRET_KEY">,
  transport: Pick<Stripe.StripeConfig, "httpClient" | "maxNetworkRetries"> = {},
): StripeClient {
  const url = new URL(settings.STRIPE_API_URL);
  const secure = url.protocol === "https:";
  const client = new Stripe(settings.STRIPE_SECRET_KEY, {
    host: url.hostname,
    port: url.port || (secure ? 443 : 80),
    protocol: secure ? "https" : "http",
    telemetry: false,
    // Two tries of this length fit inside the default lease.
    timeout: 20_000,
    maxNetworkRetries: 1,
    ...transport,
  });
  (client as Pick<EventEmitter, "on">).on("request", () => {
    const current = tries.getStore();
    if (current) current.count += 1;
  });
  return { [sdk]: client };
}

/** Sends one request, and throws `ProviderRefusal` for a no and `ProviderOutage` for anything else but a yes. */
export async function send<T>(stripe: StripeClient, request: StripeRequest<T>): Promise<T> {
  const sent = { count: 0 };
  try {
    return await tries.run(sent, async () => request(stripe[sdk]));
  } catch (error) {
    throw error instanceof Stripe.errors.StripeError ? classify(error, sent.count) : error;
  }
}

function classify(error: Stripe.errors.StripeError, tryCount: number): ProviderOutage | ProviderRefusal {
  const { code, rawType } = error;
  const status = error instanceof Stripe.errors.StripeRateLimitError ? 429 : error.statusCode;
  // A connected account that has left is also a 403. Every other is our key's fault, and says nothing of the request.
  const isTurnedAway = status === 401 || status === 429 || (status === 403 && code !== "account_invalid");
  if (isTurnedAway) return new ProviderOutage(describeError(error), status, tryCount > 1);
  // Both mean that an earlier call under the same key has run, or is running.
  const keyIsTaken = status === 409 || rawType === "idempotency_error";
  if (status === undefined || status < 400 || status >= 500 || keyIsTaken)
    return new ProviderOutage(describeError(error), status);
  return new ProviderRefusal(redact(error.message), status, code);
}
