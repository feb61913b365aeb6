import { createHash } from "node:crypto";
import qs from "qs";
import type { Answer } from "../world/state.ts";
import { daySeconds, schedule, type World } from "../world/world.ts";
import { ApiError, errorAnswer, invalid } from "./errors.ts";
import { isV2 } from "./v2.ts";

const maxKeyLength = 255;

interface Use {
  path: string;
  params: Record<string, unknown>;
}

const hash = (value: string) => createHash("sha256").update(value).digest("hex");

function fingerprint({ path, params }: Use): string {
  return hash(`${path}?${qs.stringify(params).split("&").toSorted().join("&")}`);
}

/** The answer that a key's history dictates, or undefined if the request is to be executed. */
export function answerFromKey(world: World, keysInUse: Set<string>, key: string, use: Use): Answer | undefined {
  if (key.length > maxKeyLength)
    return errorAnswer(invalid(`Idempotency keys can have up to ${maxKeyLength} characters.`));
  if (keysInUse.has(key)) {
    const message = `There is currently another in-progress request using this Idempotency Key: ${key}.`;
    return errorAnswer(new ApiError(409, message, { code: "idempotency_key_in_use" }));
  }
  const stored = world.state.storedAnswers[hash(key)];
  if (!stored) return undefined;
  if (stored.fingerprint !== fingerprint(use)) {
    const message = "Keys for idempotent requests can only be used with the same parameters they were first used with.";
    if (!isV2(use.path)) return errorAnswer(new ApiError(400, message, { type: "idempotency_error" }));
    const error = new ApiError(409, "An idempotent retry occurred with different request parameters.", {
      type: "idempotency_error",
      code: "idempotency_error",
    });
    return errorAnswer(error, { "Stripe-Should-Retry": "false" });
  }
  return { ...stored.answer, headers: { "Idempotent-Replayed": "true", "Stripe-Should-Retry": "false" } };
}

/** v1 keeps every answer for a day, and v2 only successes, for 30 days. */
export function storeAnswer(world: World, key: string, use: Use, answer: Answer): void {
  if (isV2(use.path) && answer.status !== 200) return;
  world.state.storedAnswers[hash(key)] = { fingerprint: fingerprint(use), answer };
  schedule(world, { at: world.now + (isV2(use.path) ? 30 : 1) * daySeconds, name: "lapse_key", subject: hash(key) });
}

export function lapseKey({ state }: World, keyHash: string): void {
  delete state.storedAnswers[keyHash];
}
