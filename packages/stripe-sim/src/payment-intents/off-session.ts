import type Stripe from "stripe";
import { z } from "zod";
import { ApiError, invalid } from "../api/errors.ts";
import { email, integer, metadata, text } from "../api/params.ts";
import { assertChargeable, assertExpressible, currencyCode } from "../balance/currencies.ts";
import { captureNext } from "../charges/capture.ts";
import { cardBehaviourOf } from "../payment-methods/cards.ts";
import { get, type World } from "../world/world.ts";
import { beginAttempt, fail, refusals, succeed } from "./attempt.ts";
import { createPaymentIntent } from "./create.ts";

const mustBeTrue = z.literal("true", { error: "the simulator models only payments that are confirmed off session" });

export const offSessionParams = z.strictObject({
  amount: integer(z.int().min(1)),
  confirm: mustBeTrue,
  currency: currencyCode,
  customer: text(),
  description: text(1000).optional(),
  metadata: metadata.optional(),
  off_session: mustBeTrue,
  payment_method: text(),
  receipt_email: email.optional(),
});

/** Charges a saved card. A refusal is a 402, which leaves the PaymentIntent and its failed charge behind. */
export function chargeOffSession(world: World, params: z.output<typeof offSessionParams>): Stripe.PaymentIntent {
  const { confirm: _confirm, off_session: _offSession, ...terms } = params;
  const customer = get(world, "customer", terms.customer, "customer");
  const card = get(world, "payment_method", terms.payment_method, "payment_method");
  if (card.customer !== customer.id) throw invalid(`${card.id} is not attached to ${customer.id}.`, "payment_method");
  assertExpressible(terms.amount, terms.currency, "amount");
  assertChargeable(world, terms.amount, terms.currency);

  const intent = createPaymentIntent(world, { ...terms, payment_method: null, payment_method_types: ["card"] });
  const attempt = beginAttempt(world, intent, { method: "card", email: card.billing_details.email, card: card.id });
  const behaviour = cardBehaviourOf(world, customer);
  if (behaviour === "ok") {
    succeed(world, attempt);
    captureNext(world, attempt.charge);
    return intent;
  }
  fail(world, attempt, behaviour);
  const { message, ...codes } = refusals[behaviour];
  throw new ApiError(402, message, {
    type: "card_error",
    ...codes,
    charge: attempt.charge.id,
    payment_intent: intent,
    payment_method: card,
  });
}
