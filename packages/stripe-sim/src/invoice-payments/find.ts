import type Stripe from "stripe";
import { find, follow, where, type World } from "../world/world.ts";

/** Oldest first. */
export function paymentsOf(world: World, invoiceId: string): readonly Stripe.InvoicePayment[] {
  return where(world, "invoice_payment", "invoice", invoiceId);
}

/** Every attempt to collect an invoice goes through one PaymentIntent. An invoice with nothing due has none. */
export function intentOf(world: World, invoiceId: string): Stripe.PaymentIntent | undefined {
  return follow(world, "payment_intent", paymentsOf(world, invoiceId)[0]?.payment.payment_intent);
}

export function paymentBy(world: World, intentId: string): Stripe.InvoicePayment | undefined {
  const intent = find(world, "payment_intent", intentId);
  return intent && follow(world, "invoice_payment", world.state.invoicePaymentIds[intent.id]);
}

export function paidOffStripe(world: World, invoiceId: string): number {
  return paymentsOf(world, invoiceId).find(({ payment }) => payment.type === "payment_record")?.amount_paid ?? 0;
}
