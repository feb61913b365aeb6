import { day, hour, isolationLevels } from "@harness/core.ts";
import { chargeOf, outcomesOf, refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const redeem = (shop: Shop, code: unknown, customer = "friend") =>
  shop.call(api.redeemCode, { params: { external_id: customer }, body: { code: String(code) } });

async function buyGift(shop: Shop, what: { amount_minor: number } | { plan: string }) {
  await shop.call(api.setTopUpLimits, {
    params: { currency: "EUR" },
    body: { minimum_minor: 100, maximum_minor: 9000, daily_minor: 9000 },
  });
  const browser = await shop.browser("buyer");
  const order = await shop.pay(await browser(api.buyerOrderGift, { body: { currency: "EUR", ...what } }));
  const params = { id: order.id };
  return {
    order,
    ...(await browser(api.buyerIssueGiftCode, { params })),
    revoke: () => browser(api.buyerRevokeGift, { params }),
  };
}

test.for(isolationLevels)(
  "under %s, a gift claimed many times at once is granted once, and then cannot be revoked",
  async (isolation, { shop }) => {
    await shop.restart({ TRANSACTION_ISOLATION: isolation });
    const { code, revoke } = await buyGift(shop, { amount_minor: 2500 });
    expect(await shop.balances()).toMatchObject({ gifts_payable: -2500 });
    const mistyped = code.toLowerCase().replaceAll("-", " ").replaceAll("0", "O").replaceAll("1", "l");

    expect(await outcomesOf(times(8, (index) => redeem(shop, mistyped, `friend-${index}`)))).toEqual({
      done: 1,
      code_refused: 7,
    });
    await expect(revoke()).rejects.toMatchObject(refused("gift_claimed"));
    expect([await shop.balances(), await shop.findings()]).toMatchObject([{ customer_wallet: -2500 }, []]);
  },
);

test("an unclaimed gift is revoked and refunded by its buyer alone", async ({ shop }) => {
  const { order, code, revoke } = await buyGift(shop, { amount_minor: 2500 });
  await expect(
    (await shop.browser("other"))(api.buyerIssueGiftCode, { params: { id: order.id } }),
  ).rejects.toMatchObject(refused("not_found"));
  expect([await revoke(), await revoke(), await shop.read(order)]).toMatchObject([
    { state: "revoked" },
    {},
    { refunded_minor: 2500 },
  ]);
  await expect(redeem(shop, code)).rejects.toMatchObject(refused("code_refused"));
  expect(await shop.findings()).toEqual([]);
});

test.for([{ amount_minor: 2500 }, { plan: "basic" }])(
  "a chargeback takes a claimed gift of %j back, and a win returns it",
  async (what, { shop, stripe }) => {
    await shop.plan("basic", 2500);
    const { order, code } = await buyGift(shop, what);
    await redeem(shop, code);
    const has = async () => (await shop.daysLeft("friend")) > 0 || (await shop.wallet("friend"))?.total_minor === 2500;
    const { id } = stripe.openDispute(chargeOf(order));
    await stripe.deliver();
    expect([await has(), await shop.findings()]).toEqual([false, []]);
    stripe.closeDispute(id, "won");
    await stripe.deliver();
    expect([await has(), await shop.findings()]).toEqual([true, []]);
  },
);

test("a code redeemed during a renewal's settlement loses neither term, and leaves paid time its worth", async ({
  shop,
}) => {
  await shop.plan("basic", 1000);
  await shop.plan("pro", 3000);
  await shop.adjust(5000);
  await shop.order({ lines: [{ sku: "basic" }] });
  const id = String((await shop.entitlement()).subscriptions[0]?.id);
  await shop.call(api.setAutoRenewal, {
    params: { id },
    body: { method: "wallet", currency: "EUR", consent_text: "Renew" },
  });
  const { codes } = await shop.call(api.createCodeBatch, { body: { name: "Fair", count: 1, plan: "basic" } });
  shop.clock.advance(27 * day);

  const block = await shop.database.blockWrites("fulfilments");
  const renewing = shop.runJobs("renew_plans");
  await block.reached();
  const redeeming = redeem(shop, codes?.[0], "buyer");
  await block.reached(2);
  await block.release();
  await Promise.all([renewing, redeeming]);
  expect(await shop.daysLeft()).toBe(63);

  // 33 paid days are worth 11 of the dearer plan. The code's 30 wait behind.
  await shop.order({ lines: [{ sku: "pro", subscription: id }] });
  expect([await shop.daysLeft(), await shop.findings()]).toEqual([71, []]);
});

test("a batch is shown once and stored hashed, refusals look alike, and guessing is stopped", async ({ shop }) => {
  const issue = () =>
    shop.call(api.createCodeBatch, {
      body: { name: "Launch", count: 10_000, currency: "EUR", amount_minor: 500 },
      idempotencyKey: "launch",
    });
  const { id, codes } = await issue();
  const [first, second, third] = codes ?? [];
  expect([new Set(codes).size, (await issue()).codes]).toEqual([10_000, null]);
  expect(await shop.database.count(`codes WHERE codes::text ILIKE '%${first?.replaceAll("-", "%")}%'`)).toBe(0);

  await redeem(shop, first, "early");
  await outcomesOf(times(12, (index) => redeem(shop, `guess-${index}`, "guesser")));
  await expect(redeem(shop, second, "guesser")).rejects.toMatchObject(refused("rate_limited"));
  shop.clock.advance(hour);
  await redeem(shop, second, "guesser");

  expect(await shop.call(api.revokeCodeBatch, { params: { id }, body: { reason: "Leaked" } })).toMatchObject({
    claimed: 2,
    revoked: 9998,
  });
  const answers = await Promise.all([first, third, "nonsense"].map((code) => redeem(shop, code).catch(String)));
  expect([new Set(answers).size, await shop.balances(), await shop.findings()]).toEqual([
    1,
    { promotions: 1000, customer_wallet: -1000 },
    [],
  ]);
});
