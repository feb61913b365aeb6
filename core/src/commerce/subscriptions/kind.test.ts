import { day, isolationLevels } from "@harness/core.ts";
import { chargeOf, eur, outcomesOf, refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const subscriptionOf = async (shop: Shop) => String((await shop.entitlement()).subscriptions[0]?.id);
const change = async (shop: Shop, sku: string, more: object = {}) =>
  shop.buy({ lines: [{ sku, subscription: await subscriptionOf(shop), ...more }] });
const subscription = async (shop: Shop) => [(await shop.entitlement()).tier, await shop.daysLeft()];

test("a plan runs from now, through its grace, and each change is published under a higher version", async ({
  shop,
}) => {
  await shop.plan("basic", 1000, { grace_days: 3, limits: { seats: 2, projects: null } });
  expect(await shop.entitlement()).toMatchObject({ tier: null, version: 0 });
  await shop.buy({ lines: [{ sku: "basic" }] });
  expect(await (await shop.browser("buyer"))(api.buyerGetEntitlement)).toMatchObject({
    tier: "basic",
    limits: { seats: 2, projects: null },
  });
  shop.clock.advance(32 * day);
  expect(await shop.entitlement()).toMatchObject({ tier: "basic", subscriptions: [{ state: "past_due" }] });
  await shop.pass(2 * day, "update_entitlements");

  const { data } = await shop.call(api.listWebhookEvents, { query: { type: "entitlement.updated" } });
  expect(data.map((event) => event.data.entitlement)).toMatchObject([
    { version: 3, tier: null, limits: {} },
    { version: 2 },
    { version: 1 },
  ]);
  await change(shop, "basic");
  await change(shop, "basic");
  expect(await subscription(shop)).toEqual(["basic", 60]);
});

test.for([
  ["pro", { upgrade: "replace" }, ["pro", 35]],
  ["pro", { upgrade: "extend" }, ["pro", 45]],
  ["lite", { downgrade: "immediate" }, ["lite", 60]],
  ["lite", { downgrade: "at_expiry" }, ["basic", 45]],
] as const)(
  "halfway through, a change to %s under %j loses no paid time, and its refund undoes it",
  async ([sku, policy, after], { shop }) => {
    await shop.plan("basic", 1000);
    await shop.plan(sku, sku === "pro" ? 3000 : 500, policy);
    await shop.buy({ lines: [{ sku: "basic" }] });
    shop.clock.advance(15 * day);
    const order = await change(shop, sku);
    expect(await subscription(shop)).toEqual(after);

    await shop.refund(order, { currency: "EUR", amount_minor: 100 });
    expect(await subscription(shop)).toEqual(after);
    await shop.refund(order);
    expect([await subscription(shop), await shop.findings()]).toEqual([["basic", 15], []]);
  },
);

test("a chargeback takes the term back, and a win returns it", async ({ shop, stripe }) => {
  await shop.plan("basic", 1000);
  const { id } = stripe.openDispute(chargeOf(await shop.buy({ lines: [{ sku: "basic" }] })));
  await stripe.deliver();
  expect(await subscription(shop)).toEqual([null, 0]);
  stripe.closeDispute(id, "won");
  await stripe.deliver();
  expect([await subscription(shop), await shop.findings()]).toEqual([["basic", 30], []]);
});

test.for(isolationLevels)(
  "under %s, purchases at once cannot pass a limit of one, or share a trial",
  async (isolation, { shop }) => {
    await shop.restart({ TRANSACTION_ISOLATION: isolation });
    await shop.plan("basic", 1000, { trial_days: 7 });
    expect(await outcomesOf(times(6, () => shop.order({ lines: [{ sku: "basic" }] })))).toEqual({
      done: 1,
      too_many_subscriptions: 5,
    });

    await shop.restart({ TRANSACTION_ISOLATION: isolation, MAX_SUBSCRIPTIONS: "9" });
    await shop.plan("basic", 1000, { trial_days: 7, max_per_customer: 9 });
    expect(await outcomesOf(times(6, () => shop.order({ lines: [{ sku: "basic", trial: true }] })))).toEqual({
      done: 1,
      trial_used: 5,
    });
    expect(await subscription(shop)).toEqual(["basic", 7]);
  },
);

test("add-ons cost their price with the plan and a share of it later, and last for the term", async ({ shop }) => {
  await shop.plan("basic", 1000, { limits: { seats: 2, projects: null } });
  await shop.call(api.publishProduct, {
    params: { sku: "seat" },
    body: { kind: "plan_add_on", name: "Seat", prices: eur(1000), add_on: { limits: { seats: 1, projects: 5 } } },
  });
  await expect(shop.order({ lines: [{ sku: "seat" }] })).rejects.toMatchObject(
    refused("invalid_line", "lines.0.subscription"),
  );
  expect(await shop.buy({ lines: [{ sku: "seat" }, { sku: "basic" }] })).toMatchObject({ paid_minor: 2000 });
  shop.clock.advance(20 * day);
  const more = await change(shop, "seat", { quantity: 2 });
  expect([more.paid_minor, (await shop.entitlement()).limits]).toEqual([667, { seats: 5, projects: null }]);

  await shop.refund(more, { lines: [{ position: 0, quantity: 1 }] });
  await change(shop, "basic");
  expect((await shop.entitlement()).limits.seats).toBe(4);
  shop.clock.advance(11 * day);
  expect((await shop.entitlement()).limits.seats).toBe(2);
  await expect(
    shop.order({ customer: "other", lines: [{ sku: "seat", subscription: await subscriptionOf(shop) }] }),
  ).rejects.toMatchObject(refused("invalid_line"));
});

test("money that was refunded buys no time in an upgrade", async ({ shop }) => {
  await shop.plan("basic", 1000);
  await shop.plan("pro", 3000);
  await shop.refund(await shop.buy({ lines: [{ sku: "basic" }] }), { currency: "EUR", amount_minor: 900 });
  await change(shop, "pro");
  expect(await subscription(shop)).toEqual(["pro", 31]);
});

test("an upgrade that takes time along leaves time on a higher plan as it is", async ({ shop }) => {
  await shop.plan("basic", 1000);
  await shop.plan("pro", 2000, { upgrade: "extend" });
  await shop.plan("top", 9000);
  await shop.buy({ lines: [{ sku: "basic" }] });
  const { codes } = await shop.call(api.createCodeBatch, { body: { name: "Prize", count: 1, plan: "top" } });
  await shop.call(api.redeemCode, { params: { external_id: "buyer" }, body: { code: String(codes?.[0]) } });
  await change(shop, "pro");
  expect(await subscription(shop)).toEqual(["pro", 90]);
  shop.clock.advance(61 * day);
  expect(await subscription(shop)).toEqual(["top", 29]);
});

test.for(["replace", "extend"] as const)(
  "add-ons bought with an upgrade under %s start at once",
  async (upgrade, { shop }) => {
    await shop.plan("basic", 1000);
    await shop.plan("pro", 3000, { upgrade, limits: { seats: 2 } });
    await shop.call(api.publishProduct, {
      params: { sku: "seat" },
      body: { kind: "plan_add_on", name: "Seat", prices: eur(100), add_on: { limits: { seats: 1 } } },
    });
    await shop.buy({ lines: [{ sku: "basic" }] });
    await shop.buy({
      lines: [
        { sku: "pro", subscription: await subscriptionOf(shop) },
        { sku: "seat", quantity: 3 },
      ],
    });
    expect((await shop.entitlement()).limits).toEqual({ seats: 5 });
  },
);
