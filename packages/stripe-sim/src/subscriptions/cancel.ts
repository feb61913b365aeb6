import type Stripe from "stripe";
import { missing } from "../api/errors.ts";
import { emit, snapshot } from "../events/emit.ts";
import { invoicesOf } from "../invoices/find.ts";
import { get, type World } from "../world/world.ts";
import { cancellationDetails } from "./create.ts";
import { detailsOf } from "./period.ts";

/** Stripe answers a second cancellation as if the subscription did not exist, although it can still be retrieved. */
export function cancelOnRequest(world: World, id: string): Stripe.Subscription {
  const subscription = get(world, "subscription", id);
  if (subscription.status === "canceled") throw missing("subscription", id);
  cancelNow(world, subscription, "cancellation_requested");
  return subscription;
}

/** Nothing is refunded, and pending prorations are dropped. */
export function cancelNow(
  world: World,
  subscription: Stripe.Subscription,
  reason: "cancellation_requested" | "payment_failed",
): void {
  detailsOf(world, subscription).pending = [];
  subscription.cancel_at = null;
  subscription.cancel_at_period_end = false;
  subscription.canceled_at = world.now;
  subscription.cancellation_details = cancellationDetails(reason);
  stopCollecting(world, subscription);
  markEnded(world, subscription);
}

export function markEnded(world: World, subscription: Stripe.Subscription): void {
  subscription.status = "canceled";
  subscription.ended_at = world.now;
  emit(world, "customer.subscription.deleted", subscription);
}

/** Unpaid invoices stay as they are, and an open one can still be paid. */
export function stopCollecting(world: World, subscription: Stripe.Subscription): void {
  for (const invoice of invoicesOf(world, subscription).filter(({ auto_advance }) => auto_advance)) {
    const changes = snapshot(invoice);
    invoice.auto_advance = false;
    invoice.automatically_finalizes_at = null;
    invoice.next_payment_attempt = null;
    emit(world, "invoice.updated", invoice, changes());
  }
}
