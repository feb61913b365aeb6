import type Stripe from "stripe";
import { z } from "zod";
import { ApiError, invalid } from "../api/errors.ts";
import { boolean, email, integer, metadata, text } from "../api/params.ts";
import { assertChargeable, assertExpressible, currencyCode } from "../balance/currencies.ts";
import { captureNext } from "../charges/capture.ts";
import { liveCustomer } from "../customers/delete.ts";
import { cardBehaviourOf } from "../payment-methods/cards.ts";
import { createTestCard, testCardNamed, testCardOf } from "../payment-methods/test-cards.ts";
import { assertRoutable, routingParams } from "../transfers/destination.ts";
import type { TestCard } from "../world/state.ts";
import { get, schedule, type World } from "../world/world.ts";
import { beginAttempt, fail, refusals, succeed } from "./attempt.ts";
import { createPaymentIntent } from "./create.ts";

export const intentParams = routingParams.extend({
  amount: integer(z.int().min(1)),
  capture_method: z.enum(["automatic", "automatic_async"]).optional(),
  confirm: z.literal("true", { error: "the simulator models only payments that are confirmed at once" }),
  currency: currencyCode,
  customer: text().optional(),
  automatic_payment_methods: z
    .strictObject({ allow_redirects: z.enum(["always", "never"]).optional(), enabled: boolean })
    .optional(),
  description: text(1000).optional(),
  metadata: metadata.optional(),
  off_session: boolean.optional(),
  payment_method: text(),
  receipt_email: email.optional(),
});

type IntentParams = z.output<typeof intentParams>;

/** Charges a saved card or a test card. A refusal is a 402, which leaves the PaymentIntent and its failed charge behind. */
export function createAndConfirm(world: World, params: IntentParams): Stripe.PaymentIntent {
  const { confirm: _confirm, off_session: _offSession, ...terms } = params;
  if (world.account && terms.customer)
    throw invalid("The simulator models only direct charges with no customer.", "customer");
  const customer = terms.customer ? liveCustomer(world, terms.customer, "customer") : undefined;
  const method = methodOf(world, terms);
  assertExpressible(terms.amount, terms.currency, "amount");
  assertChargeable(world, terms.amount, terms.currency);
  assertRoutable(world, terms, terms.amount, (name) => name);

  const card = typeof method === "string" ? createTestCard(world, method, undefined) : method;
  const intent = createPaymentIntent(world, {
    customer: null,
    ...terms,
    payment_method: null,
    payment_method_types: ["card"],
  });
  const attempt = beginAttempt(world, intent, { method: "card", email: card.billing_details.email, card: card.id });
  const testCard = testCardOf(world, attempt.charge);
  const behaviour =
    testCard === "pm_card_chargeCustomerFail" ? "declined" : customer ? cardBehaviourOf(world, customer) : "ok";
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

function methodOf(
  world: World,
  { customer, payment_method: id }: Pick<IntentParams, "customer" | "payment_method">,
): Stripe.PaymentMethod | TestCard {
  const testCard = testCardNamed(world, id);
  if (testCard) return testCard;
  const card = get(world, "payment_method", id, "payment_method");
  if (card.customer === customer) return card;
  throw invalid(`${card.id} is not attached to ${customer ?? "a customer that the payment names"}.`, "payment_method");
}
