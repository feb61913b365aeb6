import { sum, type Money } from "@moneyspine/money";
import { fromStripe } from "./amounts.ts";
import { call } from "./call.ts";
import type { Runtime } from "./runtime.ts";

/** The platform's balance, or a connected account's, in each currency. Pending funds count. */
export async function readBalance(runtime: Runtime, stripeAccount?: string): Promise<Money[]> {
  const { available, pending } = await call(runtime, (sdk) => sdk.v1.balance.retrieve({}, { stripeAccount }));
  const parts = [...available, ...pending].map((part) => fromStripe(part.amount, part.currency));
  return [...Map.groupBy(parts, (part) => part.currency)].map(([currency, own]) => sum(own, currency));
}
