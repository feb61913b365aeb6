import { savedCards } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import type Stripe from "stripe";
import type { Order } from "../orders/order.ts";
import type { CallingProvider } from "../payments/providers/provider.ts";
import { roundUpToChargeable, toStripe, whyNotChargeable } from "./amounts.ts";
import { allAtStripe, askStripe } from "./client.ts";
import { whileKeyLived } from "./keys.ts";
import { claimedRow, metadataKeys } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";
import { toCapturedCharge } from "./sessions.ts";

/** Charges a card while its holder is away. There is no page: the charge is confirmed as it is made. */
export function stripeSavedCard({ stripe, installation }: Runtime): CallingProvider {
  const { paymentIntents } = stripe.v1;
  return {
    whyNotChargeable,
    roundUp: (amount) => roundUpToChargeable(amount, installation.defaultCurrency),

    async open(prepared, idempotencyKey) {
      const { id } = await askStripe(
        paymentIntents.create(prepared as Stripe.PaymentIntentCreateParams, { idempotencyKey }),
      );
      return { reference: id, url: null };
    },

    async find({ id, request, createdAt }) {
      const { customer } = request as Stripe.PaymentIntentCreateParams;
      const made = await allAtStripe((paging) =>
        paymentIntents.list({ customer, created: whileKeyLived(createdAt), ...paging }),
      );
      const found = made.find((candidate) => claimedRow(installation.id, candidate, "attempt") === id);
      return found ? { reference: found.id, url: null } : null;
    },

    async read(reference) {
      const payment = await askStripe(paymentIntents.retrieve(reference, { expand: ["latest_charge"] }));
      const known = { url: null, paymentId: payment.id, buyerEmail: null };
      if (payment.status === "succeeded") return { ...known, status: "succeeded", charge: toCapturedCharge(payment) };
      // Nobody holds the secret that could complete a declined one, so it is over.
      return { ...known, status: payment.status === "processing" ? "processing" : "expired" };
    },

    close: async () => {},
  };
}

export type SavedCard = Pick<typeof savedCards.$inferSelect, "stripeCustomerId" | "paymentMethodId"> & {
  description?: string | undefined;
};

export function savedCardParams(
  installationId: string,
  attemptId: string,
  order: Order,
  card: SavedCard,
): Stripe.PaymentIntentCreateParams {
  return {
    ...toStripe(money(order.externalMinor, order.currency)),
    customer: card.stripeCustomerId,
    payment_method: card.paymentMethodId,
    description: card.description,
    off_session: true,
    confirm: true,
    metadata: {
      [metadataKeys.installation]: installationId,
      [metadataKeys.order]: order.id,
      [metadataKeys.attempt]: attemptId,
    },
  };
}
