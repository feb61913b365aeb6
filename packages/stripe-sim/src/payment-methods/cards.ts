import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import type { CardBehaviour } from "../world/state.ts";
import { get, insert, linked, where, type World } from "../world/world.ts";

/** A card that works, attached to the customer if there is one. */
export function createCard(world: World, customer: Stripe.Customer | undefined): Stripe.PaymentMethod {
  const card = insert(world, "payment_method", {
    id: newId(world, "pm"),
    object: "payment_method",
    allow_redisplay: "limited",
    billing_details: { address: null, email: customer?.email ?? null, name: null, phone: null, tax_id: null },
    card: {
      brand: "visa",
      checks: null,
      country: "DE",
      display_brand: "visa",
      exp_month: 12,
      exp_year: 2099,
      funding: "credit",
      generated_from: null,
      last4: "4242",
      networks: null,
      regulated_status: null,
      three_d_secure_usage: { supported: true },
      wallet: null,
    },
    created: world.now,
    customer: customer?.id ?? null,
    customer_account: null,
    livemode: world.livemode,
    metadata: {},
    type: "card",
  });
  if (customer) emit(world, "payment_method.attached", card);
  return card;
}

export function detachCard(world: World, cardId: string): Stripe.PaymentMethod {
  const card = get(world, "payment_method", cardId);
  if (!card.customer) throw invalid(`${card.id} is not attached to a customer, so it cannot be detached.`);
  const customer = linked(world, "customer", card.customer).id;
  card.customer = null;
  emit(world, "payment_method.detached", card, { customer });
  for (const subscription of where(world, "subscription", "customer", customer)) {
    if (subscription.default_payment_method !== card.id || subscription.status === "canceled") continue;
    subscription.default_payment_method = null;
    emit(world, "customer.subscription.updated", subscription, { default_payment_method: card.id });
  }
  return card;
}

export function setCard(world: World, customerId: string, behaviour: CardBehaviour): void {
  world.state.cardBehaviours[get(world, "customer", customerId).id] = behaviour;
}

export function cardBehaviourOf(world: World, customer: Stripe.Customer): CardBehaviour {
  return world.state.cardBehaviours[customer.id] ?? "ok";
}
