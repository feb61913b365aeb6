import { runCommand } from "@harness/command.ts";
import { day, hour, minute } from "@harness/core.ts";
import { expectReceived, goods, payOut } from "@harness/marketplace.ts";
import { chargeOf, item, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const params = { external_id: "potter" };
const sell = (shop: Shop, amountMinor: number) => shop.buy({ lines: [goods("potter", amountMinor)] });
const potter = (shop: Shop, terms = {}) => shop.seller("potter", { hold_days: 0, ...terms });

test("each seller's share is held, then transferred once from its charge, and a refund touches only its own", async ({
  shop,
  stripe,
}) => {
  await shop.seller("potter");
  await shop.seller("weaver", { country: "US", release_on_call: true });
  const order = await shop.buy({ lines: [goods("potter", 10_000), goods("weaver", 3000), item(500)] });
  expect(await payOut(shop)).toEqual([]);
  shop.clock.advance(7 * day);
  expect(await payOut(shop, { dry_run: true })).toMatchObject([
    { seller: "potter", payable_minor: 9000, transferred_minor: 0, hold_reason: null },
  ]);
  expect(stripe.records().transfer).toEqual([]);

  await shop.call(api.releaseOrder, { params: { id: order.id }, body: { seller: "weaver" } });
  await Promise.all(times(3, () => payOut(shop)));
  expect(stripe.records().transfer.toSorted((a, b) => b.amount - a.amount)).toMatchObject(
    [9000, 2700].map((amount) => ({ amount, source_transaction: chargeOf(order) })),
  );

  await shop.refund(order, { currency: "EUR", lines: [{ position: 0, amount_minor: 5000 }] });
  await shop.refund(order, { lines: [{ position: 1 }], goodwill: true });
  await shop.pass(minute);
  await expectReceived(shop, "potter", 4500);
  await expectReceived(shop, "weaver", 2700, 3000);
});

test("a refund that we have not heard of is not paid out", async ({ shop, stripe }) => {
  await potter(shop);
  stripe.refundFromDashboard(chargeOf(await sell(shop, 10_000)));
  await payOut(shop);
  await expectReceived(shop, "potter", 0);
});

test("a debt that cannot be reversed is netted from later earnings", async ({ shop, stripe }) => {
  const account = await potter(shop);
  const order = await sell(shop, 10_000);
  await payOut(shop);
  shop.clock.advance(3 * day);
  stripe.payOut(account);
  await shop.refund(order);
  await shop.pass(minute);
  await sell(shop, 4444);
  expect(await payOut(shop)).toMatchObject([{ transferred_minor: 0, hold_reason: "in_debt" }]);
  expect((await shop.call(api.getSeller, { params })).balances).toEqual([
    { currency: "EUR", held_minor: 0, released_minor: 0, debt_minor: 5000 },
  ]);

  await sell(shop, 10_000);
  expect(await payOut(shop)).toMatchObject([{ transferred_minor: 4000 }]);
  await shop.pass(day);
  await expectReceived(shop, "potter", 13_000);
});

test("what the charge cannot cover comes from the balance, once there is one", async ({ shop, stripe }) => {
  await shop.restart({ WALLET_ON_SELLER_GOODS: "true" });
  await potter(shop);
  await shop.adjust(6000);
  await sell(shop, 10_000);
  expect(await payOut(shop)).toMatchObject([
    { transferred_minor: 4000, hold_reason: "refused", detail: expect.stringContaining("insufficient") },
  ]);
  expect(await shop.notices()).toEqual(["payout_held"]);

  stripe.topUp(5000);
  expect(await payOut(shop)).toMatchObject([{ transferred_minor: 5000, hold_reason: null }]);
  expect(await shop.notices()).toEqual([]);
  await expectReceived(shop, "potter", 9000);
});

test("a pause, a minimum and an overdrawn account each hold a payout, with the reason", async ({ shop, stripe }) => {
  await shop.restart({ PAYOUT_MINIMUMS: "EUR:2000" });
  const account = await potter(shop);
  const reason = async () => (await payOut(shop))[0]?.hold_reason;
  const pause = (paused: boolean) => shop.call(api.pausePayouts, { params, body: { paused, reason: "Review" } });
  await sell(shop, 2000);
  expect(await reason()).toBe("below_minimum");
  await sell(shop, 2000);
  await pause(true);
  expect(await reason()).toBe("paused");
  await pause(false);
  stripe.adjustConnectedBalance(account, -3000);
  expect([await reason(), await reason(), stripe.records().transfer]).toEqual([
    "negative_balance",
    "negative_balance",
    [],
  ]);

  stripe.adjustConnectedBalance(account, 3000);
  expect(await runCommand(["payouts", "run"], shop.environment)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/potter +36.00 EUR +36.00 EUR/),
  });
});

test.for(["lose_reply", "error_after", "error_before"] as const)(
  "a transfer that ends in %s is made once, even after its key has lapsed",
  async (as, { shop, stripe }) => {
    await potter(shop);
    await sell(shop, 10_000);
    stripe.topUp(50_000);
    stripe.fail({ method: "POST", path: "/v1/transfers", as, times: 5 });
    stripe.fail({ method: "GET", path: "/v1/transfers", as: "unauthorized" });
    expect(await payOut(shop)).toMatchObject([{ hold_reason: "unanswered" }]);
    stripe.clearFaults();
    shop.clock.advance(25 * hour);
    await payOut(shop);
    await expectReceived(shop, "potter", 9000);
  },
);

test("a share is owed in the order's currency and transferred at its charge's rate", async ({ shop, stripe }) => {
  await potter(shop);
  stripe.setExchangeRate("usd", 0.92);
  const order = await shop.buy({ currency: "USD", lines: [goods("potter", 10_000)] });
  stripe.setExchangeRate("usd", 0.5);
  await payOut(shop);
  await shop.refund(order, { currency: "USD", amount_minor: 5000 });
  await shop.pass(minute);

  expect(stripe.records().transfer).toMatchObject([{ amount: 8280, currency: "eur", amount_reversed: 4140 }]);
  expect([await shop.findings(), await shop.balances("USD")]).toEqual([[], { commission: -500, fx: 500 }]);
});

test("a transfer reversed in the Dashboard is booked, and not simply paid again", async ({ shop, stripe }) => {
  await potter(shop);
  await sell(shop, 10_000);
  await payOut(shop);
  stripe.reverseFromDashboard(String(stripe.records().transfer[0]?.id), 1000);
  await stripe.deliver();
  expect([await payOut(shop), await shop.notices()]).toEqual([[], ["transfer_reversed"]]);
  await expectReceived(shop, "potter", 8000);
});

test("a statement runs from opening to closing balance, as JSON and as a safe spreadsheet", async ({
  shop,
  stripe,
}) => {
  await potter(shop);
  const load = () => shop.call(api.loadSellerBalance, { params, body: { currency: "EUR", amount_minor: 700 } });
  await Promise.all([load(), load()]);
  shop.clock.advance(hour);
  const query = { currency: "EUR", from: new Date(shop.clock.now().getTime() - 60_000).toISOString() };
  const order = await shop.buy({ lines: [goods("potter", 10_000)], reference: "=1+1" });
  await shop.refund(order, { currency: "EUR", amount_minor: 1000 });
  stripe.openDispute(chargeOf(order), { amount: 2000 });
  stripe.topUp(10_000);
  await payOut(shop);

  const statement = await shop.call(api.getStatement, { params, query });
  expect(statement).toMatchObject({
    opening_minor: 700,
    sales_minor: 10_000,
    fees_minor: -900,
    refunds_minor: -1000,
    disputes_minor: -1800,
    transfers_minor: -7000,
    closing_minor: 0,
  });
  expect(statement.lines.filter((line) => line.order_id !== order.id)).toMatchObject([{ amount_minor: -700 }]);
  expect(await shop.call(api.getStatementCsv, { params, query })).toContain(
    `,fee,sale,${order.id},'=1+1,${chargeOf(order)},EUR,-10.00,97.00\r\n`,
  );
});

test.for(["error_before", "unauthorized"] as const)(
  "a transfer that met %s is not sent again once its order has been refunded",
  async (as, { shop, stripe }) => {
    await potter(shop);
    const order = await sell(shop, 10_000);
    stripe.fail({ method: "POST", path: "/v1/transfers", as, times: 2 });
    expect(await payOut(shop)).toMatchObject([{ hold_reason: "unanswered" }]);
    stripe.clearFaults();
    await shop.refund(order);
    await shop.pass(2 * minute);
    await shop.pass(hour);
    expect([stripe.records().transfer, await shop.findings()]).toEqual([[], []]);
  },
);

test("a debt that was netted from an order which is then refunded goes back to its transfer", async ({
  shop,
  stripe,
}) => {
  const account = await potter(shop);
  const first = await sell(shop, 10_000);
  await payOut(shop);
  stripe.adjustConnectedBalance(account, -9000);
  await shop.refund(first);
  const second = await sell(shop, 10_000);
  await payOut(shop);
  await shop.refund(second);
  stripe.adjustConnectedBalance(account, 9000);
  await shop.pass(minute);
  await shop.pass(minute);
  await expectReceived(shop, "potter", 0);
});
