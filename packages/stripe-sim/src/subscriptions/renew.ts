import type Stripe from "stripe";
import { emit, snapshot } from "../events/emit.ts";
import { get, hourSeconds, schedule, type World } from "../world/world.ts";
import { billPeriod } from "./billables.ts";
import { markEnded, stopCollecting } from "./cancel.ts";
import { invoicePending } from "./invoice.ts";
import { detailsOf, itemOf, planPeriodEnd } from "./period.ts";

/** Renews or ends a subscription, unless its period has moved since this was planned. */
export function endPeriod(world: World, id: string): void {
  const subscription = get(world, "subscription", id);
  const item = itemOf(subscription);
  const { current_period_start: lastStart, current_period_end: end } = item;
  if (subscription.status === "canceled" || end !== world.now) return;

  if (subscription.cancel_at === end) {
    stopCollecting(world, subscription);
    if (detailsOf(world, subscription).pending.length > 0) draftCycleInvoice(world, subscription, lastStart);
    return markEnded(world, subscription);
  }
  // The period moves on, and a trial becomes active, before anything has been paid.
  const changes = snapshot(subscription);
  if (subscription.status === "trialing") subscription.status = "active";
  item.current_period_start = end;
  planPeriodEnd(world, subscription);
  billPeriod(world, subscription);
  draftCycleInvoice(world, subscription, lastStart);
  emit(world, "customer.subscription.updated", subscription, changes());
}

export function warnOfTrialEnd(world: World, id: string): void {
  const subscription = get(world, "subscription", id);
  if (subscription.status === "trialing") emit(world, "customer.subscription.trial_will_end", subscription);
}

/** The invoice's own period looks back at the one that ended. Its lines name the one that is paid for. */
function draftCycleInvoice(world: World, subscription: Stripe.Subscription, lastStart: number): void {
  const at = world.now + hourSeconds;
  const invoice = invoicePending(world, subscription, {
    auto_advance: true,
    automatically_finalizes_at: at,
    billing_reason: "subscription_cycle",
    next_payment_attempt: at,
    period_start: lastStart,
  });
  schedule(world, { at, name: "collect_invoice", subject: invoice.id });
}
