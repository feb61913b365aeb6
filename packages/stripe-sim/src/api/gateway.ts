import Stripe from "stripe";
import { refuseUnpermitted } from "../permissions/check.ts";
import { newId } from "../world/random.ts";
import type { Answer } from "../world/state.ts";
import type { Act, World } from "../world/world.ts";
import { refuseStranger, unauthorized } from "./authenticate.ts";
import { ApiError, errorAnswer } from "./errors.ts";
import type { Fault, Faults } from "./faults.ts";
import { answerFromKey, storeAnswer } from "./idempotency.ts";
import { prepare, scope } from "./routes.ts";
import { createThrottle } from "./throttle.ts";
import { isV2 } from "./v2.ts";

/** An API request as it was received. */
export interface LoggedRequest {
  method: string;
  path: string;
  /** The decoded form or query, in which every leaf is a string, or a v2 request's JSON. */
  params: Record<string, unknown>;
  idempotencyKey: string | null;
  /** The connected account that the request was made as. */
  account?: string;
  /** Null while the request is held, and 0 if its reply was lost. */
  status: number | null;
}

type Call = Omit<LoggedRequest, "status">;

const maxLoggedRequests = 50_000;

const serverError = errorAnswer(new ApiError(500, "An unknown error occurred.", { type: "api_error" }));

const rateLimited = (reason: string) =>
  errorAnswer(new ApiError(429, "Request rate limit exceeded.", { code: "rate_limit" }), {
    "Stripe-Rate-Limited-Reason": reason,
  });

const refusals: Partial<Record<Fault["as"], Answer>> = {
  error_before: serverError,
  rate_limit: rateLimited("global-rate"),
  unauthorized: unauthorized("Expired API Key provided."),
};

export type Gateway = ReturnType<typeof createGateway>;

/** What every API request passes through: authentication, rate limits, faults, permissions, idempotency and the log. */
export function createGateway(act: Act, secretKey: string, faults: Faults) {
  const log: LoggedRequest[] = [];
  const keysInUse = new Set<string>();
  const throttle = createThrottle();

  async function admit(call: Call, requestId: string): Promise<Answer | null> {
    const overLimit = throttle.admit(call);
    if (overLimit) return rateLimited(overLimit);
    const fault = faults.takeFault(call);
    const refusal = fault && refusals[fault];
    const hold = faults.takeHold(call);
    const key = call.method === "POST" ? call.idempotencyKey : null;

    const settled =
      refusal ??
      act(
        (world) =>
          refuseUnpermitted(world, secretKey, call) ?? (key ? answerFromKey(world, keysInUse, key, call) : undefined),
      );
    const claimsKey = key && !settled;
    if (claimsKey) keysInUse.add(key);
    if (hold?.when === "before") await hold.wait();
    const request = { id: requestId, idempotency_key: key };
    const answer = settled ?? act((world) => execute({ ...world, request }, call, fault));
    if (claimsKey) keysInUse.delete(key);
    if (hold?.when === "after") await hold.wait();

    if (fault === "lose_reply") return null;
    return fault === "error_after" ? serverError : answer;
  }

  return {
    throttle: throttle.set,
    requests: (): LoggedRequest[] => structuredClone(log),

    /** Resolves to null if the connection is to be cut instead. */
    async answer(call: Call, authorization: string | undefined): Promise<Answer | null> {
      await throttle.travel();
      const entry: LoggedRequest = { ...call, status: null };
      if (log.push(entry) > maxLoggedRequests) log.shift();
      const requestId = act((world) => newId(world, "req"));
      const answer = refuseStranger(secretKey, authorization) ?? (await admit(call, requestId));
      entry.status = answer?.status ?? 0;
      await throttle.travel();
      const headers = {
        "Request-Id": requestId,
        "Stripe-Version": Stripe.API_VERSION,
        ...(call.idempotencyKey && { "Idempotency-Key": call.idempotencyKey }),
      };
      return answer && { ...answer, headers: { ...headers, ...answer.headers } };
    },
  };
}

function execute(world: World, call: Call, fault: Fault["as"] | undefined): Answer {
  let run: (world: World) => object;
  let scoped: World;
  try {
    scoped = scope(world, call.method, call.path, call.account);
    run = prepare(call.method, call.path, call.params);
  } catch (error) {
    // Execution has not begun, so the key stays free for a corrected request.
    return errorAnswer(error);
  }
  let answer: Answer;
  try {
    answer = { status: 200, body: JSON.stringify(run(scoped)) };
  } catch (error) {
    answer = errorAnswer(error);
  }
  const key = world.request?.idempotency_key;
  // v2 finishes a request that failed halfway when it is sent again.
  if (key) storeAnswer(world, key, call, fault === "error_after" && !isV2(call.path) ? serverError : answer);
  return answer;
}
