import { setTimeout } from "node:timers/promises";
import { z } from "zod";

/** How fast the API answers. What is left out has no limit, and takes no time. */
export interface Throttle {
  /** Stripe's is 100 in live mode and 25 in a sandbox. */
  callsPerSecond?: number | undefined;
  /** Stripe's is 25. */
  endpointCallsPerSecond?: number | undefined;
  /** Half of it passes before a request is executed, and half after. */
  latencyMilliseconds?: number | undefined;
}

export const throttleOptions = z
  .strictObject({
    callsPerSecond: z.int().positive(),
    endpointCallsPerSecond: z.int().positive(),
    latencyMilliseconds: z.int().min(0).max(60_000),
  })
  .partial();

/** It goes by the wall clock, and counts the last whole second. Stripe does not publish what burst it allows. */
export function createThrottle() {
  let limits: Throttle = {};
  let recent: { at: number; endpoint: string }[] = [];

  return {
    set: (given: Throttle) => void (limits = given),

    /** One way between the caller and Stripe. */
    travel: () => (limits.latencyMilliseconds ? setTimeout(limits.latencyMilliseconds / 2) : undefined),

    /** Counts a request, or gives the `Stripe-Rate-Limited-Reason` for which it is turned away. */
    admit({ method, path }: { method: string; path: string }): "global-rate" | "endpoint-rate" | undefined {
      const { callsPerSecond = Infinity, endpointCallsPerSecond = Infinity } = limits;
      if (callsPerSecond === Infinity && endpointCallsPerSecond === Infinity) return undefined;
      const at = performance.now();
      const endpoint = `${method} ${path.replaceAll(/\w+_\w*[A-Z\d]\w*/g, "")}`;
      recent = recent.filter((earlier) => at - earlier.at < 1000);
      if (recent.length >= callsPerSecond) return "global-rate";
      if (recent.filter((earlier) => earlier.endpoint === endpoint).length >= endpointCallsPerSecond)
        return "endpoint-rate";
      recent.push({ at, endpoint });
      return undefined;
    },
  };
}
