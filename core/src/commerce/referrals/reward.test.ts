import { chargeOf, item, outcomesOf, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const codeOf = async (shop: Shop, customer: string) =>
  (await shop.call(api.openReferrals, { params: { external_id: customer } })).code;
const invite = async (shop: Shop, invitee: string, inviter = "host") =>
  shop.call(api.attributeReferral, { params: { external_id: invitee }, body: { code: await codeOf(shop, inviter) } });
const credits = (shop: Shop) =>
  Promise.all(["host", "buyer"].map(async (customer) => (await shop.wallet(customer))?.total_minor));

test.beforeEach(async ({ shop }) => {
  await shop.call(api.setReferralRewards, {
    params: { currency: "EUR" },
    body: { inviter_minor: 500, invitee_minor: 300, expires_in_days: 60, max_per_inviter: 2 },
  });
  await invite(shop, "buyer");
});

test("the first attribution stands, and nobody refers themselves, their inviter or an old customer", async ({
  shop,
}) => {
  await shop.buy({ customer: "regular" });
  expect(
    await outcomesOf([
      invite(shop, "buyer"),
      invite(shop, "buyer", "other"),
      invite(shop, "host"),
      invite(shop, "host", "buyer"),
      invite(shop, "regular"),
    ]),
  ).toEqual({ done: 1, referral_refused: 4 });
});

test("both sides are rewarded once, for the first order paid with outside money", async ({ shop }) => {
  await shop.adjust(100);
  await shop.order({ lines: [item(100)] });
  expect(await credits(shop)).toEqual([undefined, 0]);
  await shop.buy();
  await shop.buy({ use_wallet: false });
  expect([await credits(shop), await shop.wallet("host")]).toMatchObject([
    [500, 300],
    { expiring: [{ amount_minor: 500 }] },
  ]);
});

test("invitees who pay at once cannot take the inviter past their cap", async ({ shop, stripe }) => {
  for (const customer of times(6, (index) => `guest-${index}`)) {
    await invite(shop, customer);
    await stripe.pay((await shop.checkOut({ customer })).session);
  }
  await stripe.deliver({ types: ["checkout.session.completed"], concurrent: true });
  expect([await shop.wallet("host"), await shop.balances(), await shop.findings()]).toMatchObject([
    { total_minor: 1000 },
    { promotions: 2800 },
    [],
  ]);
});

test("a chargeback takes back what is left of the rewards, a win returns that, and a refund takes it again", async ({
  shop,
  stripe,
}) => {
  const order = await shop.buy();
  await shop.order({ customer: "host", lines: [item(400)] });
  const { id } = stripe.openDispute(chargeOf(order));
  await stripe.deliver();
  expect([await credits(shop), await shop.wallet("host")]).toMatchObject([[0, 0], { debt_minor: 0 }]);
  stripe.closeDispute(id, "won");
  await stripe.deliver();
  expect(await credits(shop)).toEqual([100, 300]);
  await shop.refund(order);
  expect([await credits(shop), await shop.findings()]).toEqual([[0, 0], []]);
});

test("a won top-up and its reward come back together, and pay off a debt that arose meanwhile", async ({
  shop,
  stripe,
}) => {
  const won = stripe.openDispute(chargeOf(await shop.pay(await shop.orderTopUp(1000))));
  await stripe.deliver();
  const second = await shop.pay(await shop.orderTopUp(2000));
  await shop.order({ lines: [item(2000)] });
  stripe.openDispute(chargeOf(second));
  await stripe.deliver();
  expect(await shop.wallet()).toMatchObject({ total_minor: 0, debt_minor: 2000 });

  stripe.closeDispute(won.id, "won");
  await stripe.deliver();
  expect([await shop.wallet(), await shop.findings()]).toMatchObject([{ total_minor: 0, debt_minor: 700 }, []]);
});

test("a refunded top-up and its reward leave one wallet together", async ({ shop }) => {
  await shop.refund(await shop.pay(await shop.orderTopUp(1000)));
  expect([await credits(shop), await shop.findings()]).toEqual([[0, 0], []]);
});

test("a reward that was spent before its refund still counts toward the cap", async ({ shop }) => {
  for (const customer of ["first", "second", "third"]) {
    await invite(shop, customer);
    const order = await shop.buy({ customer });
    await shop.order({ customer: "host", lines: [item(500)] });
    await shop.refund(order);
  }
  expect((await shop.balances()).promotions).toBe(1000);
});

test("a gift, which its buyer can revoke, earns no reward", async ({ shop }) => {
  await shop.plan("basic", 1000);
  await shop.pay(
    await shop.call(api.orderGift, { params: { external_id: "buyer" }, body: { currency: "EUR", plan: "basic" } }),
  );
  expect(await credits(shop)).toEqual([undefined, undefined]);
});

test("a reward that an unpaid order holds is taken back, and that order's payment goes back", async ({
  shop,
  stripe,
}) => {
  const order = await shop.buy();
  const holding = await shop.checkOut({ customer: "host" });
  await shop.refund(order);
  expect([await credits(shop), (await shop.balances()).promotions]).toEqual([[0, 0], undefined]);

  await stripe.pay(holding.session);
  await stripe.deliver();
  expect([await shop.state(holding.order), await shop.findings()]).toEqual(["failed", []]);
});
