import { z } from "zod";
import { parseParams } from "../api/params.ts";
import type { Endpoint } from "../world/state.ts";
import type { World } from "../world/world.ts";

function isLoopback(url: string): boolean {
  if (!URL.canParse(url)) return false;
  const { protocol, hostname } = new URL(url);
  return /^https?:$/.test(protocol) && /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname);
}

export const endpointOptions = z.strictObject({
  url: z.string().refine(isLoopback, "the simulator delivers only to HTTP URLs on loopback"),
  secret: z.string().min(1),
  payload: z.enum(["snapshot", "thin"]).optional(),
  connect: z.boolean().optional(),
  apiVersion: z
    .string()
    .regex(/^\d{4}-\d\d-\d\d(\.[a-z]+)?$/, "must be like 2025-02-24.acacia")
    .optional(),
});

/** Adds an endpoint, in place of any that has the same URL and is for the same events. */
export function setEndpoint({ state }: World, options: Endpoint): void {
  const endpoint = parseParams(endpointOptions, options);
  const others = state.endpoints.filter(({ url, connect }) => url !== endpoint.url || !connect !== !endpoint.connect);
  state.endpoints = [...others, endpoint];
}

export function endpointsFor({ state }: World, event: { account?: string }): Endpoint[] {
  return state.endpoints.filter(({ connect }) => !connect === !event.account);
}
