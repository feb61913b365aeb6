import { Refusal } from "@moneyspine/contract";
import { Stripe } from "stripe";
import type { Settings } from "../platform/config/settings.ts";
import { describeError, Outage, redact } from "../platform/failures.ts";

export function createStripeClient(settings: Settings): Stripe {
  const url = new URL(settings.STRIPE_API_URL);
  const secure = url.protocol === "https:";
  return new Stripe(settings.STRIPE_SECRET_KEY, {
    host: url.hostname,
    port: url.port || (secure ? 443 : 80),
    protocol: secure ? "https" : "http",
    telemetry: false,
    // Two tries of this length fit inside the default lease.
    timeout: 20_000,
    maxNetworkRetries: 1,
  });
}

/** The provider did not say yes or no. A write may or may not have happened. */
export class ProviderOutage extends Outage {
  override name = "ProviderOutage";
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

/** The provider said no, and did nothing. */
export class ProviderRefusal extends Error {
  override name = "ProviderRefusal";
  readonly status: number;
  readonly code: string | undefined;

  constructor(message: string, status: number, code?: string) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

// 401 is our key's fault and not the request's; 409 is the same key still in flight.
const undecidedStatuses = new Set([401, 409, 429]);

/** Sorts a call's outcome into done, refused or unknown. Every call to Stripe goes through this, outside any transaction. */
export async function askStripe<T>(call: PromiseLike<T>): Promise<T> {
  try {
    return await call;
  } catch (error) {
    if (!(error instanceof Stripe.errors.StripeError)) throw error;
    const status = error.statusCode;
    if (status === undefined || status < 400 || status >= 500 || undecidedStatuses.has(status)) {
      throw new ProviderOutage(describeError(error), status);
    }
    throw new ProviderRefusal(redact(error.message), status, error.code);
  }
}

/** As `askStripe`, for an object that this account may never have had. */
export async function findAtStripe<T>(call: PromiseLike<T>): Promise<T | null> {
  try {
    return await askStripe(call);
  } catch (error) {
    if (error instanceof ProviderRefusal && error.status === 404) return null;
    throw error;
  }
}

const stripePageSize = 100;
const maxPages = 10_000;

/** Every page of a Stripe list, newest first. */
export async function* stripePages<Item extends { id: string }>(
  list: (page: { limit: number; starting_after?: string }) => PromiseLike<Stripe.ApiList<Item>>,
): AsyncGenerator<Item[]> {
  let after: string | undefined;
  for (let pages = 0; pages < maxPages; pages++) {
    const page = await askStripe(list({ limit: stripePageSize, ...(after && { starting_after: after }) }));
    yield page.data;
    after = page.data.at(-1)?.id;
    if (!page.has_more) return;
  }
  throw new Error(`A Stripe list ran past ${maxPages} pages`);
}

/** The id of a field that Stripe gives either as an id or expanded. */
export function stripeId(field: string | { id: string } | null | undefined): string | null {
  return typeof field === "string" ? field : (field?.id ?? null);
}

/** A whole list that is known to be short, oldest first. */
export async function allAtStripe<Item extends { id: string }>(
  list: Parameters<typeof stripePages<Item>>[0],
): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of stripePages(list)) items.push(...page);
  return items.toReversed();
}

/** A field that the call asked to have expanded. */
export function expanded<Value extends object>(field: string | Value | null): Value | null {
  if (typeof field === "string") throw new Error(`Stripe did not expand ${field}`);
  return field;
}

/** As `askStripe`, where a refusal is the caller's to hear and leaves nothing to record. */
export function askStripeForCaller<T>(call: PromiseLike<T>): Promise<T> {
  return askStripe(call).catch((error: unknown) => {
    throw error instanceof ProviderRefusal ? new Refusal("provider_refused", error.message) : error;
  });
}
