import { z } from "zod";
import type { World } from "../world/world.ts";

/** How the platform's Stripe account is set up. The defaults are those of a new account. */
export interface Settings {
  /** Which API makes connected accounts: `v2` (the default) on a new platform, `v1` on one with v2 blocked, or `both`. */
  accounts: "v2" | "v1" | "both";
  /** Whether Checkout Sessions use Managed Payments unless they say otherwise. Defaults to true. */
  managedPayments: boolean;
}

export const defaultSettings = (): Settings => ({
  accounts: "v2",
  managedPayments: true,
});

export const settingsChanges = z
  .object({
    accounts: z.enum(["v2", "v1", "both"]),
    managedPayments: z.boolean(),
  })
  .partial();

/** Changes the settings that are given, and returns them all. */
export function configure({ state }: Pick<World, "state">, changes: Partial<Settings> = {}): Settings {
  const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined);
  return Object.assign(state.settings, Object.fromEntries(given));
}
