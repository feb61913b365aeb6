import type Stripe from "stripe";
import { captureNext } from "../charges/capture.ts";
import { assertBillableIn } from "../customers/balance.ts";
import { createCustomer } from "../customers/create.ts";
import { liveCustomer } from "../customers/delete.ts";
import { emit } from "../events/emit.ts";
import { finalize } from "../invoices/finalize.ts";
import { payByCard } from "../invoices/pay.ts";
import { createCard } from "../payment-methods/cards.ts";
import { get, type World } from "../world/world.ts";
import { billPeriod } from "./billables.ts";
import { followLatestInvoice } from "./collect.ts";
import { createSubscription, type Terms } from "./create.ts";
import { invoicePending } from "./invoice.ts";

/** In Checkout, a subscription that has something to pay is announced as `incomplete` and becomes active after. */
export function startInCheckout(world: World, terms: Terms) {
  const { subscription, invoice, card } = begin(world, terms);
  emit(world, "customer.subscription.created", subscription);
  if (invoice.status === "open") payByCard(world, invoice, card.id);
  followLatestInvoice(world, subscription);
  return { subscription, invoice };
}

/** Made in the Dashboard or by another program, a subscription is paid before anyone hears of it. */
export function subscribeDirectly(
  world: World,
  options: { priceId: string; customerId?: string },
): Stripe.Subscription {
  const price = get(world, "price", options.priceId, "priceId");
  const customer = options.customerId
    ? liveCustomer(world, options.customerId, "customerId")
    : createCustomer(world, { email: "subscriber@example.com" });
  const { subscription, invoice, card } = begin(world, { customer, price, quantity: 1 });
  if (invoice.status === "open") captureNext(world, payByCard(world, invoice, card.id));
  subscription.status = "active";
  emit(world, "customer.subscription.created", subscription);
  return subscription;
}

function begin(world: World, terms: Terms) {
  assertBillableIn(world, terms.customer, terms.price.currency);
  const card = createCard(world, terms.customer);
  const subscription = createSubscription(world, terms, card);
  billPeriod(world, subscription);
  const invoice = invoicePending(world, subscription, { billing_reason: "subscription_create" });
  finalize(world, invoice);
  if (invoice.status === "paid" && subscription.status === "incomplete") subscription.status = "active";
  return { subscription, invoice, card };
}
