import type Stripe from "stripe";
import { captureLater, captureNow } from "../charges/capture.ts";
import { createCharge, type Payer } from "../charges/create.ts";
import { emit } from "../events/emit.ts";
import type { World } from "../world/world.ts";

/** One try at collecting a PaymentIntent, which makes one Charge. */
export interface Attempt {
  intent: Stripe.PaymentIntent;
  charge: Stripe.Charge;
}

export function beginAttempt(world: World, intent: Stripe.PaymentIntent, payer: Payer): Attempt {
  const charge = createCharge(world, intent, payer);
  intent.latest_charge = charge.id;
  intent.payment_method = charge.payment_method;
  intent.last_payment_error = null;
  intent.next_action = null;
  intent.canceled_at = null;
  intent.cancellation_reason = null;
  return { intent, charge };
}

export function awaitBank(world: World, { intent, charge }: Attempt): void {
  intent.status = "processing";
  emit(world, "charge.pending", charge);
  emit(world, "payment_intent.processing", intent);
}

export function succeed(world: World, { intent, charge }: Attempt): void {
  charge.status = "succeeded";
  charge.outcome = {
    advice_code: null,
    network_advice_code: null,
    network_decline_code: null,
    network_status: "approved_by_network",
    reason: null,
    risk_level: "normal",
    seller_message: "Payment complete.",
    type: "authorized",
  };
  charge.paid = true;
  charge.captured = true;
  charge.amount_captured = charge.amount;
  charge.receipt_url = `${world.origin}/receipts/${charge.id}`;
  if (intent.capture_method === "automatic_async") captureLater(world, charge);
  else captureNow(world, charge);
  intent.status = "succeeded";
  intent.amount_received = charge.amount;
  emit(world, "charge.succeeded", charge);
  emit(world, "payment_intent.succeeded", intent);
}

export const refusals = {
  declined: { code: "card_declined", decline_code: "generic_decline", message: "Your card was declined." },
  authentication_required: {
    code: "authentication_required",
    decline_code: "authentication_required",
    message: "Your card was declined. This transaction requires authentication.",
  },
  bounced: { code: "insufficient_funds", message: "The bank account has insufficient funds." },
};

export function fail(world: World, { intent, charge }: Attempt, reason: keyof typeof refusals): void {
  const error = refusals[reason];
  charge.status = "failed";
  charge.failure_code = error.code;
  charge.failure_message = error.message;
  intent.status = "requires_payment_method";
  intent.payment_method = null;
  intent.last_payment_error = { type: "card_error", charge: charge.id, ...error };
  emit(world, "charge.failed", charge);
  emit(world, "payment_intent.payment_failed", intent);
}

/** The bank wants the customer to authenticate. There is no charge until they have. */
export function awaitCustomer(world: World, intent: Stripe.PaymentIntent, card: string): void {
  intent.status = "requires_action";
  intent.payment_method = card;
  intent.last_payment_error = null;
  intent.next_action = { type: "use_stripe_sdk", use_stripe_sdk: {} };
  emit(world, "payment_intent.requires_action", intent);
}

export function cancel(
  world: World,
  intent: Stripe.PaymentIntent,
  reason: Stripe.PaymentIntent["cancellation_reason"] = "automatic",
): void {
  intent.next_action = null;
  intent.status = "canceled";
  intent.canceled_at = world.now;
  intent.cancellation_reason = reason;
  emit(world, "payment_intent.canceled", intent);
}
