import type Stripe from "stripe";
import { emit } from "../events/emit.ts";
import { cancel } from "../payment-intents/attempt.ts";
import { newId } from "../world/random.ts";
import { insert, linked, type World } from "../world/world.ts";

/** Asks for all that is due on an invoice, through a PaymentIntent or else outside Stripe. */
export function openPayment(
  world: World,
  invoice: Stripe.Invoice,
  intent?: Stripe.PaymentIntent,
): Stripe.InvoicePayment {
  const id = newId(world, "inpay");
  if (intent) world.state.invoicePaymentIds[intent.id] = id;
  return insert(world, "invoice_payment", {
    id,
    object: "invoice_payment",
    amount_paid: null,
    amount_requested: invoice.amount_due,
    created: world.now,
    currency: invoice.currency,
    invoice: invoice.id,
    is_default: intent !== undefined,
    livemode: world.livemode,
    payment: intent
      ? { type: "payment_intent", payment_intent: intent.id }
      : { type: "payment_record", payment_record: newId(world, "pr") },
    status: "open",
    status_transitions: { canceled_at: null, paid_at: null },
  });
}

export function settlePayment(world: World, payment: Stripe.InvoicePayment): void {
  payment.status = "paid";
  payment.amount_paid = payment.amount_requested;
  payment.status_transitions.paid_at = world.now;
  emit(world, "invoice_payment.paid", payment);
}

export function cancelPayment(world: World, payment: Stripe.InvoicePayment): void {
  payment.status = "canceled";
  payment.status_transitions.canceled_at = world.now;
  cancel(world, linked(world, "payment_intent", payment.payment.payment_intent), "duplicate");
}
