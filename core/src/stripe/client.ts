import { AsyncLocalStorage } from "node:async_hooks";
import { Refusal } from "@moneyspine/contract";
import Stripe from "stripe";
import type { Clock } from "../platform/clock.ts";
import type { Settings } from "../platform/config/settings.ts";
import { describeError, ProviderOutage, ProviderRefusal, redact } from "../platform/failures.ts";
import { currentPriority } from "../platform/priority.ts";
import { createBudget, endpointOf, type Budget, type RateLimits } from "./budget.ts";

const sdk = Symbol("sdk");

/** The SDK, out of reach of all code but `send`. */
export interface StripeClient {
  readonly [sdk]: Stripe;
  /** Asked before every request that is not a GET. Without it, all are sent. */
  readonly mayWrite?: () => Promise<boolean>;
  readonly neverWrites?: true;
}

export type StripeRequest<T> = (sdk: Stripe) => PromiseLike<T>;

/** The request that is being sent. The SDK repeats one by itself and reports only the last answer, so this counts its tries. */
interface Sending {
  stripe: StripeClient;
  tries: number;
  stoppedBy?: Error;
}

const sending = new AsyncLocalStorage<Sending>();

/** A call waited too long for its turn under the rate limits. */
export class OverBudget extends ProviderOutage {}

type ClientSettings = Pick<Settings, Extract<keyof Settings, `STRIPE_${string}`>>;

function limitsOf(settings: ClientSettings): RateLimits {
  const isSandbox = settings.STRIPE_SECRET_KEY.includes("_test_") && settings.STRIPE_API_URL.endsWith(".stripe.com");
  return {
    callsPerSecond: settings.STRIPE_CALLS_PER_SECOND ?? (isSandbox ? 25 : 100),
    endpointCallsPerSecond: settings.STRIPE_ENDPOINT_CALLS_PER_SECOND,
  };
}

export function createStripeClient(
  settings: ClientSettings,
  clock: Clock,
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
    httpClient: guarded(transport.httpClient ?? Stripe.createNodeHttpClient(), createBudget(limitsOf(settings), clock)),
  });
  return { [sdk]: client };
}

/** Every try of every request passes here, and one that is stopped gets no connection. */
const guarded = (http: Stripe.HttpClient, budget: Budget): Stripe.HttpClient => ({
  getClientName: () => http.getClientName(),
  async makeRequest(...request) {
    const [, , path, method] = request;
    const current = sending.getStore();
    if (!current) throw new Error("The SDK was called outside `send`");
    const { neverWrites, mayWrite } = current.stripe;
    if (method !== "GET" && (neverWrites ?? (await mayWrite?.()) === false)) current.stoppedBy = readOnlyRefusal();
    if (!current.stoppedBy && !(await budget.take(endpointOf(method, path), currentPriority())))
      current.stoppedBy = new OverBudget("Too many calls to Stripe are waiting", 429, current.tries > 0);
    if (current.stoppedBy) throw current.stoppedBy;
    current.tries += 1;
    const response = await http.makeRequest(...request);
    if (response.getStatusCode() === 429) budget.noteRefusal();
    return response;
  },
});

/** The same client, which sends nothing but GETs unless `mayWrite` agrees. */
export const limitWrites = (stripe: StripeClient, mayWrite: () => Promise<boolean>): StripeClient => ({
  ...stripe,
  mayWrite,
});

/** The same client, which sends nothing but GETs. */
export const readingOnly = (stripe: StripeClient): StripeClient => ({ ...stripe, neverWrites: true });

export const readOnlyRefusal = () =>
  new Refusal("read_only", "Nothing but reads is sent to Stripe. `moneyspine writes on` changes that.");

/** Sends one request, and throws `ProviderRefusal` for a no and `ProviderOutage` for anything else but a yes. */
export async function send<T>(stripe: StripeClient, request: StripeRequest<T>): Promise<T> {
  const sent: Sending = { stripe, tries: 0 };
  try {
    return await sending.run(sent, async () => request(stripe[sdk]));
  } catch (error) {
    if (sent.stoppedBy) throw sent.stoppedBy;
    throw error instanceof Stripe.errors.StripeError ? classify(error, sent.tries) : error;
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
