import type Stripe from "stripe";
import { roundAmount } from "../balance/shares.ts";
import { get, type World } from "../world/world.ts";

/** What one rate comes to, in the shape of a Checkout Session's breakdown. */
export interface Tax {
  amount: number;
  rate: Stripe.TaxRate;
  taxability_reason: "standard_rated" | "zero_rated";
  taxable_amount: number;
}

export const sumOf = (taxes: Tax[]) => taxes.reduce((sum, { amount }) => sum + amount, 0);

export function taxAt(rate: Stripe.TaxRate, amount: number, taxableAmount: number): Tax {
  const reason = rate.percentage === 0 ? "zero_rated" : "standard_rated";
  return { amount, rate, taxability_reason: reason, taxable_amount: taxableAmount };
}

/** Every rate applies to the amount less the inclusive taxes. */
export function taxesOn(world: World, amount: number, rateIds: string[]): Tax[] {
  const rates = rateIds.map((id) => get(world, "tax_rate", id));
  const inclusive = rates.filter((rate) => rate.inclusive);
  const grossPercentage = inclusive.reduce((sum, { percentage }) => sum + percentage, 100);
  const taxOf = ({ percentage }: Stripe.TaxRate) => roundAmount((amount * percentage) / grossPercentage);
  const taxable = inclusive.reduce((rest, rate) => rest - taxOf(rate), amount);
  return rates.map((rate) => taxAt(rate, taxOf(rate), taxable));
}

export function sumByRate(taxes: Tax[]): Tax[] {
  return [...Map.groupBy(taxes, ({ rate }) => rate)].map(([rate, parts]) =>
    taxAt(
      rate,
      sumOf(parts),
      parts.reduce((sum, part) => sum + part.taxable_amount, 0),
    ),
  );
}
