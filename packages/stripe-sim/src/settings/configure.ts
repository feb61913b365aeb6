import { z } from "zod";
import { currencyCode } from "../balance/currencies.ts";
import { permissions } from "../permissions/names.ts";
import type { World } from "../world/world.ts";
import type { Settings } from "./settings.ts";

export const settingsChanges = z
  .object({
    accounts: z.enum(["v2", "v1", "both"]),
    managedPayments: z.boolean(),
    payoutSchedule: z.enum(["automatic", "manual"]),
    minimumBalance: z.int().min(0),
    settlementCurrencies: z.array(currencyCode),
    deniedPermissions: permissions,
  })
  .partial();

/** Changes the settings that are given, and returns them all. */
export function configure({ state }: Pick<World, "state">, changes: Partial<Settings> = {}): Settings {
  const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined);
  return Object.assign(state.settings, Object.fromEntries(given));
}
