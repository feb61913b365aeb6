import { headerNames } from "@moneyspine/contract";
import type { Context } from "hono";
import { coreSettings, type Bindings, type EdgeEnv } from "./settings.ts";

const timeoutSeconds = 25;

/** Every request to the core leaves here, so that each takes the private route. */
export function fetchFromCore(env: Bindings, path: string, init: RequestInit): Promise<Response> {
  const { url, accessToken } = coreSettings(env);
  const headers = new Headers(init.headers);
  if (accessToken) {
    headers.set("cf-access-client-id", accessToken.id);
    headers.set("cf-access-client-secret", accessToken.secret);
  }
  // A redirect would carry the credentials to wherever it points.
  const request = { ...init, headers, redirect: "manual" } as const;
  return env.CORE_SERVICE ? env.CORE_SERVICE.fetch(url + path, request) : fetch(url + path, request);
}

/** Calls the core under this request's id. */
export function callCore(
  c: Context<EdgeEnv>,
  path: string,
  init: { method: string; headers: Headers; body?: ArrayBuffer },
) {
  init.headers.set(headerNames.requestId, c.get("requestId"));
  return fetchFromCore(c.env, path, { ...init, signal: AbortSignal.timeout(timeoutSeconds * 1000) });
}

export function callProcessEvent(c: Context<EdgeEnv>, eventId: string): Promise<Response> {
  const headers = new Headers({ authorization: `Bearer ${coreSettings(c.env).apiKey}` });
  return callCore(c, `/v1/stripe-events/${eventId}/process`, { method: "POST", headers });
}
