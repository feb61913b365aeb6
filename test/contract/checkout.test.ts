import type Stripe from "stripe";
import { expect } from "vitest";
import { test } from "./account.ts";

const inMinutes = (minutes: number) => Math.floor(Date.now() / 1000) + minutes * 60;

/** With the parameters that the core sends for an order. */
function order(currency: string, metadata: Stripe.Metadata, amount = 2000): Stripe.Checkout.SessionCreateParams {
  return {
    mode: "payment",
    line_items: [{ quantity: 1, price_data: { currency, unit_amount: amount, product_data: { name: "Poster" } } }],
    client_reference_id: "ord_contract",
    success_url: "https://shop.example.com/thanks",
    expires_at: inMinutes(40),
    locale: "auto",
    managed_payments: { enabled: false },
    metadata,
    payment_intent_data: { metadata },
    customer_email: "buyer@example.com",
    excluded_payment_method_types: ["sepa_debit", "us_bank_account"],
  };
}

test("a new session is open and has no payment, and its metadata finds it in a list", async ({ account }) => {
  const { stripe, currency, metadata, since } = account;
  const session = await stripe.checkout.sessions.create(order(currency, metadata));

  expect(session).toMatchObject({ status: "open", payment_status: "unpaid", payment_intent: null, amount_total: 2000 });
  expect(session.url).toContain(session.id);
  const { data } = await stripe.checkout.sessions.list({ created: since, limit: 100 });
  expect(data.filter((listed) => listed.metadata?.contract_run === metadata.contract_run)).toMatchObject([
    { id: session.id },
  ]);
});

test("an open session can be expired, and a second try is a 400", async ({ account }) => {
  const { sessions } = account.stripe.checkout;
  const { id } = await sessions.create(order(account.currency, account.metadata));

  await sessions.expire(id);

  expect(await sessions.retrieve(id, { expand: ["payment_intent.latest_charge"] })).toMatchObject({
    status: "expired",
    payment_status: "unpaid",
    url: null,
  });
  await expect(sessions.expire(id)).rejects.toMatchObject({ statusCode: 400 });
});

test("a session lives from 30 minutes to 24 hours, and has a least amount", async ({ account }) => {
  const { stripe, currency, metadata } = account;

  for (const minutes of [20, 25 * 60]) {
    await expect(
      stripe.checkout.sessions.create({ ...order(currency, metadata), expires_at: inMinutes(minutes) }),
    ).rejects.toMatchObject({ statusCode: 400 });
  }
  await expect(stripe.checkout.sessions.create(order(currency, metadata, 1))).rejects.toMatchObject({
    statusCode: 400,
    code: "amount_too_small",
  });
});
