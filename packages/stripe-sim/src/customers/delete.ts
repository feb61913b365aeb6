import type Stripe from "stripe";
import { missing } from "../api/errors.ts";
import { emit } from "../events/emit.ts";
import { detachCard } from "../payment-methods/cards.ts";
import { cancelNow } from "../subscriptions/cancel.ts";
import { get, where, type World } from "../world/world.ts";

export const isDeleted = (world: World, id: string) => world.state.deletedCustomers.includes(id);

/** The customer that a request names. A deleted one is refused as if it had never existed. */
export function liveCustomer(world: World, id: string, param?: string): Stripe.Customer {
  if (isDeleted(world, id)) throw missing("customer", id, param);
  return get(world, "customer", id, param);
}

export const tombstone = (id: string): Stripe.DeletedCustomer => ({ id, object: "customer", deleted: true });

/** Also cancels the customer's subscriptions at once, and removes their cards. */
export function deleteCustomer(world: World, id: string): Stripe.DeletedCustomer {
  const customer = liveCustomer(world, id);
  for (const subscription of where(world, "subscription", "customer", id))
    if (subscription.status !== "canceled") cancelNow(world, subscription, "cancellation_requested");
  for (const card of where(world, "payment_method", "customer", id)) if (card.customer) detachCard(world, card.id);
  world.state.deletedCustomers.push(id);
  emit(world, "customer.deleted", customer);
  return tombstone(id);
}
