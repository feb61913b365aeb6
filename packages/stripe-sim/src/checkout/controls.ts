import type Stripe from "stripe";
import { z } from "zod";
import { invalid } from "../api/errors.ts";
import { parseParams } from "../api/params.ts";
import { currencyCode } from "../balance/currencies.ts";
import { finishCapture } from "../charges/capture.ts";
import type { Payer } from "../charges/create.ts";
import { emit } from "../events/emit.ts";
import { intentOf } from "../invoice-payments/find.ts";
import { fail, succeed, type Attempt } from "../payment-intents/attempt.ts";
import { failSetup } from "../setup-intents/lifecycle.ts";
import { follow, get, linked, type World } from "../world/world.ts";
import { complete } from "./complete.ts";
import { methodTypes } from "./create.ts";
import { attemptPayment, markPaid, payOnce } from "./payment-mode.ts";
import { saveCard } from "./setup-mode.ts";
import { declineSubscription, subscribe } from "./subscription-mode.ts";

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
  if (session.mode !== "payment" && (amount !== undefined || currency !== undefined)) {
    throw invalid("Only a session in payment mode can be paid with the wrong sum.");
  }
  if (amount !== undefined && session.total_details?.amount_tax)
    throw invalid("A session with tax cannot be paid with the wrong sum.");
  if (amount !== undefined) session.amount_total = session.amount_subtotal = amount;
  if (currency !== undefined) session.currency = currency;

  if (session.mode === "subscription") subscribe(world, session);
  else if (session.mode === "setup") saveCard(world, session);
  else payOnce(world, session, method);
  complete(world, session);
  const charge = latestAttempt(world, session)?.charge;
  if (charge?.paid && !deferCapture) finishCapture(world, charge.id);
  return session;
}

export function decline(world: World, sessionId: string): Session {
  const session = get(world, "checkout.session", sessionId);
  assertOpen(session);
  assertOffered(session, "card");
  if (session.amount_total === 0) throw invalid(`${session.id} has nothing to pay.`);
  if (session.mode === "subscription") declineSubscription(world, session);
  else if (session.mode === "setup") failSetup(world, linked(world, "setup_intent", session.setup_intent));
  else fail(world, attemptPayment(world, session, { method: "card" }), "declined");
  return session;
}

export function finishDelayed(world: World, sessionId: string, outcome: "succeeded" | "failed"): Session {
  const session = get(world, "checkout.session", sessionId);
  const attempt = latestAttempt(world, session);
  if (attempt?.intent.status !== "processing") throw invalid(`${session.id} has no delayed payment under way.`);
  if (outcome === "succeeded") {
    succeed(world, attempt);
    markPaid(world, session, attempt.intent);
    emit(world, "checkout.session.async_payment_succeeded", session);
    finishCapture(world, attempt.charge.id);
  } else {
    fail(world, attempt, "bounced");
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

function latestAttempt(world: World, session: Session): Attempt | undefined {
  const intent =
    follow(world, "payment_intent", session.payment_intent) ??
    (typeof session.invoice === "string" ? intentOf(world, session.invoice) : undefined);
  const charge = follow(world, "charge", intent?.latest_charge);
  return intent && charge && { intent, charge };
}
