import { day, hour } from "@harness/core.ts";
import { refused, returnUrls, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { allowCharging, offer, saveCard, start, subscribe } from "./billing.fixture.ts";

const params = { external_id: "buyer" };
const linked = async (shop: Shop) => (await shop.call(api.getCustomer, { params })).stripe_customer_id;
const making = { method: "POST", path: "/v1/customers" } as const;

test("a Stripe customer whose answer was lost is found, also after its key has lapsed", async ({ shop, stripe }) => {
  const price = await offer(shop, "basic", 1000);
  stripe.fail({ ...making, times: 3, as: "lose_reply" });
  stripe.fail({ ...making, method: "GET", as: "unauthorized" });
  await expect(start(shop, price)).rejects.toMatchObject(refused("provider_unavailable"));
  stripe.clearFaults();
  shop.clock.advance(2 * day);

  await start(shop, price);
  expect(stripe.records().customer).toMatchObject([{ id: await linked(shop) }]);
});

test("a key that may not make customers still sells, and an operator is told", async ({ shop, stripe }) => {
  stripe.configure({ deniedPermissions: ["customer_write", "customer_read"] });
  const { payer } = await subscribe(shop, await offer(shop, "basic", 1000));
  await stripe.deliver();
  expect([await linked(shop), await shop.notices()]).toEqual([payer, ["stripe_permission"]]);

  stripe.deleteCustomer(payer);
  expect([(await shop.buy()).state, await linked(shop)]).toEqual(["paid", null]);
});

test.for([
  ["pay an order", async (shop: Shop) => shop.buy()],
  ["subscribe", async (shop: Shop) => subscribe(shop, "price_basic")],
  ["save a card", saveCard],
] as const)("a customer who was deleted at Stripe can %s, as a new one", async ([, act], { shop, stripe }) => {
  const { payer } = await subscribe(shop, await offer(shop, "basic", 1000));
  await stripe.deliver();
  stripe.deleteCustomer(payer);

  await act(shop);
  await stripe.deliver();
  const successor = await linked(shop);
  expect(stripe.records().customer).toMatchObject([{ id: payer }, { id: successor }]);
  expect(stripe.records()["checkout.session"].at(-1)).toMatchObject({ customer: successor, status: "complete" });
  expect([await shop.notices(), await shop.findings()]).toEqual([["stripe_customer_deleted"], []]);
});

test("a deleted customer has no portal, and late news of their subscription does not link them again", async ({
  shop,
  stripe,
}) => {
  const { payer } = await subscribe(shop, await offer(shop, "basic", 1000));
  await stripe.deliver();
  stripe.deleteCustomer(payer);
  await expect(
    shop.call(api.createPortalLink, { params, body: { return_url: returnUrls.success_url } }),
  ).rejects.toMatchObject(refused("not_found"));
  await stripe.deliver();
  expect([await linked(shop), await shop.notices()]).toEqual([null, ["stripe_customer_deleted"]]);
});

test("a deleted customer's renewal fails for want of a card, and succeeds with a new one", async ({ shop, stripe }) => {
  await shop.plan("basic", 1000);
  await shop.buy({ lines: [{ sku: "basic" }] });
  const cardholder = await saveCard(shop);
  await shop.call(api.testProvider, { body: { customer: "buyer" } });
  await allowCharging(shop);
  await shop.call(api.setAutoRenewal, {
    params: { id: String((await shop.entitlement()).subscriptions[0]?.id) },
    body: { method: "card", currency: "EUR", consent_text: "Renew" },
  });
  stripe.deleteCustomer(cardholder);
  await shop.pass(27 * day + hour, "renew_plans");
  const { data } = await shop.call(api.listWebhookEvents, { query: { type: "renewal.failed" } });
  expect([data, await shop.notices()]).toMatchObject([[{ data: { reason: "no_card" } }], ["stripe_customer_deleted"]]);

  await saveCard(shop);
  await shop.pass(day, "renew_plans");
  expect(await shop.daysLeft()).toBe(32);
});
