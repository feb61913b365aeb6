import type { Permission } from "../permissions/names.ts";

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
