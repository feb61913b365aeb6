import { AsyncLocalStorage } from "node:async_hooks";
import { pino, type DestinationStream, type Logger } from "pino";
import { causeChain, describeError } from "./failures.ts";

export type { Logger };

export const logLevels = ["debug", "info", "warn", "error", "silent"] as const;

const requestIds = new AsyncLocalStorage<string>();

/** Every line logged during `work` carries the id. */
export function withRequestId<T>(requestId: string, work: () => T): T {
  return requestIds.run(requestId, work);
}

/** JSON lines. Callers pass ids and never whole objects; an `error` is reduced to its redacted cause and frames. */
export function createLogger(level: (typeof logLevels)[number], destination: DestinationStream): Logger {
  return pino(
    {
      level,
      base: { service: "core" },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      mixin: () => ({ request_id: requestIds.getStore() }),
      serializers: { error: (error: unknown) => ({ message: describeError(error), frames: frames(error) }) },
    },
    destination,
  );
}

function frames(error: unknown): string[] {
  const [outer] = causeChain(error);
  // A stack begins with the message, which may span lines and hold anything.
  const trace = outer?.stack?.replace(outer.message, "") ?? "";
  return trace
    .split("\n")
    .slice(1, 9)
    .map((frame) => frame.trim());
}
