import type Stripe from "stripe";
import { expect, test } from "vitest";
import { line, openSandbox, startedAt } from "../sandbox.fixture.ts";

const lines = (count: number) => Array.from({ length: count }, () => line(100));
const keys = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`key${index}`, "x"]));
const unitAmount = "line_items[0][price_data][unit_amount]";

test("a new session is open for a day, without a PaymentIntent or its lines", async () => {
  const { stripe, checkout } = await openSandbox();
  const session = await checkout({ line_items: [{ ...line(700), quantity: 2 }, line(600, "EUR", "Mug")] });
  expect(session).toMatchObject({
    status: "open",
    payment_status: "unpaid",
    amount_total: 2000,
    payment_intent: null,
    expires_at: startedAt + 86_400,
    url: expect.stringContaining(session.id),
  });
  expect(session.line_items).toBeUndefined();
  const { data } = await stripe.checkout.sessions.listLineItems(session.id);
  expect(data).toMatchObject([{ amount_total: 1400 }, { description: "Mug" }]);
  expect((await stripe.checkout.sessions.retrieve(session.id, { expand: ["line_items"] })).line_items?.data).toEqual(
    data,
  );
});

test.for<[string, Stripe.Checkout.SessionCreateParams]>([
  ["100 lines", { line_items: lines(100) }],
  ["the minimum", { line_items: [line(50)] }],
  ["the maximum", { line_items: [line(99_999_999)] }],
  ["30 minutes", { expires_at: startedAt + 1800 }],
  ["50 metadata keys", { metadata: keys(50) }],
  ["the longest metadata", { metadata: { ["k".repeat(40)]: "v".repeat(500) } }],
  ["whole krónur", { line_items: [line(150_000, "isk")] }],
])("accepts %s", async ([, params]) => {
  const { checkout } = await openSandbox();
  expect((await checkout(params)).status).toBe("open");
});

test.for<[string, object, object]>([
  ["payment_method_types", { payment_method_types: ["card"] }, { code: "parameter_unknown" }],
  ["a nested stranger", { payment_intent_data: { tip: 1 } }, { param: "payment_intent_data[tip]" }],
  ["no mode", { mode: undefined }, { code: "parameter_missing" }],
  ["an empty string", { client_reference_id: "" }, { code: "parameter_invalid_empty" }],
  ["a fraction", { line_items: [line(99.5)] }, { code: "parameter_invalid_integer", param: unitAmount }],
  ["101 lines", { line_items: lines(101) }, { param: "line_items" }],
  ["two currencies", { line_items: [line(100), line(100, "usd")] }, { param: "line_items" }],
  ["an unknown currency", { line_items: [line(100, "abc")] }, { param: "line_items[0][price_data][currency]" }],
  ["less than the minimum", { line_items: [line(49)] }, { code: "amount_too_small" }],
  ["what settles below the minimum", { line_items: [line(50, "usd")] }, { code: "amount_too_small" }],
  ["more than the maximum", { line_items: [line(100_000_000)] }, { code: "amount_too_large" }],
  ["part of a króna", { line_items: [line(150_050, "isk")] }, { param: unitAmount }],
  ["a single fils", { line_items: [line(5001, "kwd")] }, { param: unitAmount }],
  ["too short a life", { expires_at: startedAt + 1799 }, { param: "expires_at" }],
  ["too long a life", { expires_at: startedAt + 86_401 }, { param: "expires_at" }],
  ["51 metadata keys", { metadata: keys(51) }, { param: "metadata" }],
  ["a long metadata key", { metadata: { ["k".repeat(41)]: "v" } }, { param: "metadata" }],
  ["a long metadata value", { metadata: { key: "v".repeat(501) } }, { param: "metadata[key]" }],
  ["a customer and an email", { customer: "cus_1", customer_email: "a@example.com" }, { code: "parameters_exclusive" }],
  ["a link that is not HTTP", { cancel_url: "javascript:void(0)" }, { param: "cancel_url" }],
])("refuses %s", async ([, params, error]) => {
  const { checkout } = await openSandbox();
  await expect(checkout(params)).rejects.toMatchObject({ statusCode: 400, ...error });
});
