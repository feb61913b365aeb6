import type { Answer } from "../world/state.ts";
import { ApiError, errorAnswer } from "./errors.ts";

export function unauthorized(message: string): Answer {
  return errorAnswer(new ApiError(401, message), { "WWW-Authenticate": 'Bearer realm="Stripe"' });
}

/** The answer to a caller without the key, or undefined for one who has it. */
export function refuseStranger(secretKey: string, authorization: string | undefined): Answer | undefined {
  const key = authorization?.match(/^Bearer (.+)$/i)?.[1];
  if (key === secretKey) return undefined;
  return unauthorized(
    key === undefined
      ? "You did not provide an API key. Provide it in the Authorization header, using Bearer auth."
      : `Invalid API Key provided: ${key.slice(0, 8)}****${key.slice(-4)}`,
  );
}
