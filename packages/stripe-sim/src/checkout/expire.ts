import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { emit } from "../events/emit.ts";
import { cancel } from "../payment-intents/attempt.ts";
import { cancelSetup } from "../setup-intents/lifecycle.ts";
import { follow, get, type World } from "../world/world.ts";

export function expireSession(world: World, id: string): Stripe.Checkout.Session {
  const session = get(world, "checkout.session", id);
  if (session.status !== "open") {
    throw invalid(`Only Checkout Sessions with a status of "open" can be expired. This one is "${session.status}".`);
  }
  const intent = follow(
    world,
    "payment_intent",
    session.payment_intent ?? world.state.sessionDetails[id]?.declinedIntent,
  );
  if (intent) cancel(world, intent);
  const setup = follow(world, "setup_intent", session.setup_intent);
  if (setup) cancelSetup(world, setup);
  session.status = "expired";
  session.url = null;
  emit(world, "checkout.session.expired", session);
  return session;
}

export function expireIfOpen(world: World, id: string): void {
  if (get(world, "checkout.session", id).status === "open") expireSession(world, id);
}
