import { z } from "zod";
import { currencyCode } from "../balance/currencies.ts";
import { permissions, type Permission } from "../permissions/names.ts";
import type { World } from "../world/world.ts";

/** How the platform's Stripe account is set up. The defaults are those of a new account. */
export interface Settings {
  /** Which API makes connected accounts: `v2` (the default) on a new platform, `v1` on one with v2 blocked, or `both`. */
  accounts: "v2" | "v1" | "both";
  /** Whether Checkout Sessions use Managed Payments unless they say otherwise. Defaults to true. */
  managedPayments: boolean;
  /** Whether Stripe pays the platform's balance out daily (`automatic`, the default) or only when asked. */
  payoutSchedule: "automatic" | "manual";
  /** The euro cents that an automatic payout leaves in the platform's balance. Defaults to 0. */
  minimumBalance: number;
  /** The currencies besides EUR that the platform has a bank account in, which are not converted. Defaults to none. */
  settlementCurrencies: string[];
  /** What the API key may not do, as if it were a restricted key. Defaults to nothing. */
  deniedPermissions: Permission[];
}

export const defaultSettings = (): Settings => ({
  accounts: "v2",
  managedPayments: true,
  payoutSchedule: "automatic",
  minimumBalance: 0,
  settlementCurrencies: [],
  deniedPermissions: [],
});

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
