import type Stripe from "stripe";
import { createCustomer } from "../customers/create.ts";
import { updateCustomer } from "../customers/update.ts";
import { follow, link, type World } from "../world/world.ts";

type Session = Stripe.Checkout.Session;

export function buyerEmail(world: World, session: Session): string {
  return follow(world, "customer", session.customer)?.email ?? session.customer_email ?? "buyer@example.com";
}

/** The session's customer, who is created if need be and gets the email address that the buyer entered. */
export function requireCustomer(world: World, session: Session): Stripe.Customer {
  const email = buyerEmail(world, session);
  const customer = follow(world, "customer", session.customer) ?? createCustomer(world, { email });
  updateCustomer(world, customer, { email });
  link(world, "checkout.session", session, "customer", customer.id);
  return customer;
}

/** Saving a card is not a reason for Checkout to create a customer, but an invoice is. */
export function customerIfAny(world: World, session: Session): Stripe.Customer | undefined {
  const hasOne = session.customer || session.customer_creation === "always" || session.invoice_creation?.enabled;
  return hasOne ? requireCustomer(world, session) : undefined;
}
