import type Stripe from "stripe";
import { emit, snapshot } from "../events/emit.ts";
import type { World } from "../world/world.ts";

export function updateCustomer(world: World, customer: Stripe.Customer, fields: Partial<Stripe.Customer>): void {
  const changes = snapshot(customer);
  Object.assign(customer, fields);
  const previous = changes();
  if (previous) emit(world, "customer.updated", customer, previous);
}
