import type { Clock } from "../platform/clock.ts";
import { priorities, type Priority } from "../platform/priority.ts";

export interface RateLimits {
  callsPerSecond: number;
  /** To one endpoint. */
  endpointCallsPerSecond: number;
}

/** A little over a second, because calls do not reach Stripe at exactly the intervals at which they leave. */
const windowMilliseconds = 1050;
const retryMilliseconds = 10;

/** `share` is how much of the account's limit it may use, which keeps some free for those before it. */
const terms: Record<Priority, { share: number; longestWaitSeconds: number }> = {
  request: { share: 1, longestWaitSeconds: 5 },
  // Checkout keeps its buyer waiting for up to ten seconds for the webhook's answer.
  webhook: { share: 0.9, longestWaitSeconds: 8 },
  background: { share: 0.7, longestWaitSeconds: 15 },
};

interface Waiter {
  endpoint: string;
  priority: Priority;
  since: number;
  resolve(isAdmitted: boolean): void;
}

/** @example endpointOf("GET", "/v1/charges/ch_3Nx?expand[0]=refunds") // "GET /v1/charges/:id" */
export const endpointOf = (method: string, path: string) =>
  `${method} ${path.replace(/\?.*/, "").replaceAll(/(?<=\/)[a-z]+_\w*[A-Z\d]\w*/g, ":id")}`;

/** Keeps one process's calls within Stripe's rate limits, and lets the most urgent go first. */
export function createBudget({ callsPerSecond, endpointCallsPerSecond }: RateLimits, clock: Clock) {
  const recent: { at: number; endpoint: string }[] = [];
  const recentTo = new Map<string, number>();
  const countTo = (endpoint: string, change = 0) => {
    const count = (recentTo.get(endpoint) ?? 0) + change;
    if (change !== 0) recentTo.set(endpoint, count);
    return count;
  };
  let waiting: Waiter[] = [];
  let refusedAt = -Infinity;
  let isPolling = false;

  function admit(): void {
    const now = clock.now().getTime();
    // A clock can be set back.
    const isRecent = (at: number) => Math.abs(now - at) < windowMilliseconds;
    for (let oldest = recent[0]; oldest && !isRecent(oldest.at); oldest = recent[0]) {
      countTo(oldest.endpoint, -1);
      recent.shift();
    }

    const rank = ({ priority }: Waiter) => priorities.indexOf(priority);
    const inTurn = waiting.toSorted((left, right) => rank(left) - rank(right));
    waiting = [];
    for (const waiter of inTurn) {
      const { endpoint, priority, since } = waiter;
      const { share, longestWaitSeconds } = terms[priority];
      const hasRoom = recent.length < callsPerSecond * share && countTo(endpoint) < endpointCallsPerSecond;
      if (hasRoom && !(priority === "background" && isRecent(refusedAt))) {
        recent.push({ at: now, endpoint });
        countTo(endpoint, 1);
        waiter.resolve(true);
      } else if (now - since >= longestWaitSeconds * 1000) waiter.resolve(false);
      else waiting.push(waiter);
    }
  }

  async function poll(): Promise<void> {
    isPolling = true;
    while (waiting.length > 0) await clock.sleep(retryMilliseconds).then(admit);
    isPolling = false;
  }

  return {
    /** Waits until one call may be sent. False if that took too long. */
    take(endpoint: string, priority: Priority): Promise<boolean> {
      const { promise, resolve } = Promise.withResolvers<boolean>();
      waiting.push({ endpoint, priority, since: clock.now().getTime(), resolve });
      admit();
      if (!isPolling) void poll();
      return promise;
    },

    /** Stripe has answered 429, so other processes are using the limit too. Their buyers go before our background work. */
    noteRefusal: () => void (refusedAt = clock.now().getTime()),
  };
}

export type Budget = ReturnType<typeof createBudget>;
