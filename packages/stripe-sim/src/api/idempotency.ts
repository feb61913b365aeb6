import { createHash } from "node:crypto";
import qs from "qs";
import type { Answer } from "../world/state.ts";
import { daySeconds, schedule, type World } from "../world/world.ts";
import { ApiError, errorAnswer, invalid } from "./errors.ts";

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
    return errorAnswer(new ApiError(400, message, { type: "idempotency_error" }));
  }
  return { ...stored.answer, headers: { "Idempotent-Replayed": "true", "Stripe-Should-Retry": "false" } };
}

export function storeAnswer(world: World, key: string, use: Use, answer: Answer): void {
  world.state.storedAnswers[hash(key)] = { fingerprint: fingerprint(use), answer };
  schedule(world, { at: world.now + daySeconds, name: "lapse_key", subject: hash(key) });
}

export function lapseKey({ state }: World, keyHash: string): void {
  delete state.storedAnswers[keyHash];
}
