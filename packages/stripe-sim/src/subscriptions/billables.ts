import type Stripe from "stripe";
import { roundAmount } from "../balance/shares.ts";
import { formatRecurring, recurrenceOf } from "../prices/recurring.ts";
import type { Billable, SubscriptionDetails } from "../world/state.ts";
import { get, linked, type World } from "../world/world.ts";
import { cycleEnd, formatDay } from "./calendar.ts";
import { detailsOf, fullPeriodEnd, itemOf } from "./period.ts";

type Billed = SubscriptionDetails["billed"];

function ownRates(subscription: Stripe.Subscription): Pick<Billable, "taxRates"> {
  const taxRates = itemOf(subscription).tax_rates?.map(({ id }) => id) ?? [];
  return taxRates.length > 0 ? { taxRates } : {};
}

/** Adds the period that has just begun to what is pending. */
export function billPeriod(world: World, subscription: Stripe.Subscription): void {
  const details = detailsOf(world, subscription);
  const { price, quantity = 1, current_period_start: start, current_period_end: end } = itemOf(subscription);
  details.billed = { price: price.id, quantity, until: end, ...ownRates(subscription) };
  const isTrial = subscription.status === "trialing";
  if (!isTrial && end < fullPeriodEnd(subscription)) {
    details.pending.push(...prorate(world, subscription, details.billed, start, "Remaining"));
    return;
  }
  const product = linked(world, "product", price.product);
  const unitAmount = isTrial ? 0 : Number(price.unit_amount);
  details.pending.push({
    amount: unitAmount * quantity,
    description: isTrial
      ? `Trial period for ${product.name}`
      : `${quantity} × ${product.name} (at ${formatRecurring(price, 1)})`,
    period: { start, end },
    price: price.id,
    product: product.id,
    proration: false,
    quantity,
    ...ownRates(subscription),
    unitAmount,
  });
}

/** Takes back what was billed for the time after `from`, at the price that it was billed at. */
export function creditFrom(world: World, subscription: Stripe.Subscription, from: number): void {
  const details = detailsOf(world, subscription);
  details.pending.push(...prorate(world, subscription, details.billed, from, "Unused"));
  details.billed.until = Math.min(details.billed.until, from);
}

/** Bills the rest of the period after `from`, at the item's price. */
export function debitFrom(world: World, subscription: Stripe.Subscription, from: number): void {
  const details = detailsOf(world, subscription);
  const { price, quantity = 1, current_period_end: until } = itemOf(subscription);
  if (from >= until) return;
  details.billed = { price: price.id, quantity, until, ...ownRates(subscription) };
  details.pending.push(...prorate(world, subscription, details.billed, from, "Remaining"));
}

/** By the second, as a share of the whole period. */
function prorate(
  world: World,
  subscription: Stripe.Subscription,
  { price: priceId, quantity, until, ...rates }: Billed,
  from: number,
  time: "Remaining" | "Unused",
): Billable[] {
  if (from >= until) return [];
  const price = get(world, "price", priceId);
  const product = linked(world, "product", price.product);
  const start = itemOf(subscription).current_period_start;
  const wholeSeconds = cycleEnd(subscription.billing_cycle_anchor, start, recurrenceOf(price)) - start;
  const share = (Number(price.unit_amount) * quantity * (until - from)) / wholeSeconds;
  return [
    {
      amount: roundAmount(time === "Unused" ? -share : share),
      description: `${time} time on ${product.name} after ${formatDay(from)}`,
      period: { start: from, end: until },
      price: price.id,
      product: product.id,
      proration: true,
      quantity,
      ...rates,
      unitAmount: null,
    },
  ];
}
