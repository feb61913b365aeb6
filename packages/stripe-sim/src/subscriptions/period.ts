import type Stripe from "stripe";
import { recurrenceOf } from "../prices/recurring.ts";
import type { SubscriptionDetails } from "../world/state.ts";
import { schedule, type World } from "../world/world.ts";
import { cycleEnd } from "./calendar.ts";

/** A subscription here has exactly one item, which carries its period. */
export function itemOf({ id, items }: Stripe.Subscription): Stripe.SubscriptionItem {
  const [item] = items.data;
  if (!item) throw new Error(`${id} has no item`);
  return item;
}

export function detailsOf({ state }: World, { id }: Stripe.Subscription): SubscriptionDetails {
  const details = state.subscriptionDetails[id];
  if (!details) throw new Error(`${id} has no details`);
  return details;
}

/** Where the current period ends unless a cancellation cuts it short. */
export function fullPeriodEnd(subscription: Stripe.Subscription): number {
  if (subscription.status === "trialing") return Number(subscription.trial_end);
  const item = itemOf(subscription);
  return cycleEnd(subscription.billing_cycle_anchor, item.current_period_start, recurrenceOf(item.price));
}

/** Sets the period's end from its start, the price and any cancellation, and puts that moment on the agenda. */
export function planPeriodEnd(world: World, subscription: Stripe.Subscription): void {
  const item = itemOf(subscription);
  if (subscription.cancel_at_period_end) subscription.cancel_at = fullPeriodEnd(subscription);
  const end = Math.min(fullPeriodEnd(subscription), subscription.cancel_at ?? Infinity);
  if (end === item.current_period_end) return;
  item.current_period_end = end;
  schedule(world, { at: end, name: "end_period", subject: subscription.id });
}
