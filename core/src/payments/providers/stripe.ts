import { formatMoney } from "@moneyspine/money";
import { isExactAtStripe, roundUpToChargeable, stepMinor, whyNotChargeable } from "../../stripe/amounts.ts";
import { readCharge } from "../../stripe/charges.ts";
import { offSessionWrite, readOffSessionPayment } from "../../stripe/payment-intents.ts";
import { refundParams, refundWrite, withoutReversal } from "../../stripe/refunds.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { expireSession, readSession, sessionWrite } from "../../stripe/sessions.ts";
import type { CallingProvider, PaymentProvider } from "./provider.ts";

const stripeCharges = (runtime: Runtime): Omit<PaymentProvider, "read" | "close"> => ({
  whyNotChargeable,
  stepMinor,
  roundUp: (amount) => roundUpToChargeable(amount, runtime.installation.defaultCurrency),
  whyNotRefundable: (amount) =>
    isExactAtStripe(amount) ? null : `Stripe cannot refund exactly ${formatMoney(amount)}.`,
  beginRefund: async () => "requested",
  refundCall: {
    params: (request) => refundParams(runtime, request),
    write: (refundId, params) => refundWrite(runtime, refundId, params),
    // The seller's balance may be short. The buyer is refunded all the same, and the seller's debt collected later.
    fallback: withoutReversal,
  },
  readCharge: (chargeId) => readCharge(runtime, chargeId),
});

/** The buyer pays in a Checkout Session. */
export const stripeCheckout = (runtime: Runtime): CallingProvider => ({
  ...stripeCharges(runtime),
  open: (attemptId, params) => sessionWrite(runtime, attemptId, params),
  read: (reference) => readSession(runtime, reference),
  close: (reference) => expireSession(runtime, reference),
});

/** A saved card is charged off-session, which leaves nothing open to close. */
export const stripeSavedCard = (runtime: Runtime): CallingProvider => ({
  ...stripeCharges(runtime),
  open: (attemptId, params) => offSessionWrite(runtime, attemptId, params),
  read: (reference) => readOffSessionPayment(runtime, reference),
  close: async () => undefined,
});
