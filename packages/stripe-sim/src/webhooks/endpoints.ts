import { z } from "zod";
import { parseParams } from "../api/params.ts";
import { isOfTypes } from "../events/types.ts";
import { newId } from "../world/random.ts";
import type { Endpoint, StoredEndpoint } from "../world/state.ts";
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
export function addEndpoint(world: World, endpoint: Omit<StoredEndpoint, "id" | "created">): StoredEndpoint {
  const { state } = world;
  const stored = { ...endpoint, id: newId(world, "we"), created: world.now };
  const others = state.endpoints.filter(({ url, connect }) => url !== endpoint.url || !connect !== !endpoint.connect);
  state.endpoints = [...others, stored];
  return stored;
}

export function setEndpoint(world: World, options: Endpoint): void {
  addEndpoint(world, parseParams(endpointOptions, options));
}

export function endpointsFor({ state }: World, event: { account?: string; type: string }): Endpoint[] {
  return state.endpoints.filter(
    ({ connect, disabled, enabledEvents }) =>
      !connect === !event.account && !disabled && isOfTypes(event.type, enabledEvents),
  );
}
