import type Stripe from "stripe";
import { createCard } from "../payment-methods/cards.ts";
import { succeedSetup } from "../setup-intents/lifecycle.ts";
import { linked, type World } from "../world/world.ts";
import { customerIfAny } from "./buyer.ts";

export function saveCard(world: World, session: Stripe.Checkout.Session): void {
  const card = createCard(world, customerIfAny(world, session));
  succeedSetup(world, linked(world, "setup_intent", session.setup_intent), card);
}
