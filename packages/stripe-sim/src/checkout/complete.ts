import type Stripe from "stripe";
import { emit } from "../events/emit.ts";
import { follow, type World } from "../world/world.ts";
import { buyerEmail } from "./buyer.ts";

export function complete(world: World, session: Stripe.Checkout.Session): void {
  session.status = "complete";
  session.url = null;
  session.customer_details = {
    address: follow(world, "customer", session.customer)?.address ?? null,
    business_name: null,
    email: buyerEmail(world, session),
    individual_name: null,
    name: null,
    phone: null,
    tax_exempt: "none",
    tax_ids: [],
  };
  if (session.consent_collection?.terms_of_service === "required") {
    session.consent = { promotions: null, terms_of_service: "accepted" };
  }
  emit(world, "checkout.session.completed", session);
}
