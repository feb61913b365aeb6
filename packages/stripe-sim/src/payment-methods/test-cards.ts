import type Stripe from "stripe";
import { invalid, missing } from "../api/errors.ts";
import { liveCustomer } from "../customers/delete.ts";
import { testCards, type TestCard } from "../world/state.ts";
import { find, type World } from "../world/world.ts";
import { createCard } from "./cards.ts";

/** Attaching one of Stripe's test payment methods makes a new card, which behaves as that name says. */
export function attachTestCard(world: World, name: string, customerId: string): Stripe.PaymentMethod {
  if (find(world, "payment_method", name)) throw invalid("The simulator attaches only test payment methods.");
  const known = testCards.find((candidate) => candidate === name);
  if (!known || world.livemode) throw missing("payment_method", name);
  const card = createCard(world, liveCustomer(world, customerId, "customer"));
  world.state.testCards[card.id] = known;
  return card;
}

export function testCardOf({ state }: World, { payment_method: cardId }: Stripe.Charge): TestCard | undefined {
  return cardId === null ? undefined : state.testCards[cardId];
}
