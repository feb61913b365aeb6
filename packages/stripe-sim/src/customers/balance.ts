import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { get, where, type World } from "../world/world.ts";
import { updateCustomer } from "./update.ts";

export function setCustomerBalance(world: World, customerId: string, balance: number): Stripe.Customer {
  const customer = get(world, "customer", customerId);
  updateCustomer(world, customer, { balance });
  return customer;
}

/** A customer has one balance, so everything that may draw on it must be in one currency. */
export function assertBillableIn(world: World, customer: Stripe.Customer, currency: string): void {
  if (!customer.currency || customer.currency === currency) return;
  const isSubscribed = where(world, "subscription", "customer", customer.id).some(
    ({ status }) => status !== "canceled",
  );
  const hasDraft = where(world, "invoice", "customer", customer.id).some(
    (invoice) => invoice.status === "draft" && invoice.auto_advance,
  );
  if (isSubscribed || hasDraft || customer.balance !== 0) {
    throw invalid(`You cannot combine currencies on a single customer. This one is billed in ${customer.currency}.`);
  }
}
