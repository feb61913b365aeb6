import type Stripe from "stripe";
import { emit } from "../events/emit.ts";
import { refusals } from "../payment-intents/attempt.ts";
import { newId } from "../world/random.ts";
import { insert, type World } from "../world/world.ts";

type Terms = Partial<Pick<Stripe.SetupIntent, "customer" | "description" | "metadata">>;

export function createSetupIntent(world: World, terms: Terms): Stripe.SetupIntent {
  const id = newId(world, "seti");
  const intent = insert(world, "setup_intent", {
    id,
    object: "setup_intent",
    allowed_payment_method_types: null,
    application: null,
    automatic_payment_methods: null,
    cancellation_reason: null,
    client_secret: `${id}_${newId(world, "secret")}`,
    created: world.now,
    customer: terms.customer ?? null,
    description: terms.description ?? null,
    excluded_payment_method_types: null,
    last_setup_error: null,
    latest_attempt: null,
    livemode: world.livemode,
    mandate: null,
    metadata: terms.metadata ?? {},
    next_action: null,
    on_behalf_of: null,
    payment_method: null,
    payment_method_configuration_details: null,
    payment_method_options: null,
    payment_method_types: ["card"],
    single_use_mandate: null,
    status: "requires_payment_method",
    usage: "off_session",
  });
  emit(world, "setup_intent.created", intent);
  return intent;
}

export function succeedSetup(world: World, intent: Stripe.SetupIntent, card: Stripe.PaymentMethod): void {
  intent.status = "succeeded";
  intent.customer = card.customer;
  intent.payment_method = card.id;
  intent.last_setup_error = null;
  intent.cancellation_reason = null;
  emit(world, "setup_intent.succeeded", intent);
}

export function failSetup(world: World, intent: Stripe.SetupIntent): void {
  intent.last_setup_error = { type: "card_error", ...refusals.declined };
  emit(world, "setup_intent.setup_failed", intent);
}

export function cancelSetup(world: World, intent: Stripe.SetupIntent): void {
  intent.status = "canceled";
  intent.cancellation_reason = "abandoned";
  emit(world, "setup_intent.canceled", intent);
}
