import type Stripe from "stripe";
import { follow, linked, where, type World } from "../world/world.ts";

export function subscriptionOf(world: World, invoice: Stripe.Invoice): Stripe.Subscription | undefined {
  return follow(world, "subscription", invoice.parent?.subscription_details?.subscription);
}

/** Oldest first. */
export function invoicesOf(world: World, subscription: Stripe.Subscription): Stripe.Invoice[] {
  return where(world, "invoice", "customer", linked(world, "customer", subscription.customer).id).filter(
    ({ parent }) => parent?.subscription_details?.subscription === subscription.id,
  );
}
