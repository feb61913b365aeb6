import type { Money } from "@moneyspine/money";
import type Stripe from "stripe";
import { fromUnixSeconds } from "../platform/clock.ts";
import { ProviderRefusal } from "../platform/failures.ts";
import { fromStripe, toStripe } from "./amounts.ts";
import { call, listAll, nullIfMissing } from "./call.ts";
import { createdSince, expanded, stripeId } from "./fields.ts";
import { claimedRow, metadataFor } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";
import { whileKeyLived, type Write } from "./write.ts";

export interface CapturedCharge {
  chargeId: string;
  amount: Money;
  paidAt: Date;
  receiptUrl: string | null;
  invoiceId: string | null;
  consentAccepted: boolean;
}

/** What the provider says of a payment right now. `declined` is still open: the buyer may try another card. */
export type PaymentSnapshot = { url: string | null; paymentId: string | null; buyerEmail: string | null } & (
  | { status: "open" | "declined" | "processing" | "failed" | "expired" }
  | { status: "succeeded"; charge: CapturedCharge }
);

/** A Checkout Session with its address, or an off-session PaymentIntent, which has none. */
export interface OpenedPayment {
  reference: string;
  url: string | null;
}

export interface SavedCard {
  stripeCustomerId: string;
  paymentMethodId: string;
  description?: string | undefined;
}

/** The charge is confirmed as it is made. */
export function offSessionParams(
  runtime: Runtime,
  { attemptId, orderId, amount }: { attemptId: string; orderId: string; amount: Money },
  card: SavedCard,
): object {
  return {
    ...toStripe(amount),
    customer: card.stripeCustomerId,
    payment_method: card.paymentMethodId,
    description: card.description,
    off_session: true,
    confirm: true,
    metadata: metadataFor(runtime, { order: orderId, attempt: attemptId }),
  } satisfies Stripe.PaymentIntentCreateParams;
}

export function offSessionWrite(runtime: Runtime, attemptId: string, stored: unknown): Write<OpenedPayment> {
  const params = stored as Stripe.PaymentIntentCreateParams;
  return {
    async send(idempotencyKey) {
      const { id } = await call(runtime, (sdk) => sdk.v1.paymentIntents.create(params, { idempotencyKey }));
      return { reference: id, url: null };
    },
    async find(attemptedAt) {
      const created = whileKeyLived(attemptedAt);
      const list = (customer?: string) =>
        listAll(runtime, (sdk, paging) => sdk.v1.paymentIntents.list({ customer, created, ...paging }));
      const made = await list(params.customer).catch((error: unknown) => {
        // The customer may have been deleted since, and their charge stands all the same.
        if (error instanceof ProviderRefusal && error.code === "resource_missing") return list();
        throw error;
      });
      const found = made.find((candidate) => claimedRow(runtime, candidate, "attempt") === attemptId);
      return found && { reference: found.id, url: null };
    },
  };
}

/** The PaymentIntents of a customer since then that name this order. */
export async function paymentIntentsOfOrder(runtime: Runtime, customer: string, orderId: string, since: Date) {
  const created = createdSince(since);
  const all = await listAll(runtime, (sdk, paging) => sdk.v1.paymentIntents.list({ customer, created, ...paging }));
  return all.filter((payment) => claimedRow(runtime, payment, "order") === orderId).map(({ id }) => id);
}

const retrieveWithCharge = (runtime: Runtime, id: string) =>
  call(runtime, (sdk) => sdk.v1.paymentIntents.retrieve(id, { expand: ["latest_charge"] }));

export async function readOffSessionPayment(runtime: Runtime, id: string): Promise<PaymentSnapshot> {
  const payment = await retrieveWithCharge(runtime, id);
  const known = { url: null, paymentId: payment.id, buyerEmail: null };
  if (payment.status === "succeeded") return { ...known, status: "succeeded", charge: toCapturedCharge(payment) };
  // Nobody holds the secret that could complete a declined one, so it is over.
  return { ...known, status: payment.status === "processing" ? "processing" : "expired" };
}

export async function readCapturedCharge(runtime: Runtime, paymentIntentId: string): Promise<CapturedCharge> {
  return toCapturedCharge(await retrieveWithCharge(runtime, paymentIntentId));
}

/** The payment attempt that a PaymentIntent's metadata names. Null if Stripe has no such PaymentIntent. */
export async function findPaymentIntent(runtime: Runtime, id: string) {
  const payment = await call(runtime, (sdk) => sdk.v1.paymentIntents.retrieve(id)).catch(nullIfMissing);
  return payment && { claimedAttemptId: claimedRow(runtime, payment, "attempt") };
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
