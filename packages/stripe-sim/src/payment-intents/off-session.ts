import type Stripe from "stripe";
import { z } from "zod";
import { ApiError, invalid } from "../api/errors.ts";
import { email, integer, metadata, text } from "../api/params.ts";
import { assertChargeable, assertExpressible, currencyCode } from "../balance/currencies.ts";
import { captureNext } from "../charges/capture.ts";
import { liveCustomer } from "../customers/delete.ts";
import { cardBehaviourOf } from "../payment-methods/cards.ts";
import { testCardOf } from "../payment-methods/test-cards.ts";
import { assertRoutable } from "../transfers/destination.ts";
import { get, schedule, type World } from "../world/world.ts";
import { beginAttempt, fail, refusals, succeed } from "./attempt.ts";
import { createPaymentIntent } from "./create.ts";

const mustBeTrue = z.literal("true", { error: "the simulator models only payments that are confirmed off session" });

export const offSessionParams = z.strictObject({
  amount: integer(z.int().min(1)),
  application_fee_amount: integer(z.int().min(0)).optional(),
  confirm: mustBeTrue,
  currency: currencyCode,
  customer: text(),
  description: text(1000).optional(),
  metadata: metadata.optional(),
  off_session: mustBeTrue,
  on_behalf_of: text().optional(),
  payment_method: text(),
  receipt_email: email.optional(),
  transfer_data: z.strictObject({ destination: text() }).optional(),
});

/** Charges a saved card. A refusal is a 402, which leaves the PaymentIntent and its failed charge behind. */
export function chargeOffSession(world: World, params: z.output<typeof offSessionParams>): Stripe.PaymentIntent {
  const { confirm: _confirm, off_session: _offSession, ...terms } = params;
  const customer = liveCustomer(world, terms.customer, "customer");
  const card = get(world, "payment_method", terms.payment_method, "payment_method");
  if (card.customer !== customer.id) throw invalid(`${card.id} is not attached to ${customer.id}.`, "payment_method");
  assertExpressible(terms.amount, terms.currency, "amount");
  assertChargeable(world, terms.amount, terms.currency);
  assertRoutable(world, terms, (name) => name);

  const intent = createPaymentIntent(world, { ...terms, payment_method: null, payment_method_types: ["card"] });
  const attempt = beginAttempt(world, intent, { method: "card", email: card.billing_details.email, card: card.id });
  const testCard = testCardOf(world, attempt.charge);
  const behaviour = testCard === "pm_card_chargeCustomerFail" ? "declined" : cardBehaviourOf(world, customer);
  if (behaviour === "ok") {
    succeed(world, attempt);
    captureNext(world, attempt.charge);
    if (testCard === "pm_card_createDispute") {
      schedule(world, { at: world.now, name: "open_dispute", subject: attempt.charge.id });
    }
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
