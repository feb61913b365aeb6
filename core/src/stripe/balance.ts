import { sum, type Money } from "@moneyspine/money";
import { ProviderRefusal } from "../platform/failures.ts";
import { fromStripe } from "./amounts.ts";
import { call } from "./call.ts";
import { send, type StripeClient } from "./client.ts";
import { isForbidden } from "./permissions.ts";
import type { Runtime } from "./runtime.ts";

/** The platform's balance, or a connected account's, in each currency. Pending funds count. */
export async function readBalance(runtime: Runtime, stripeAccount?: string): Promise<Money[]> {
  const { available, pending } = await call(runtime, (sdk) => sdk.v1.balance.retrieve({}, { stripeAccount }));
  const parts = [...available, ...pending].map((part) => fromStripe(part.amount, part.currency));
  return [...Map.groupBy(parts, (part) => part.currency)].map(([currency, own]) => sum(own, currency));
}

/** How Stripe pays the platform's balance out to its bank. Only `doctor` asks, so a 403 raises no notice. */
export async function readPayoutSchedule(stripe: StripeClient) {
  const { settings } = await send(stripe, (sdk) => sdk.v1.accounts.retrieveCurrent());
  const interval = settings?.payouts?.schedule.interval ?? "automatic";
  const balance = await send(stripe, (sdk) => sdk.v1.balanceSettings.retrieve()).catch((error: unknown) => {
    if (error instanceof ProviderRefusal || isForbidden(error)) return undefined;
    throw error;
  });
  const minimums = Object.entries(balance?.payments.payouts?.minimum_balance_by_currency ?? {});
  return {
    interval,
    minimumBalances: minimums.flatMap(([currency, units]) => (units > 0 ? fromStripe(units, currency) : [])),
  };
}
