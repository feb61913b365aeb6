import type Stripe from "stripe";
import { capturedCharge } from "../charges/capture.ts";
import { emit } from "../events/emit.ts";
import { newId } from "../world/random.ts";
import { insert, type World } from "../world/world.ts";

export function warnOfFraud(world: World, chargeId: string): Stripe.Radar.EarlyFraudWarning {
  const charge = capturedCharge(world, chargeId);
  const warning = insert(world, "radar.early_fraud_warning", {
    id: newId(world, "issfr"),
    object: "radar.early_fraud_warning",
    actionable: !charge.disputed && !charge.refunded,
    charge: charge.id,
    created: world.now,
    fraud_type: "made_with_stolen_card",
    livemode: world.livemode,
    payment_intent: charge.payment_intent ?? undefined,
  });
  emit(world, "radar.early_fraud_warning.created", warning);
  return warning;
}
