import type Stripe from "stripe";
import { z } from "zod";
import { invalid } from "../api/errors.ts";
import { parseParams } from "../api/params.ts";
import { currencyCode } from "../balance/currencies.ts";
import { finishCapture } from "../charges/capture.ts";
import type { Payer } from "../charges/create.ts";
import { emit } from "../events/emit.ts";
import { awaitBank, beginAttempt, fail, succeed, type Attempt } from "../payment-intents/attempt.ts";
import { createPaymentIntent } from "../payment-intents/create.ts";
import { newId } from "../world/random.ts";
import { follow, get, link, type World } from "../world/world.ts";
import { methodTypes } from "./create.ts";

type Session = Stripe.Checkout.Session;

/** How the buyer pays. */
export interface PayOptions {
  /** Defaults to `card`. A `delayed` payment stays processing until `finishDelayed`. */
  method?: "card" | "delayed";
  /** Pays this instead of the session's total, in Stripe's units. */
  amount?: number;
  /** Pays in this instead of the session's currency. */
  currency?: string;
  /** Pays a session that has expired, as when the payment and the expiry cross. */
  force?: boolean;
  /** Leaves a card charge without its balance transaction until `finishCapture`, or for an hour. */
  deferCapture?: boolean;
}

export const payOptions = z
  .strictObject({
    method: z.enum(["card", "delayed"]),
    amount: z.int().positive(),
    currency: currencyCode,
    force: z.boolean(),
    deferCapture: z.boolean(),
  })
  .partial();

export function pay(world: World, sessionId: string, options: PayOptions = {}): Session {
  const { method = "card", amount, currency, force, deferCapture } = parseParams(payOptions, options);
  const session = get(world, "checkout.session", sessionId);
  if (!(force && session.status === "expired")) assertOpen(session);
  assertOffered(session, method);
  if (amount !== undefined) session.amount_total = session.amount_subtotal = amount;
  if (currency !== undefined) session.currency = currency;

  if (session.amount_total === 0) return complete(world, session);
  const attempt = attemptPayment(world, session, method);
  if (method === "delayed") {
    awaitBank(world, attempt);
    return complete(world, session);
  }
  succeed(world, attempt);
  markPaid(world, session);
  complete(world, session);
  if (!deferCapture) finishCapture(world, attempt.charge.id);
  return session;
}

export function decline(world: World, sessionId: string): Session {
  const session = get(world, "checkout.session", sessionId);
  assertOpen(session);
  assertOffered(session, "card");
  if (session.amount_total === 0) throw invalid(`${session.id} has nothing to pay.`);
  fail(world, attemptPayment(world, session, "card"));
  return session;
}

export function finishDelayed(world: World, sessionId: string, outcome: "succeeded" | "failed"): Session {
  const session = get(world, "checkout.session", sessionId);
  const attempt = latestAttempt(world, session);
  if (attempt?.intent.status !== "processing") throw invalid(`${session.id} has no delayed payment under way.`);
  if (outcome === "succeeded") {
    succeed(world, attempt);
    markPaid(world, session);
    emit(world, "checkout.session.async_payment_succeeded", session);
    finishCapture(world, attempt.charge.id);
  } else {
    fail(world, attempt);
    emit(world, "checkout.session.async_payment_failed", session);
  }
  return session;
}

export function finishSessionCapture(world: World, sessionId: string): Session {
  const session = get(world, "checkout.session", sessionId);
  const charge = latestAttempt(world, session)?.charge;
  if (!charge?.paid) throw invalid(`${session.id} has no payment to capture.`);
  finishCapture(world, charge.id);
  return session;
}

export function chargeOf(world: World, sessionId: string): string {
  const charge = latestAttempt(world, get(world, "checkout.session", sessionId))?.charge;
  if (!charge?.paid) throw invalid(`${sessionId} has no charge that succeeded.`);
  return charge.id;
}

function assertOpen(session: Session): void {
  if (session.status !== "open") throw invalid(`${session.id} is ${session.status} and cannot be paid.`);
}

function assertOffered(session: Session, method: Payer["method"]): void {
  if (!session.payment_method_types.includes(methodTypes[method])) {
    throw invalid(`${session.id} does not offer ${method} payments.`, "method");
  }
}

function buyerEmail(world: World, session: Session): string {
  return follow(world, "customer", session.customer)?.email ?? session.customer_email ?? "buyer@example.com";
}

/** The PaymentIntent exists only from the buyer's first try, and serves every later one. */
function attemptPayment(world: World, session: Session, method: Payer["method"]): Attempt {
  const total = { amount: Number(session.amount_total), currency: String(session.currency) };
  const intent =
    follow(world, "payment_intent", session.payment_intent) ??
    createPaymentIntent(world, {
      ...total,
      ...world.state.sessionDetails[session.id]?.paymentIntentData,
      customer: session.customer,
      payment_method_types: session.payment_method_types,
    });
  link(world, "checkout.session", session, "payment_intent", intent.id);
  return beginAttempt(world, Object.assign(intent, total), { method, email: buyerEmail(world, session) });
}

function latestAttempt(world: World, session: Session): Attempt | undefined {
  const intent = follow(world, "payment_intent", session.payment_intent);
  const charge = follow(world, "charge", intent?.latest_charge);
  return intent && charge && { intent, charge };
}

function markPaid(world: World, session: Session): void {
  session.payment_status = "paid";
  if (session.invoice_creation?.enabled) session.invoice = newId(world, "in");
}

function complete(world: World, session: Session): Session {
  session.status = "complete";
  session.url = null;
  session.customer_details = {
    address: null,
    business_name: null,
    email: buyerEmail(world, session),
    individual_name: null,
    name: null,
    phone: null,
    tax_exempt: "none",
    tax_ids: [],
  };
  if (session.consent_collection?.terms_of_service === "required") {
    session.consent = { promotions: null, terms_of_service: "accepted" };
  }
  emit(world, "checkout.session.completed", session);
  return session;
}
