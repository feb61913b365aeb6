import { closeBooks, moveTo, taxed } from "@harness/books.ts";
import { day } from "@harness/core.ts";
import { item, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const inEuros = (period: string) => ({ query: { period, currency: "EUR" } });
const incomeIn = async (shop: Shop, period: string) =>
  (await shop.call(api.getIncomeStatement, inEuros(period))).currencies[0];
const giveRate = (shop: Shop, currency: string, period: string, rate: string) =>
  shop.call(api.setExchangeRate, { body: { currency, reporting_currency: "EUR", period, rate } });

test.beforeEach(({ shop, stripe }) => {
  moveTo(shop, "2036-03-10T12:00:00Z");
  stripe.setExchangeRate("usd", 0.9);
});

test("a refund at another rate takes back the revenue that was booked, and the rest is an exchange loss", async ({
  shop,
  stripe,
}) => {
  const order = await shop.buy({ currency: "USD", lines: [taxed(11_000, "US", "10")] });
  stripe.setExchangeRate("usd", 0.95);
  await shop.refund(order);
  await stripe.deliver();

  expect(await incomeIn(shop, "2036-03")).toMatchObject({ income: { total_minor: 0 }, exchange_gain_minor: -550 });
  expect((await shop.call(api.getTaxReport, inEuros("2036-03"))).currencies).toMatchObject([
    { lines: [{ sold_tax_minor: 900, returned_tax_minor: 900 }], due_minor: 0 },
  ]);
});

test("tax on many lines comes to its entry in the ledger, in a currency with other decimals", async ({ shop }) => {
  const { bank_transfer: transfer, total_minor: totalMinor } = await shop.order({
    currency: "JPY",
    provider: "manual",
    lines: times(9, (index) => taxed(1111, index % 2 ? "JP" : "KR", String(8 + index))),
  });
  await shop.call(api.approveManualPayment, {
    params: { reference: String(transfer?.reference) },
    body: { currency: "JPY", amount_minor: totalMinor, reason: "Arrived" },
  });
  await expect(shop.call(api.getTaxReport, inEuros("2036"))).rejects.toThrow("from JPY to EUR on 2036-03-10");

  await giveRate(shop, "JPY", "2036-03", "0.006137");
  const taxMinor = Math.round(-Number((await shop.balances("JPY")).tax_payable) * 0.6137);
  expect((await shop.call(api.getTaxReport, inEuros("2036"))).currencies).toMatchObject([
    { due_minor: taxMinor, tax_payable_minor: taxMinor },
  ]);
  expect((await shop.call(api.getBalanceSheet, inEuros("2036"))).currencies[0]?.assets.total_minor).toBe(6136);
});

test("Stripe's rate does not change a closed report when it comes after the close", async ({ shop, stripe }) => {
  await stripe.pay((await shop.checkOut({ currency: "USD", lines: [item(10_000)] })).session, { deferCapture: true });
  await stripe.deliver({ types: ["checkout.session.completed"] });
  moveTo(shop, "2036-04-01T01:00:00Z");
  await giveRate(shop, "USD", "2036", "0.8");
  expect((await closeBooks(shop, "2036-03")).open_items.unbooked_fees).toMatchObject({
    count: 1,
    items: [{ amount_minor: 10_000 }],
  });
  const filed = await incomeIn(shop, "2036-03");

  expect(await shop.findings()).toEqual([]);
  expect([filed, await incomeIn(shop, "2036-03")]).toMatchObject([{ income: { total_minor: 8000 } }, { ...filed }]);
  expect(await incomeIn(shop, "2036-04")).toMatchObject({ exchange_gain_minor: 1000 });
});

test("a journal by payout has each payout's sales beside what reached the bank", async ({ shop, stripe }) => {
  await shop.buy();
  await shop.buy();
  await shop.pass(10 * day);
  const payout = stripe.finishPayout(stripe.payOut().id, "paid");
  await stripe.deliver();
  await shop.findings();
  await shop.adjust(500);

  expect((await shop.call(api.getSummaryJournal, { query: { by: "payout" } })).entries).toMatchObject([
    { reference: "2036-03-20", lines: [{ account: "customer_wallet" }, { account: "adjustments" }] },
    {
      reference: payout.id,
      lines: [
        { account: "bank", debit_minor: 9800 },
        { account: "sales", credit_minor: 10_000 },
        { account: "stripe_fees", debit_minor: 200 },
      ],
    },
  ]);
});

test("deferred revenue keeps the rate of its sale, and is earned or refunded at that rate", async ({
  shop,
  stripe,
}) => {
  await shop.restart({ DEFER_REVENUE: "true" });
  await giveRate(shop, "USD", "2036", "0.95");
  await giveRate(shop, "USD", "2036-03", "0.92");
  const course = {
    ...item(40_000),
    service_period: { starts_at: "2036-04-21T00:00:00Z", ends_at: "2036-05-31T00:00:00Z" },
  };
  await shop.buy({ currency: "USD", lines: [course] });
  const cancelled = await shop.buy({ currency: "USD", lines: [course] });
  await shop.runJobs("release_revenue");
  moveTo(shop, "2036-04-10T12:00:00Z");
  await shop.refund(cancelled);
  await stripe.deliver();
  moveTo(shop, "2036-06-10T12:00:00Z");
  await shop.runJobs("release_revenue");

  const earned = [];
  for (const period of ["2036-03", "2036-04", "2036-05", "2036"])
    earned.push((await incomeIn(shop, period))?.income.total_minor);
  expect(earned).toEqual([0, 9000, 27_000, 36_000]);
  const { entries } = await shop.call(api.getSummaryJournal, inEuros("2036-04"));
  const sales = entries.flatMap(({ lines }) => lines.filter(({ account }) => account === "sales"));
  expect(sales.reduce((total, line) => total + Number(line.credit_minor) - Number(line.debit_minor), 0)).toBe(9000);
  expect((await shop.call(api.getBalanceSheet, inEuros("2036-04"))).currencies[0]?.liabilities.total_minor).toBe(
    27_000,
  );
});

test("a gifted plan is earned at the rate of its sale, whenever it is claimed", async ({ shop, stripe }) => {
  await shop.restart({ DEFER_REVENUE: "true" });
  await giveRate(shop, "USD", "2036", "0.8");
  const prices = [{ currency: "USD", unit_amount_minor: 30_000 }];
  const plan = { tier: "basic", rank: 1, duration_days: 300 };
  await shop.call(api.publishProduct, {
    params: { sku: "basic" },
    body: { kind: "plan", name: "Basic", prices, plan },
  });
  const body = { currency: "USD", plan: "basic" };
  const gift = await shop.pay(await shop.call(api.orderGift, { params: { external_id: "giver" }, body }));
  await stripe.deliver();
  const { code } = await shop.call(api.issueGiftCode, { params: { id: gift.id } });
  moveTo(shop, "2036-04-30T12:00:00Z");
  await shop.call(api.redeemCode, { params: { external_id: "buyer" }, body: { code: String(code) } });
  moveTo(shop, "2036-05-02T12:00:00Z");
  await shop.runJobs("release_revenue");
  expect(await incomeIn(shop, "2036-04")).toMatchObject({ income: { total_minor: 90 } });
});
