import type Stripe from "stripe";
import { formatAmount } from "../balance/currencies.ts";

export function recurrenceOf({ id, recurring }: Stripe.Price): Stripe.Price.Recurring {
  if (!recurring) throw new Error(`${id} does not recur`);
  return recurring;
}

export function formatRecurring(price: Stripe.Price, quantity: number): string {
  const { interval, interval_count: count } = recurrenceOf(price);
  const period = count === 1 ? interval : `${count} ${interval}s`;
  return `${formatAmount(Number(price.unit_amount) * quantity, price.currency)} / ${period}`;
}

/** The same price under its older name, which Stripe still sends beside it. */
export function toPlan(price: Stripe.Price): Stripe.Plan {
  const { id, active, billing_scheme, created, currency, livemode, metadata, nickname, product } = price;
  return {
    id,
    object: "plan",
    ...recurrenceOf(price),
    active,
    amount: price.unit_amount,
    amount_decimal: price.unit_amount_decimal,
    billing_scheme,
    created,
    currency,
    livemode,
    metadata,
    nickname,
    product,
    tiers_mode: null,
    transform_usage: null,
  };
}
