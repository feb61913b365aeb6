import { returnUrls, sessionOf, test } from "@harness/shop.ts";
import { madeUpEvent, postWebhook } from "@harness/webhooks.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const params = { external_id: "buyer" };

test("an unusual address is taken for a buyer, a customer and a seller, and reaches Stripe", async ({ shop }) => {
  const email = "r&d@example.com";
  const { session } = await shop.checkOut({ buyer: { email } });
  expect(await shop.stripe.pay(session)).toMatchObject({ customer_email: email });
  expect(await shop.call(api.saveCustomer, { params, body: { email } })).toMatchObject({ email });

  await shop.call(api.saveSeller, { params, body: { commission_percent: "10" } });
  await shop.call(api.createPayoutAccount, { params, body: { country: "DE", email } });
  expect(shop.stripe.records().account).toMatchObject([{ email }]);
});

test("an address that Stripe refuses stops neither a payment nor saving a card", async ({ shop, stripe }) => {
  const email = '"ada lovelace"@example.com';
  await shop.call(api.saveCustomer, { params, body: { email } });
  expect(await shop.buy()).toMatchObject({ state: "paid", buyer: { email } });

  const { url } = await shop.call(api.saveCard, { params, body: returnUrls });
  expect(await stripe.pay(sessionOf({ payment_url: url }))).toMatchObject({ status: "complete" });
  expect(stripe.records()["checkout.session"]).toMatchObject([{ customer_email: null }, { customer_email: null }]);
});

test("erasure finds an address beyond ASCII in Stripe's events, however it is written", async ({ shop }) => {
  const email = "Jörg@example.com";
  await shop.call(api.saveCustomer, { params, body: { email } });
  for (const written of ["ö", String.raw`\u00f6`])
    await postWebhook(shop.edge, JSON.stringify(madeUpEvent("customer.updated", { email })).replace("ö", written));
  const kept = () => shop.database.count("stripe_events WHERE body IS NOT NULL");
  expect(await kept()).toBe(2);

  await shop.call(api.eraseCustomer, { params, body: { reason: "Asked for it" } });
  expect(await kept()).toBe(0);
});
