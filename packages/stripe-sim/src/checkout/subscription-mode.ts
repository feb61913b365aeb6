import type Stripe from "stripe";
import { beginAttempt, cancel, fail } from "../payment-intents/attempt.ts";
import { createPaymentIntent } from "../payment-intents/create.ts";
import { startInCheckout } from "../subscriptions/start.ts";
import { follow, link, linked, type World } from "../world/world.ts";
import { buyerEmail, requireCustomer } from "./buyer.ts";

type Session = Stripe.Checkout.Session;

/** The payment belongs to the first invoice, so the session's `payment_intent` stays null. */
export function subscribe(world: World, session: Session): void {
  const { lineItems = [], subscriptionData, declinedIntent, taxRates } = world.state.sessionDetails[session.id] ?? {};
  const { subscription, invoice } = startInCheckout(world, {
    customer: requireCustomer(world, session),
    price: linked(world, "price", lineItems[0]?.price?.id),
    quantity: Number(lineItems[0]?.quantity),
    taxRates: taxRates?.[0]?.map((id) => linked(world, "tax_rate", id)),
    metadata: subscriptionData?.metadata,
    trialDays: subscriptionData?.trial_period_days,
  });
  const declined = follow(world, "payment_intent", declinedIntent);
  if (declined && declined.status !== "canceled") cancel(world, declined);

  link(world, "checkout.session", session, "subscription", subscription.id);
  session.invoice = invoice.id;
  session.amount_total = invoice.total;
  session.total_details = { amount_discount: 0, amount_shipping: 0, amount_tax: invoice.total_taxes?.[0]?.amount ?? 0 };
  if (session.payment_status === "unpaid") session.payment_status = "paid";
}

/** A declined card leaves a failed charge, and no subscription or invoice. */
export function declineSubscription(world: World, session: Session): void {
  const details = world.state.sessionDetails[session.id];
  const intent =
    follow(world, "payment_intent", details?.declinedIntent) ??
    createPaymentIntent(world, {
      amount: Number(session.amount_total),
      currency: String(session.currency),
      customer: session.customer,
      description: "Subscription creation",
      payment_method_types: session.payment_method_types,
    });
  if (details) details.declinedIntent = intent.id;
  fail(world, beginAttempt(world, intent, { method: "card", email: buyerEmail(world, session) }), "declined");
}
