import type { Clock } from "../platform/clock.ts";
import { ProviderOutage } from "./client.ts";

const pausesSeconds = [0.5, 1, 2, 4, 8, 16];

/**
 * Reconciliation makes one call at a time, which keeps it well inside Stripe's rate limit. When other traffic uses the
 * limit up, it backs off, and in the end leaves the run to be resumed. `work` must be safe to repeat.
 */
export async function patiently<T>(clock: Clock, work: () => Promise<T>): Promise<T> {
  for (const pauseSeconds of pausesSeconds) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ProviderOutage && error.status === 429)) throw error;
      await clock.sleep(pauseSeconds * 1000);
    }
  }
  return work();
}
