import type Stripe from "stripe";
import { nearestChargeable } from "../balance/currencies.ts";
import { updateCustomer } from "../customers/update.ts";
import { emit } from "../events/emit.ts";
import { openPayment } from "../invoice-payments/lifecycle.ts";
import { createPaymentIntent } from "../payment-intents/create.ts";
import { linked, type World } from "../world/world.ts";
import { markPaid } from "./pay.ts";

/**
 * Applies the customer's balance and fixes what is due. What cannot be charged, because it is negative or too small,
 * goes to the balance. An invoice with nothing due is paid there and then.
 */
export function finalize(world: World, invoice: Stripe.Invoice): void {
  const customer = linked(world, "customer", invoice.customer);
  const owed = invoice.total + customer.balance;
  const due = nearestChargeable(world, owed, invoice.currency);
  invoice.starting_balance = customer.balance;
  invoice.amount_due = invoice.amount_remaining = due;
  updateCustomer(world, customer, { balance: owed - due, currency: invoice.currency });
  if (due > 0) {
    const intent = createPaymentIntent(world, {
      amount: due,
      currency: invoice.currency,
      customer: customer.id,
      description: invoice.billing_reason === "subscription_create" ? "Subscription creation" : "Subscription update",
      payment_method_types: ["card"],
    });
    openPayment(world, invoice, intent);
  }
  issue(world, invoice, customer.balance);
  if (due === 0) markPaid(world, invoice);
}

/** Finalizes the invoice for a payment that has already been made, if there was anything to pay. */
export function finalizeAsPaid(world: World, invoice: Stripe.Invoice, intent: Stripe.PaymentIntent | undefined): void {
  const payment = intent && openPayment(world, invoice, intent);
  issue(world, invoice, 0);
  markPaid(world, invoice, payment);
}

function issue(world: World, invoice: Stripe.Invoice, endingBalance: number): void {
  const sequence = (world.state.counters.invoice_number ?? 0) + 1;
  world.state.counters.invoice_number = sequence;
  invoice.number = `SIM-${String(sequence).padStart(4, "0")}`;
  invoice.status = "open";
  invoice.ending_balance = endingBalance;
  invoice.automatically_finalizes_at = null;
  invoice.effective_at = invoice.status_transitions.finalized_at = world.now;
  invoice.hosted_invoice_url = `${world.origin}/i/${invoice.id}`;
  emit(world, "invoice.finalized", invoice);
}
