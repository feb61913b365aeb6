/** Types do not reach plain JavaScript or an unset environment variable, so arguments are also checked when given. */
import type { Call, Connection } from "./retry.ts";
import type { Route } from "./wire.ts";

const daySeconds = 86_400;

function isBaseUrl(written: string): boolean {
  try {
    const { protocol, username, password } = new URL(written);
    return /^https?:$/.test(protocol) && username + password === "" && !/[?#]/.test(written);
  } catch {
    return false;
  }
}

export function checkConnection({ url, retries, timeoutSeconds, maxWaitSeconds }: Connection): void {
  if (typeof url !== "string" || !isBaseUrl(url)) {
    throw new TypeError("url must be an http or https address, with no user name, query or fragment");
  }
  if (retries !== undefined && !(Number.isInteger(retries) && retries >= 0)) {
    throw new TypeError("retries must be a whole number, 0 or more");
  }
  if (timeoutSeconds !== undefined && !(timeoutSeconds > 0 && timeoutSeconds <= daySeconds)) {
    throw new TypeError(`timeoutSeconds must be more than 0 and at most ${daySeconds}`);
  }
  if (maxWaitSeconds !== undefined && !(maxWaitSeconds >= 0 && maxWaitSeconds <= daySeconds)) {
    throw new TypeError(`maxWaitSeconds must be from 0 to ${daySeconds}`);
  }
}

/** Checked here because `Headers` would quote the secret in its own complaint. */
export function checkCredential(name: string, credential: unknown): string {
  if (typeof credential === "string" && /^[!-~]+$/.test(credential)) return credential;
  throw new TypeError(`${name} must be a string of ASCII characters, not empty and with no space or line break`);
}

/** A part that was dropped in silence could turn a partial refund into a full one. */
export function checkCall(name: string, { method }: Route, call: Call): void {
  const parts = ["params", "query", "signal"];
  if (method !== "get") parts.push("body");
  if (method === "post") parts.push("idempotencyKey");
  const advice = `${name} takes an object of ${parts.join(", ")}`;
  if (typeof call !== "object" || call === null) throw new TypeError(advice);

  const stray = Object.entries(call).find(([part, value]) => value !== undefined && !parts.includes(part));
  if (stray) throw new TypeError(`${advice}, and not ${stray[0]}`);
  const { idempotencyKey: key } = call;
  if (key !== undefined && !(typeof key === "string" && /^[ -~]{1,255}$/.test(key))) {
    throw new TypeError("idempotencyKey must be 1 to 255 ASCII characters");
  }
}
