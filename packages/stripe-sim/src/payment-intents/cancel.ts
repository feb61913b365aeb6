import type Stripe from "stripe";
import { z } from "zod";
import { invalid } from "../api/errors.ts";
import { paymentBy } from "../invoice-payments/find.ts";
import { get, where, type World } from "../world/world.ts";
import { cancel } from "./attempt.ts";

export const cancelParams = z.strictObject({
  cancellation_reason: z.enum(["abandoned", "duplicate", "fraudulent", "requested_by_customer"]).optional(),
});

export function cancelOnRequest(world: World, params: z.output<typeof cancelParams>, id: string): Stripe.PaymentIntent {
  const intent = get(world, "payment_intent", id);
  if (intent.status === "succeeded" || intent.status === "canceled") {
    const message = `You cannot cancel this PaymentIntent because it has a status of ${intent.status}.`;
    throw invalid(message, undefined, "payment_intent_unexpected_state");
  }
  if (isFromCheckout(world, id))
    throw invalid("This PaymentIntent belongs to a Checkout Session. Expire that instead.");
  if (paymentBy(world, id)) throw invalid("This PaymentIntent belongs to an invoice, and cannot be canceled directly.");
  cancel(world, intent, params.cancellation_reason ?? null);
  return intent;
}

function isFromCheckout(world: World, id: string): boolean {
  return (
    where(world, "checkout.session", "payment_intent", id).length > 0 ||
    Object.values(world.state.sessionDetails).some(({ declinedIntent }) => declinedIntent === id)
  );
}
