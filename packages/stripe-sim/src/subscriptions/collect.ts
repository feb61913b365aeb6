import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { captureNext } from "../charges/capture.ts";
import { emit, snapshot } from "../events/emit.ts";
import { finalize } from "../invoices/finalize.ts";
import { invoicesOf, subscriptionOf } from "../invoices/find.ts";
import { markPaidOutOfBand, payByCard, refuseCard } from "../invoices/pay.ts";
import { cardBehaviourOf } from "../payment-methods/cards.ts";
import { daySeconds, follow, get, linked, schedule, type World } from "../world/world.ts";
import { cancelNow } from "./cancel.ts";

/** After each failure in turn. One more failure cancels the subscription. */
const retryWaitsSeconds = [3, 5, 7].map((days) => days * daySeconds);

export function collectIfDue(world: World, invoiceId: string): void {
  const invoice = get(world, "invoice", invoiceId);
  const subscription = subscriptionOf(world, invoice);
  if (subscription && invoice.next_payment_attempt === world.now) collect(world, subscription, invoice);
}

/** Finalizes an invoice if it is a draft, and charges the subscription's card in the customer's absence. */
export function collect(world: World, subscription: Stripe.Subscription, invoice: Stripe.Invoice): void {
  if (invoice.status === "draft") finalize(world, invoice);
  if (invoice.status === "open") attempt(world, subscription, invoice);
  const isGivenUp = invoice.status === "open" && invoice.next_payment_attempt === null;
  if (isGivenUp && subscription.status !== "canceled") cancelNow(world, subscription, "payment_failed");
  else followLatestInvoice(world, subscription);
}

function attempt(world: World, subscription: Stripe.Subscription, invoice: Stripe.Invoice): void {
  const card = follow(world, "payment_method", subscription.default_payment_method);
  const behaviour = cardBehaviourOf(world, linked(world, "customer", invoice.customer));
  const changes = snapshot(invoice);
  const waitSeconds = retryWaitsSeconds[invoice.attempt_count++];
  if (card?.customer && behaviour === "ok") return captureNext(world, payByCard(world, invoice, card.id));

  invoice.attempted = true;
  invoice.auto_advance = waitSeconds !== undefined;
  invoice.next_payment_attempt = waitSeconds === undefined ? null : world.now + waitSeconds;
  if (card?.customer && behaviour !== "ok") refuseCard(world, invoice, card.id, behaviour);
  emit(world, "invoice.updated", invoice, changes());
  emit(world, "invoice.payment_failed", invoice);
  if (invoice.next_payment_attempt) {
    schedule(world, { at: invoice.next_payment_attempt, name: "collect_invoice", subject: invoice.id });
  }
}

/** Only the latest finalized invoice counts, so an active subscription may have older ones unpaid. */
export function followLatestInvoice(world: World, subscription: Stripe.Subscription): void {
  const { status: previous } = subscription;
  if (previous === "canceled" || previous === "trialing") return;
  const latest = invoicesOf(world, subscription).findLast(({ status }) => status !== "draft");
  subscription.status = latest?.status === "open" ? "past_due" : "active";
  if (subscription.status !== previous)
    emit(world, "customer.subscription.updated", subscription, { status: previous });
}

export function payInvoice(world: World, invoiceId: string): Stripe.Invoice {
  return settle(world, invoiceId, (invoice) => captureNext(world, payByCard(world, invoice, undefined)));
}

export function payOutOfBand(world: World, invoiceId: string): Stripe.Invoice {
  return settle(world, invoiceId, (invoice) => markPaidOutOfBand(world, invoice));
}

/** Paying a draft finalizes it first, which may leave nothing to pay. */
function settle(world: World, invoiceId: string, pay: (invoice: Stripe.Invoice) => void): Stripe.Invoice {
  const invoice = get(world, "invoice", invoiceId);
  if (invoice.status === "paid") throw invalid(`${invoice.id} is already paid.`);
  if (invoice.status === "draft") finalize(world, invoice);
  if (invoice.status === "open") pay(invoice);
  const subscription = subscriptionOf(world, invoice);
  if (subscription) followLatestInvoice(world, subscription);
  return invoice;
}
