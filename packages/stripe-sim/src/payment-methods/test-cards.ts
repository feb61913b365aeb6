import type Stripe from "stripe";
import { invalid, missing } from "../api/errors.ts";
import { liveCustomer } from "../customers/delete.ts";
import { testCards, type TestCard } from "../world/state.ts";
import { find, type World } from "../world/world.ts";
import { createCard } from "./cards.ts";

/** Attaching one of Stripe's test payment methods makes a new card, which behaves as that name says. */
export function attachTestCard(world: World, name: string, customerId: string): Stripe.PaymentMethod {
  if (find(world, "payment_method", name)) throw invalid("The simulator attaches only test payment methods.");
  const known = testCardNamed(world, name);
  if (!known) throw missing("payment_method", name);
  return createTestCard(world, known, liveCustomer(world, customerId, "customer"));
}

export function testCardNamed(world: World, name: string): TestCard | undefined {
  return world.livemode ? undefined : testCards.find((candidate) => candidate === name);
}

export function createTestCard(
  world: World,
  name: TestCard,
  customer: Stripe.Customer | undefined,
): Stripe.PaymentMethod {
  const card = createCard(world, customer);
  world.state.testCards[card.id] = name;
  return card;
}

export function testCardOf({ state }: World, { payment_method: cardId }: Stripe.Charge): TestCard | undefined {
  return cardId === null ? undefined : state.testCards[cardId];
}
