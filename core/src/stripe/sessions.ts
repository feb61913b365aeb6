import type { Stripe } from "stripe";
import type { CapturedCharge, PaymentSnapshot } from "../payments/providers/provider.ts";
import { fromUnixSeconds } from "../platform/clock.ts";
import { fromStripe } from "./amounts.ts";
import { expanded, stripeId } from "./client.ts";

export const readingExpansions = ["payment_intent.latest_charge"];

/** Reads a session that was retrieved with `readingExpansions`. The PaymentIntent has the last word on the money. */
export function toPaymentSnapshot(session: Stripe.Checkout.Session): PaymentSnapshot {
  const payment = expanded(session.payment_intent);
  const known = {
    url: session.url,
    paymentId: payment?.id ?? null,
    buyerEmail: session.customer_details?.email ?? null,
  };

  if (payment?.status === "succeeded")
    return { ...known, status: "succeeded", charge: toCapturedCharge(payment, session) };
  if (session.status === "open") return { ...known, status: payment?.last_payment_error ? "declined" : "open" };
  if (payment?.status === "processing") return { ...known, status: "processing" };
  if (session.status === "expired") return { ...known, status: "expired" };

  switch (session.status === "complete" && payment?.status) {
    // A voucher or a bank transfer that the buyer has yet to pay.
    case "requires_action":
    case "requires_confirmation":
    case "requires_capture":
      return { ...known, status: "processing" };
    case "requires_payment_method":
    case "canceled":
      return { ...known, status: "failed" };
    default:
      throw new Error(
        `${session.id} is ${session.status} with a payment that is ${payment?.status}, which is not understood`,
      );
  }
}

export function toCapturedCharge(payment: Stripe.PaymentIntent, session?: Stripe.Checkout.Session): CapturedCharge {
  const charge = expanded(payment.latest_charge ?? null);
  if (!charge) throw new Error(`${payment.id} succeeded without a charge`);
  return {
    chargeId: charge.id,
    amount: fromStripe(payment.amount_received, payment.currency),
    paidAt: fromUnixSeconds(charge.created),
    receiptUrl: charge.receipt_url,
    invoiceId: stripeId(session?.invoice),
    consentAccepted: session?.consent?.terms_of_service === "accepted",
  };
}
