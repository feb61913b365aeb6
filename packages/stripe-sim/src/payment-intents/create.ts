import type Stripe from "stripe";
import { applicationOf } from "../accounts/application.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { insert, type World } from "../world/world.ts";

type Terms = Pick<Stripe.PaymentIntent, "amount" | "currency" | "customer" | "payment_method_types"> &
  Partial<Stripe.PaymentIntent>;

export function createPaymentIntent(world: World, terms: Terms): Stripe.PaymentIntent {
  const id = newId(world, "pi");
  const intent = insert(world, "payment_intent", {
    id,
    object: "payment_intent",
    allowed_payment_method_types: null,
    amount_capturable: 0,
    amount_received: 0,
    application: world.account ? applicationOf(world) : null,
    application_fee_amount: null,
    automatic_payment_methods: null,
    canceled_at: null,
    cancellation_reason: null,
    capture_method: "automatic_async",
    client_secret: `${id}_${newId(world, "secret")}`,
    confirmation_method: "automatic",
    created: world.now,
    customer_account: null,
    description: null,
    excluded_payment_method_types: null,
    last_payment_error: null,
    latest_charge: null,
    livemode: world.livemode,
    managed_payments: null,
    metadata: {},
    next_action: null,
    on_behalf_of: null,
    payment_method: null,
    payment_method_configuration_details: null,
    payment_method_options: null,
    payment_record: null,
    processing: null,
    receipt_email: null,
    review: null,
    setup_future_usage: null,
    shipping: null,
    source: null,
    statement_descriptor: null,
    statement_descriptor_suffix: null,
    status: "requires_payment_method",
    transfer_data: null,
    transfer_group: terms.transfer_data ? `group_${id}` : null,
    ...structuredClone(terms),
  });
  emit(world, "payment_intent.created", intent);
  return intent;
}
