import { headerNames } from "@moneyspine/contract";
import type { Context } from "hono";
import { coreSettings, type EdgeEnv } from "./settings.ts";

const timeoutSeconds = 25;

/** Calls the core under this request's id. */
export function callCore(
  c: Context<EdgeEnv>,
  path: string,
  init: { method: string; headers: Headers; body?: ArrayBuffer },
) {
  init.headers.set(headerNames.requestId, c.get("requestId"));
  const signal = AbortSignal.timeout(timeoutSeconds * 1000);
  return fetch(`${coreSettings(c.env).url}${path}`, { ...init, redirect: "manual", signal });
}
