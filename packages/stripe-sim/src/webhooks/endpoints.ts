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
});

/** Adds an endpoint, in place of any that has the same URL. */
export function setEndpoint({ state }: World, options: Endpoint): void {
  const endpoint = parseParams(endpointOptions, options);
  state.endpoints = [...state.endpoints.filter(({ url }) => url !== endpoint.url), endpoint];
}
