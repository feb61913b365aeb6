import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { collectFee } from "../application-fees/collect.ts";
import { bookCharge } from "../balance/transactions.ts";
import { emit, snapshot } from "../events/emit.ts";
import { forwardCharge } from "../transfers/destination.ts";
import { get, hourSeconds, platformOf, schedule, type World } from "../world/world.ts";

export function captureNow(world: World, charge: Stripe.Charge): void {
  const transaction = bookCharge(world, charge);
  charge.balance_transaction = transaction.id;
  if (!world.account) return forwardCharge(world, charge);
  if (!charge.application_fee_amount) return;
  const payment = { accountId: world.account, paymentId: charge.id, availableOn: transaction.available_on };
  charge.application_fee = collectFee(platformOf(world), charge, payment).id;
}

export function captureLater(world: World, charge: Stripe.Charge): void {
  schedule(world, { at: world.now + hourSeconds, name: "finish_capture", subject: charge.id });
}

/** Finishes the capture once the rule that is running has returned, so that its answer still lacks the transaction. */
export function captureNext(world: World, charge: Stripe.Charge): void {
  schedule(world, { at: world.now, name: "finish_capture", subject: charge.id });
}

/** The second half of an asynchronous capture. Does nothing if the charge has its balance transaction. */
export function finishCapture(world: World, chargeId: string): void {
  const charge = get(world, "charge", chargeId);
  if (charge.balance_transaction !== null) return;
  const changes = snapshot(charge);
  captureNow(world, charge);
  emit(world, "charge.updated", charge, changes());
}

/** A charge that succeeded, with its capture finished, since nothing else can happen to it before that. */
export function capturedCharge(world: World, chargeId: string): Stripe.Charge {
  const charge = get(world, "charge", chargeId);
  if (!charge.paid) throw invalid(`${charge.id} has not succeeded.`);
  finishCapture(world, charge.id);
  return charge;
}
