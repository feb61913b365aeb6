import type Stripe from "stripe";
import { expect, test } from "vitest";
import { openBilling } from "../billing.fixture.ts";
import { line } from "../sandbox.fixture.ts";

const product_data = { name: "E-book", tax_code: "txcd_10302000" };
const ebook = [{ quantity: 1, price_data: { currency: "eur", unit_amount: 900, product_data } }];

test.for<[string, Stripe.Checkout.SessionCreateParams]>([
  ["line_items[0]", { line_items: [line(2000)] }],
  ["line_items[0]", { mode: "subscription", line_items: [{ price: "basic", quantity: 1 }] }],
  ["mode", { mode: "setup", currency: "eur", line_items: undefined }],
  ["adaptive_pricing", { adaptive_pricing: { enabled: false } }],
  ["excluded_payment_method_types", { excluded_payment_method_types: ["sepa_debit"] }],
  ["payment_intent_data[transfer_group]", { payment_intent_data: { transfer_group: "march" } }],
])("Managed Payments refuses %s, unless the session or the account has it off", async ([param, params]) => {
  const { simulator, checkout } = await openBilling();
  const plain = { line_items: ebook, ...params, managed_payments: undefined };
  await expect(checkout(plain)).rejects.toMatchObject({
    statusCode: 400,
    param,
    message: expect.stringContaining("managed_payments[enabled]=false"),
  });
  const off = { managed_payments: { enabled: false } };
  expect(await checkout({ ...plain, ...off })).toMatchObject(off);
  simulator.configure({ managedPayments: false });
  expect(await checkout(plain)).toMatchObject(off);
});

test("a session that Stripe can manage is managed without asking", async () => {
  const { checkout } = await openBilling();
  const session = await checkout({ line_items: ebook, managed_payments: undefined });
  expect(session.managed_payments).toEqual({ enabled: true });
});
