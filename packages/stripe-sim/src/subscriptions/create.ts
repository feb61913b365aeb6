import type Stripe from "stripe";
import { toPlan } from "../prices/recurring.ts";
import { newId } from "../world/random.ts";
import { daySeconds, insert, schedule, type World } from "../world/world.ts";
import { planPeriodEnd } from "./period.ts";

export interface Terms {
  customer: Stripe.Customer;
  price: Stripe.Price;
  quantity: number;
  taxRates?: Stripe.TaxRate[];
  metadata?: Stripe.Metadata;
  trialDays?: number;
}

const trialWarningSeconds = 3 * daySeconds;

/** A subscription in its first period, for which nothing has been billed. */
export function createSubscription(world: World, terms: Terms, card: Stripe.PaymentMethod): Stripe.Subscription {
  const { customer, price, quantity, metadata, trialDays } = terms;
  const id = newId(world, "sub");
  const trialEnd = trialDays ? world.now + trialDays * daySeconds : null;
  const subscription = insert(world, "subscription", {
    id,
    object: "subscription",
    ...unusedFeatures(),
    billing_cycle_anchor: trialEnd ?? world.now,
    billing_mode: { type: "flexible", flexible: { proration_discounts: "included" }, updated_at: world.now },
    cancel_at: null,
    cancel_at_period_end: false,
    canceled_at: null,
    cancellation_details: cancellationDetails(null),
    collection_method: "charge_automatically",
    created: world.now,
    currency: price.currency,
    customer: customer.id,
    default_payment_method: card.id,
    ended_at: null,
    items: {
      object: "list",
      data: [createItem(world, id, terms)],
      has_more: false,
      url: `/v1/subscription_items?subscription=${id}`,
    },
    latest_invoice: null,
    livemode: world.livemode,
    metadata: { ...metadata },
    start_date: world.now,
    status: trialEnd ? "trialing" : "incomplete",
    trial_end: trialEnd,
    trial_settings: { end_behavior: { billing_cycle_anchor: null, missing_payment_method: "create_invoice" } },
    trial_start: trialEnd && world.now,
  });
  world.state.subscriptionDetails[id] = { billed: { price: price.id, quantity, until: world.now }, pending: [] };
  planPeriodEnd(world, subscription);
  if (trialEnd) {
    schedule(world, {
      at: Math.max(world.now, trialEnd - trialWarningSeconds),
      name: "warn_of_trial_end",
      subject: id,
    });
  }
  return subscription;
}

export function cancellationDetails(reason: "cancellation_requested" | "payment_failed" | null) {
  return { comment: null, feedback: null, feedback_option: null, reason };
}

function createItem(
  world: World,
  subscriptionId: string,
  { price, quantity, taxRates = [] }: Terms,
): Stripe.SubscriptionItem {
  return {
    id: newId(world, "si"),
    object: "subscription_item",
    billing_thresholds: null,
    created: world.now,
    current_period_end: world.now,
    current_period_start: world.now,
    current_trial: null,
    discounts: [],
    metadata: {},
    plan: toPlan(price),
    price,
    quantity,
    subscription: subscriptionId,
    tax_rates: taxRates,
  };
}

function unusedFeatures() {
  return {
    application: null,
    application_fee_percent: null,
    automatic_tax: { disabled_reason: null, enabled: false, liability: null },
    billing_cycle_anchor_config: null,
    billing_schedules: [],
    billing_thresholds: null,
    customer_account: null,
    days_until_due: null,
    default_source: null,
    default_tax_rates: [],
    description: null,
    discounts: [],
    invoice_settings: {
      account_tax_ids: null,
      custom_fields: null,
      description: null,
      footer: null,
      issuer: { type: "self" },
    },
    managed_payments: null,
    next_pending_invoice_item_invoice: null,
    on_behalf_of: null,
    pause_collection: null,
    payment_settings: null,
    pending_invoice_item_interval: null,
    pending_setup_intent: null,
    pending_update: null,
    schedule: null,
    test_clock: null,
    transfer_data: null,
  };
}
