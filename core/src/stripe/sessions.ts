import type Stripe from "stripe";
import { ProviderRefusal } from "../platform/failures.ts";
import { call, nullIfMissing, pages } from "./call.ts";
import { captureFields, toCapture } from "./captures.ts";
import { sendWithEmailIfTaken } from "./email.ts";
import { expanded, stripeId } from "./fields.ts";
import { claimedRow } from "./metadata.ts";
import { toCapturedCharge, type OpenedPayment, type PaymentSnapshot } from "./payment-intents.ts";
import type { Runtime } from "./runtime.ts";
import { whileKeyLived, type Write } from "./write.ts";

export function sessionWrite(runtime: Runtime, attemptId: string, stored: unknown): Write<OpenedPayment> {
  return {
    send: (key) => createSession(runtime, stored, key),
    async find(attemptedAt) {
      // The call is never repeated, so its session dates from the first moment.
      const created = whileKeyLived(attemptedAt, 0);
      for await (const page of pages(runtime, (sdk, paging) => sdk.v1.checkout.sessions.list({ created, ...paging }))) {
        const session = page.find((candidate) => claimedRow(runtime, candidate, "attempt") === attemptId);
        if (session) return { reference: session.id, url: session.url };
      }
      return undefined;
    },
  };
}

export async function createSession(runtime: Runtime, stored: unknown, key: string): Promise<OpenedPayment> {
  const params = stored as Stripe.Checkout.SessionCreateParams;
  const { id, url } = await sendWithEmailIfTaken(params.customer_email, key, (email, idempotencyKey) =>
    call(runtime, (sdk) => sdk.v1.checkout.sessions.create({ ...params, customer_email: email }, { idempotencyKey })),
  );
  return { reference: id, url };
}

const withCharge = ["payment_intent.latest_charge"];

/** Returns the session that it has expired. Stripe refuses one that is no longer open, which is all that was wanted. */
export async function expireSession(runtime: Runtime, id: string): Promise<PaymentSnapshot | undefined> {
  try {
    return toPaymentSnapshot(await call(runtime, (sdk) => sdk.v1.checkout.sessions.expire(id, { expand: withCharge })));
  } catch (error) {
    if (error instanceof ProviderRefusal && error.status === 400) return undefined;
    throw error;
  }
}

const retrieve = (runtime: Runtime, id: string, expand?: string[]) =>
  call(runtime, (sdk) => sdk.v1.checkout.sessions.retrieve(id, { expand }));

/** The payment attempt that a session's metadata names, if Stripe has the session and it names one. */
export async function attemptClaimedBySession(runtime: Runtime, id: string): Promise<string | null> {
  const session = await retrieve(runtime, id).catch(nullIfMissing);
  return session && claimedRow(runtime, session, "attempt");
}

export async function sessionOfPaymentIntent(runtime: Runtime, id: string): Promise<string | undefined> {
  const found = await call(runtime, (sdk) => sdk.v1.checkout.sessions.list({ payment_intent: id, limit: 1 })).catch(
    nullIfMissing,
  );
  return found?.data[0]?.id;
}

/** What has come of a session that subscribes or saves a card. */
export async function readBillingSession(runtime: Runtime, id: string) {
  const session = await retrieve(runtime, id, ["setup_intent"]);
  const setup = expanded(session.setup_intent);
  const [paymentMethodId, stripeCustomerId] = [stripeId(setup?.payment_method), stripeId(session.customer)];
  return {
    isOpen: session.status === "open",
    isExpired: session.status === "expired",
    subscriptionId: stripeId(session.subscription),
    card:
      setup?.status === "succeeded" && paymentMethodId && stripeCustomerId
        ? { paymentMethodId, stripeCustomerId }
        : null,
  };
}

export async function readSession(runtime: Runtime, id: string): Promise<PaymentSnapshot> {
  return toPaymentSnapshot(await retrieve(runtime, id, withCharge));
}

/** A session together with its charge's capture, in one call. */
export async function readSale(runtime: Runtime, id: string, isDestination: boolean) {
  const expand = captureFields(isDestination).map((field) => `payment_intent.latest_charge.${field}`);
  const session = await retrieve(runtime, id, expand);
  const charge = expanded(expanded(session.payment_intent)?.latest_charge ?? null);
  const snapshot = toPaymentSnapshot(session);
  return { snapshot, capture: charge && (await toCapture(runtime, charge, isDestination)) };
}

/** The PaymentIntent has the last word on the money. */
function toPaymentSnapshot(session: Stripe.Checkout.Session): PaymentSnapshot {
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
