import type Stripe from "stripe";
import { nearestFromStripe } from "./amounts.ts";
import { call } from "./call.ts";
import { stripeId } from "./fields.ts";
import type { Runtime } from "./runtime.ts";

export interface ListedPrice {
  id: string;
  stripeProductId: string;
  currency: string;
  amountMinor: bigint | null;
  /** How often it recurs, as in `3 month`. */
  cadence: string | null;
}

export const toListedPrice = (price: Stripe.Price): ListedPrice => ({
  id: price.id,
  stripeProductId: stripeId(price.product) ?? "",
  currency: price.currency.toUpperCase(),
  amountMinor: price.unit_amount === null ? null : nearestFromStripe(price.unit_amount, price.currency).amountMinor,
  cadence: price.recurring && `${price.recurring.interval_count} ${price.recurring.interval}`,
});

export async function readPrice(runtime: Runtime, id: string): Promise<ListedPrice> {
  return toListedPrice(await call(runtime, (sdk) => sdk.v1.prices.retrieve(id)));
}
