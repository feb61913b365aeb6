import type Stripe from "stripe";
import { emit, snapshot } from "../events/emit.ts";
import { paymentsOf } from "../invoice-payments/find.ts";
import { cancelPayment, openPayment, settlePayment } from "../invoice-payments/lifecycle.ts";
import { awaitCustomer, beginAttempt, fail, succeed, type Attempt } from "../payment-intents/attempt.ts";
import { linked, type World } from "../world/world.ts";

/** Charges an open invoice to a card that works, which is a new one unless a saved one is named. */
export function payByCard(world: World, invoice: Stripe.Invoice, card: string | undefined): Stripe.Charge {
  const attempt = beginInvoiceAttempt(world, invoice, card);
  succeed(world, attempt);
  invoice.attempt_count ||= 1;
  markPaid(world, invoice, defaultPayment(world, invoice));
  return attempt.charge;
}

export function refuseCard(
  world: World,
  invoice: Stripe.Invoice,
  card: string,
  reason: "declined" | "authentication_required",
): void {
  if (reason === "declined") return fail(world, beginInvoiceAttempt(world, invoice, card), reason);
  awaitCustomer(world, defaultIntent(world, invoice), card);
  emit(world, "invoice.payment_action_required", invoice);
}

export function markPaidOutOfBand(world: World, invoice: Stripe.Invoice): void {
  cancelPayment(world, defaultPayment(world, invoice));
  markPaid(world, invoice, openPayment(world, invoice));
}

export function markPaid(world: World, invoice: Stripe.Invoice, payment?: Stripe.InvoicePayment): void {
  const changes = snapshot(invoice);
  invoice.status = "paid";
  invoice.status_transitions.paid_at = world.now;
  invoice.amount_paid = invoice.amount_due;
  invoice.amount_remaining = 0;
  invoice.attempted = true;
  invoice.auto_advance = false;
  invoice.next_payment_attempt = null;
  emit(world, "invoice.updated", invoice, changes());
  emit(world, "invoice.paid", invoice);
  if (payment?.payment.type !== "payment_record") emit(world, "invoice.payment_succeeded", invoice);
  if (payment) settlePayment(world, payment);
}

function defaultPayment(world: World, invoice: Stripe.Invoice): Stripe.InvoicePayment {
  const [payment] = paymentsOf(world, invoice.id);
  if (!payment) throw new Error(`${invoice.id} has nothing due`);
  return payment;
}

function defaultIntent(world: World, invoice: Stripe.Invoice): Stripe.PaymentIntent {
  return linked(world, "payment_intent", defaultPayment(world, invoice).payment.payment_intent);
}

function beginInvoiceAttempt(world: World, invoice: Stripe.Invoice, card: string | undefined): Attempt {
  return beginAttempt(world, defaultIntent(world, invoice), { method: "card", email: invoice.customer_email, card });
}
