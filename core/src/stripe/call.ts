import type Stripe from "stripe";
import { ProviderOutage, ProviderRefusal } from "../platform/failures.ts";
import { OverBudget, send, type StripeRequest } from "./client.ts";
import { noticeMissingPermission } from "./permissions.ts";
import type { Runtime } from "./runtime.ts";

const rateLimitPausesSeconds = [0.25, 0.5, 1, 2, 4];

/**
 * Every call that the core makes goes through this, outside any transaction. It waits out a rate limit for a few
 * seconds, and tells an operator of a permission that the key lacks.
 */
export async function call<T>(runtime: Runtime, request: StripeRequest<T>): Promise<T> {
  let mayHaveRun = false;
  for (let pauses = 0; ; pauses++) {
    try {
      return await send(runtime.stripe, request);
    } catch (error) {
      if (!(error instanceof ProviderOutage)) throw error;
      mayHaveRun ||= error.mayHaveRun;
      if (error.status === 403) await noticeMissingPermission(runtime, error);
      const pauseSeconds =
        error.status === 429 && !(error instanceof OverBudget) ? rateLimitPausesSeconds[pauses] : undefined;
      if (pauseSeconds === undefined) throw new ProviderOutage(error.message, error.status, mayHaveRun);
      await runtime.clock.sleep(pauseSeconds * 1000);
    }
  }
}

/** For `.catch`, on an object that this account may never have had. */
export function nullIfMissing(error: unknown): null {
  if (error instanceof ProviderRefusal && error.status === 404) return null;
  throw error;
}

export const pageSize = 100;
const maxPages = 10_000;

type ListRequest<Item> = (
  sdk: Stripe,
  paging: { limit: number; starting_after?: string },
) => PromiseLike<Stripe.ApiList<Item>>;

/** Every page of a list, newest first. */
export async function* pages<Item extends { id: string }>(
  runtime: Runtime,
  list: ListRequest<Item>,
): AsyncGenerator<Item[]> {
  let after: string | undefined;
  for (let count = 0; count < maxPages; count++) {
    const page = await call(runtime, (sdk) => list(sdk, { limit: pageSize, ...(after && { starting_after: after }) }));
    yield page.data;
    after = page.data.at(-1)?.id;
    if (!page.has_more) return;
  }
  throw new Error(`A Stripe list ran past ${maxPages} pages`);
}

/** A whole list that is known to be short, oldest first. */
export async function listAll<Item extends { id: string }>(runtime: Runtime, list: ListRequest<Item>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of pages(runtime, list)) items.push(...page);
  return items.toReversed();
}

/** Where the next page starts, or null after the last. */
export const cursorAfter = (page: Stripe.ApiList<{ id: string }>) =>
  page.has_more ? (page.data.at(-1)?.id ?? null) : null;
