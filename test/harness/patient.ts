import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { ApiProblem, type ApiCaller } from "@moneyspine/cli/api-caller";

/** As the API's documentation tells a shop to: the same request under the same key, until it is answered. */
export const patient =
  (call: ApiCaller, signal: AbortSignal): ApiCaller =>
  async (endpoint, sending) => {
    for (const idempotencyKey = randomUUID(); ; await setTimeout(200, undefined, { signal })) {
      try {
        return await call(endpoint, { ...sending, idempotencyKey });
      } catch (error) {
        // The balancer's own 502 has no body to parse.
        if (!(error instanceof ApiProblem ? error.status === 503 : error instanceof SyntaxError)) throw error;
      }
    }
  };
