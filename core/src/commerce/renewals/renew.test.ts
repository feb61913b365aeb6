import { runCommand } from "@harness/command.ts";
import { day, hour, minute } from "@harness/core.ts";
import { violating } from "@harness/database.ts";
import { shopOrigin } from "@harness/edge.ts";
import { eur, refused, returnUrls, sessionOf, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { offSessionTerms } from "./provider.ts";

const params = { external_id: "buyer" };
const failures = async (shop: Shop) =>
  (await shop.call(api.listWebhookEvents, { query: { type: "renewal.failed" } })).data
    .map(({ data }) => data)
    .toReversed();
const allow = (shop: Shop) =>
  shop.call(api.configureProvider, { body: { unattended_charging: true, return_url: `${shopOrigin}/private-path` } });

async function saveCard(shop: Shop): Promise<string> {
  const { url } = await shop.call(api.saveCard, { params, body: returnUrls });
  await shop.stripe.pay(sessionOf({ payment_url: url }));
  await shop.stripe.deliver();
  return String((await shop.call(api.getCustomer, { params })).stripe_customer_id);
}

async function subscribe(shop: Shop, method: "wallet" | "card") {
  await shop.plan("basic", 1000, { grace_days: 2 });
  await shop.buy({ lines: [{ sku: "basic" }] });
  const cardholder = await saveCard(shop);
  await shop.call(api.testProvider, { body: { customer: "buyer" } });
  await allow(shop);
  const id = String((await shop.entitlement()).subscriptions[0]?.id);
  await shop.call(api.setAutoRenewal, {
    params: { id },
    body: { method, currency: "EUR", consent_text: "Renew monthly" },
  });
  return { id, cardholder };
}

test("off-session charging needs a test that really charged, and its settings are sealed under a key that can change", async ({
  shop,
  stripe,
}) => {
  const runTest = () => shop.call(api.testProvider, { body: { customer: "buyer" } });
  await expect(allow(shop)).rejects.toMatchObject(refused("capability_untested"));
  await expect(
    shop.database.sql("INSERT INTO provider_settings (provider, unattended_charging) VALUES ('stripe', true)"),
  ).rejects.toMatchObject(violating("provider_settings_tested_first"));
  const cardholder = await saveCard(shop);
  stripe.setCard(cardholder, "declined");
  await expect(runTest()).rejects.toMatchObject(refused("capability_untested"));
  stripe.setCard(cardholder, "ok");
  await runTest();
  expect(JSON.stringify([await allow(shop), await shop.database.sql("SELECT * FROM provider_settings")])).not.toContain(
    "private-path",
  );
  expect([stripe.records().refund, await shop.findings()]).toMatchObject([[{ amount: 50 }], []]);

  const APP_DATA_ENCRYPTION_KEY = Buffer.alloc(32, 2).toString("base64");
  await runCommand(["secrets", "rotate"], {
    ...shop.environment,
    APP_DATA_ENCRYPTION_KEY,
    APP_DATA_ENCRYPTION_KEY_PREVIOUS: shop.environment.APP_DATA_ENCRYPTION_KEY,
  });
  await shop.restart({ APP_DATA_ENCRYPTION_KEY });
  expect(await offSessionTerms(shop.core())).toMatchObject({ return_url: `${shopOrigin}/private-path` });
});

test.for(["wallet", "card"] as const)("a plan renews by %s once, three days ahead", async (method, { shop }) => {
  await subscribe(shop, method);
  await shop.adjust(5000);
  await shop.pass(26 * day, "renew_plans");
  expect(await shop.daysLeft()).toBe(4);
  shop.clock.advance(day);
  await Promise.all(times(3, () => shop.runJobs("renew_plans")));
  await shop.pass(hour);
  expect([await shop.daysLeft(), (await shop.wallet())?.total_minor, await shop.findings()]).toEqual([
    33,
    method === "wallet" ? 4000 : 5000,
    [],
  ]);
});

test("a declined card is tried four times on one order, with an event for each", async ({ shop, stripe }) => {
  stripe.setCard((await subscribe(shop, "card")).cardholder, "declined");
  shop.clock.advance(26 * day);
  for (let days = 0; days < 8; days++) await shop.pass(day);

  const failed = await failures(shop);
  expect(failed).toMatchObject(
    [1, 2, 3, 4].map((attempt) => ({ attempt, reason: "card_declined", order_id: failed[0]?.order_id })),
  );
  expect([(await shop.entitlement()).tier, await shop.findings()]).toEqual([null, []]);
});

test("a card that needs authentication gives the customer a link, which outlives its first page", async ({
  shop,
  stripe,
}) => {
  stripe.setCard((await subscribe(shop, "card")).cardholder, "authentication_required");
  await shop.pass(27 * day);
  shop.clock.advance(day);
  await stripe.deliver();
  await shop.runJobs();
  const order = await shop.read({ id: String((await failures(shop))[0]?.order_id) });
  await stripe.pay(sessionOf(order));
  await stripe.deliver();
  await shop.pass(day);
  expect([await shop.daysLeft(), await shop.findings()]).toEqual([31, []]);
});

test.for(["lose_reply", "error_after", "error_before"] as const)(
  "a charge that ends in %s is made once, and costs no attempt",
  async (as, { shop, stripe }) => {
    await subscribe(shop, "card");
    stripe.fail({ method: "POST", path: "/v1/payment_intents", as, times: 5 });
    await shop.pass(27 * day, "renew_plans");
    stripe.clearFaults();
    await shop.pass(10 * minute, "renew_plans");
    expect([
      await shop.daysLeft(),
      await failures(shop),
      stripe.records().charge.length,
      await shop.findings(),
    ]).toEqual([33, [], 3, []]);
  },
);

test("a renewal and an extension that race both count", async ({ shop, stripe }) => {
  const { id } = await subscribe(shop, "card");
  shop.clock.advance(27 * day);
  await stripe.pay((await shop.checkOut({ lines: [{ sku: "basic", subscription: id }] })).session);
  const hold = stripe.hold({ method: "POST", path: "/v1/payment_intents", when: "after" });
  const renewing = shop.runJobs("renew_plans");
  await hold.reached;
  const extending = stripe.deliver({ types: ["checkout.session.completed"] });
  hold.release();
  await Promise.all([renewing, extending]);
  expect(await shop.daysLeft()).toBe(63);
});

test("an empty wallet and a raised price each fail, and charge nothing", async ({ shop }) => {
  await subscribe(shop, "wallet");
  await shop.pass(27 * day);
  await shop.adjust(5000);
  await shop.plan("basic", 1001);
  await shop.pass(day);
  expect([await failures(shop), await shop.wallet()]).toMatchObject([
    [{ reason: "wallet_insufficient" }, { reason: "price_changed" }],
    { available_minor: 5000 },
  ]);
});

const publishSeat = (shop: Shop, priceMinor: number) =>
  shop.call(api.publishProduct, {
    params: { sku: "seat" },
    body: { kind: "plan_add_on", name: "Seat", prices: eur(priceMinor), add_on: { limits: { seats: 1 } } },
  });

test("a dearer add-on and a shorter term each need a new consent", async ({ shop }) => {
  const { id } = await subscribe(shop, "wallet");
  await publishSeat(shop, 100);
  await shop.buy({ lines: [{ sku: "seat", subscription: id }] });
  await shop.adjust(50_000);
  await publishSeat(shop, 9000);
  await shop.pass(27 * day);
  await publishSeat(shop, 100);
  await shop.plan("basic", 1000, { duration_days: 7 });
  await shop.pass(day);
  expect(await failures(shop)).toMatchObject([{ reason: "price_changed" }, { reason: "price_changed" }]);

  await publishSeat(shop, 200);
  await shop.call(api.setAutoRenewal, {
    params: { id },
    body: { method: "wallet", currency: "EUR", consent_text: "Weekly" },
  });
  await shop.pass(minute);
  expect([await shop.daysLeft(), (await shop.wallet())?.total_minor]).toEqual([9, 48_800]);
});

test("a code for another plan does not change which plan is renewed", async ({ shop }) => {
  await subscribe(shop, "wallet");
  await shop.plan("lite", 900);
  const { codes } = await shop.call(api.createCodeBatch, { body: { name: "Fair", count: 1, plan: "lite" } });
  await shop.call(api.redeemCode, { params, body: { code: String(codes?.[0]) } });
  await shop.adjust(1000);
  await shop.pass(57 * day);
  expect((await shop.call(api.listOrders)).data[0]).toMatchObject({ state: "paid", lines: [{ sku: "basic" }] });
});

test("a renewal order that the buyer cancelled is placed again", async ({ shop, stripe }) => {
  const { cardholder } = await subscribe(shop, "card");
  stripe.setCard(cardholder, "declined");
  await shop.pass(27 * day);
  await shop.call(api.cancelOrder, { params: { id: String((await failures(shop))[0]?.order_id) } });
  stripe.setCard(cardholder, "ok");
  await shop.pass(day);
  expect([await shop.daysLeft(), (await failures(shop)).length]).toEqual([32, 1]);
});

test("an extension that lands during the last failed attempt leaves the next cycle to be renewed", async ({
  shop,
  stripe,
}) => {
  const { id, cardholder } = await subscribe(shop, "card");
  stripe.setCard(cardholder, "declined");
  for (const days of [27, 1, 1]) await shop.pass(days * day);
  await shop.adjust(1000);
  shop.clock.advance(day - 30 * minute);
  const hold = stripe.hold({ method: "POST", path: "/v1/payment_intents", when: "after" });
  const renewing = shop.runJobs("renew_plans");
  await hold.reached;
  await shop.order({ lines: [{ sku: "basic", subscription: id }] });
  hold.release();
  await renewing;

  stripe.setCard(cardholder, "ok");
  await shop.pass(28 * day);
  expect(await shop.daysLeft()).toBe(32);
});
