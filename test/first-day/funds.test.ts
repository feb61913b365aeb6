import { day, minute } from "@harness/core.ts";
import { expectReceived, goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { chargeOf, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const funds = async (shop: Shop) => (await shop.call(api.getFunds)).data;

test("an automatic payout that sweeps a seller's money raises a notice until it is covered", async ({
  shop,
  stripe,
}) => {
  await shop.seller("potter", { hold_days: 7 });
  await shop.buy({ lines: [goods("potter", 10_000)] });
  await shop.pay(await shop.orderTopUp(2000));
  await shop.pass(3 * day, "check_funds");
  const owed = { currency: "EUR", sellers_minor: 9000, wallets_minor: 2000, refunds_minor: 0 };
  expect(await funds(shop)).toEqual([{ ...owed, stripe_balance_minor: 11_770, platform_minor: 770 }]);
  expect(await shop.notices()).toEqual([]);

  stripe.payOut();
  await stripe.deliver();
  await shop.runJobs("check_funds");
  expect(await funds(shop)).toEqual([{ ...owed, stripe_balance_minor: 0, platform_minor: -11_000 }]);
  expect((await shop.call(api.listNotices)).data[0]).toMatchObject({
    kind: "balance_short",
    message: expect.stringMatching(/owed 90\.00 EUR.*holds 0\.00 EUR/),
  });

  stripe.topUp(9000);
  await shop.pass(5 * day, "reconcile");
  await shop.runJobs("check_funds");
  expect(await shop.notices()).toEqual([]);
  await payOut(shop);
  await expectReceived(shop, "potter", 9000);
});

test("sellers' money is counted in the currency that it settled in, and one's debt pays no other", async ({
  shop,
  stripe,
}) => {
  const account = await shop.seller("weaver", { hold_days: 0 });
  const refunded = await shop.buy({ lines: [goods("weaver", 3000)] });
  await payOut(shop);
  stripe.adjustConnectedBalance(account, -2700);
  await shop.refund(refunded);
  await shop.seller("potter");
  stripe.setExchangeRate("usd", 0.8);
  await shop.buy({ currency: "USD", lines: [goods("potter", 10_000)] });
  await publishGig(shop, { country: "DE" });
  await shop.buy(seats());

  expect(await funds(shop)).toMatchObject([{ currency: "EUR", sellers_minor: 7200 }]);
});

test("a manual payout has no lines, and can fail", async ({ shop, stripe }) => {
  stripe.configure({ payoutSchedule: "manual" });
  await shop.buy();
  shop.clock.advance(3 * day);
  const { id } = stripe.finishPayout(stripe.payOutManually(3000).id, "paid");
  await stripe.deliver();
  expect(await shop.findings()).toEqual([]);
  expect((await shop.call(api.listStripePayouts)).data).toMatchObject([{ id, state: "paid", amount_minor: 3000 }]);
  expect((await shop.call(api.listBalanceTransactions, { query: { payout_id: id } })).data).toEqual([]);
  expect(await shop.balances()).toEqual({ stripe_balance: 1900, bank: 3000, stripe_fees: 100, sales: -5000 });

  stripe.finishPayout(id, "failed");
  await stripe.deliver();
  expect(await shop.balances()).toEqual({ stripe_balance: 4900, stripe_fees: 100, sales: -5000 });
  expect([await shop.notices(), await shop.findings()]).toEqual([["payout_failed"], []]);
});

test("what a minimum balance keeps back stays in the balance, and out of suspense", async ({ shop, stripe }) => {
  stripe.configure({ minimumBalance: 1500 });
  for (const bankMinor of [3400, 8300]) {
    await shop.buy();
    shop.clock.advance(3 * day);
    stripe.payOut();
    await stripe.deliver();
    expect(await shop.findings()).toEqual([]);
    expect(await shop.balances()).toEqual({
      stripe_balance: 1500,
      bank: bankMinor,
      stripe_fees: expect.any(Number),
      sales: expect.any(Number),
    });
  }
  expect((await shop.call(api.listBalanceTransactions, { query: { booked_to: "suspense" } })).data).toEqual([]);
});

test("a share won back for a seller abroad counts against the balance that will pay it", async ({ shop, stripe }) => {
  await publishGig(shop, { country: "CA" });
  stripe.topUp(10_000);
  const { id } = stripe.openDispute(chargeOf(await shop.buy(seats())));
  await stripe.deliver();
  await shop.pass(minute, "check_earnings", "reconcile");
  stripe.closeDispute(id, "won");
  await stripe.deliver();
  await shop.runJobs("check_funds");
  expect(await funds(shop)).toMatchObject([
    { currency: "CAD", sellers_minor: 0 },
    { currency: "EUR", sellers_minor: 1801 },
  ]);
  expect(await shop.notices()).toEqual([]);
});
