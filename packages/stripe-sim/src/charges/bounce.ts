import type Stripe from "stripe";
import { invalid } from "../api/errors.ts";
import { book, stripeFee } from "../balance/transactions.ts";
import { emit } from "../events/emit.ts";
import { fail } from "../payment-intents/attempt.ts";
import { reverse } from "../transfers/reverse.ts";
import { find, follow, linked, where, type World } from "../world/world.ts";
import { finishCapture } from "./capture.ts";

/** Fails a bank debit whose funds were credited. One that is still processing is credited first. */
export function bounceDebit(world: World, paymentId: string): Stripe.Charge {
  const charge = linked(world, "charge", find(world, "payment_intent", paymentId)?.latest_charge ?? paymentId);
  if (charge.payment_method_details?.type !== "sepa_debit") throw invalid(`${charge.id} is not a bank debit.`);
  if (charge.status === "failed") throw invalid(`${charge.id} has failed already.`);
  if (charge.disputed) throw invalid(`${charge.id} has been disputed, which is how its bank took the money back.`);
  const wasProcessing = charge.status === "pending";
  finishCapture(world, charge.id);

  const credit = linked(world, "balance_transaction", charge.balance_transaction);
  charge.failure_balance_transaction = book(world, {
    amount: -credit.amount,
    available_on: credit.available_on,
    currency: credit.currency,
    description: "REFUND FOR FAILED PAYMENT",
    exchange_rate: credit.exchange_rate,
    fee_details: stripeFee(-credit.fee, credit.currency, "Stripe processing fee refund"),
    reporting_category: "charge_failure",
    source: charge.id,
    type: "payment_failure_refund",
  }).id;
  undoDestinationTransfer(world, charge);

  const intent = linked(world, "payment_intent", charge.payment_intent);
  charge.paid = false;
  intent.amount_received = 0;
  fail(world, { intent, charge }, "bounced");
  const [session] = where(world, "checkout.session", "payment_intent", intent.id);
  if (session && wasProcessing) emit(world, "checkout.session.async_payment_failed", session);
  return charge;
}

/** Stripe does this whatever the seller holds. A separate transfer is the platform's to reverse. */
function undoDestinationTransfer(world: World, charge: Stripe.Charge): void {
  const transfer = follow(world, "transfer", charge.transfer);
  if (!transfer || transfer.reversed) return;
  const fee = follow(world, "application_fee", charge.application_fee);
  const feeRefund = fee && { fee, amount: fee.amount - fee.amount_refunded };
  reverse(world, { transfer, amount: transfer.amount - transfer.amount_reversed, feeRefund }, {});
}
