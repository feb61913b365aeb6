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

export function fail(world: World, { intent, charge }: Attempt): void {
  const error =
    charge.payment_method_details?.type === "card"
      ? { code: "card_declined", decline_code: "generic_decline", message: "Your card was declined." }
      : { code: "insufficient_funds", message: "The bank account has insufficient funds." };
  charge.status = "failed";
  charge.failure_code = error.code;
  charge.failure_message = error.message;
  intent.status = "requires_payment_method";
  intent.payment_method = null;
  intent.last_payment_error = { type: "card_error", charge: charge.id, ...error };
  emit(world, "charge.failed", charge);
  emit(world, "payment_intent.payment_failed", intent);
}

export function cancel(world: World, intent: Stripe.PaymentIntent): void {
  intent.status = "canceled";
  intent.canceled_at = world.now;
  intent.cancellation_reason = "automatic";
  emit(world, "payment_intent.canceled", intent);
}
