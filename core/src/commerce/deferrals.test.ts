import { allReports, closeBooks, moveTo, taxed } from "@harness/books.ts";
import { goods } from "@harness/marketplace.ts";
import { chargeOf, item, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { offer, start, subscribe } from "./billing/billing.fixture.ts";

/** From 22 March through 30 April, which is 40 days. */
const course = { service_period: { starts_at: "2036-03-22T00:00:00Z", ends_at: "2036-05-01T00:00:00Z" } };

async function earnedIn(shop: Shop, ...periods: string[]) {
  await shop.runJobs("release_revenue");
  const statements = await Promise.all(
    periods.map((period) => shop.call(api.getIncomeStatement, { query: { period } })),
  );
  return statements.map(
    ({ currencies }) => currencies[0]?.income.accounts.find(({ type }) => type === "sales")?.amount_minor ?? 0,
  );
}

const subscriptionOf = async (shop: Shop) => (await shop.entitlement()).subscriptions[0]?.id;

test.beforeEach(async ({ shop }) => {
  moveTo(shop, "2036-03-10T12:00:00Z");
  await shop.restart({ DEFER_REVENUE: "true" });
});

test("revenue is earned by the day, also on days when no job ran, and tax and commission at once", async ({ shop }) => {
  await shop.seller("teacher");
  const order = await shop.buy({
    lines: [{ ...taxed(47_600, "DE", "19"), ...course }, item(300), { ...goods("teacher", 1000), ...course }],
  });
  expect(await earnedIn(shop, "2036-03")).toEqual([300]);
  expect(await shop.balances()).toMatchObject({ deferred_revenue: -40_000, tax_payable: -7600, commission: -100 });

  moveTo(shop, "2036-06-01T12:00:00Z");
  expect(await earnedIn(shop, "2036-03-21", "2036-03-22", "2036-03", "2036-04", "2036-05")).toEqual([
    0, 1000, 10_300, 30_000, 0,
  ]);
  expect((await shop.call(api.getDeferredRevenue, { query: { period: "2036-03" } })).currencies).toMatchObject([
    {
      items: [{ source_id: order.id, position: 0, revenue_minor: 40_000, deferred_minor: 30_000 }],
      deferred_minor: 30_000,
      ledger_minor: 30_000,
    },
  ]);
  const postings = await shop.database.count("ledger_transactions");
  await Promise.all([shop.runJobs("release_revenue"), shop.runJobs("release_revenue")]);
  expect([await shop.database.count("ledger_transactions"), (await shop.balances()).deferred_revenue]).toEqual([
    postings,
    undefined,
  ]);
});

test("a close releases first, and a later refund or a late sale changes no closed figure", async ({ shop, stripe }) => {
  const sale = { lines: [{ ...item(40_000), ...course }] };
  const order = await shop.buy(sale);
  const late = await shop.checkOut(sale);
  await stripe.pay(late.session);
  moveTo(shop, "2036-04-11T00:00:00Z");
  await closeBooks(shop, "2036-03");
  const filed = await allReports(shop, "2036-03");

  await shop.refund(order, { currency: "EUR", amount_minor: 10_000 });
  await stripe.deliver();
  moveTo(shop, "2036-05-02T00:00:00Z");
  expect(await earnedIn(shop, "2036-03", "2036-04-20", "2036-04")).toEqual([10_000, 750 + 1000, 20_000 + 40_000]);
  expect([await allReports(shop, "2036-03"), await shop.findings()]).toEqual([filed, []]);

  await shop.database.sql("UPDATE revenue_schedules SET revenue_minor = 40004 WHERE id = 1");
  expect(await shop.findings()).toEqual([expect.stringContaining("deferred_revenue EUR: is short by 3")]);
});

test("a chargeback ends the deferral and a win resumes it, even with the setting off", async ({ shop, stripe }) => {
  const order = await shop.buy({ lines: [{ ...item(40_000), ...course }] });
  await shop.restart({});
  await shop.buy({ lines: [{ ...item(700), ...course }] });
  const { id } = stripe.openDispute(chargeOf(order));
  await stripe.deliver();
  expect(await earnedIn(shop, "2036-03")).toEqual([40_700]);
  stripe.closeDispute(id, "won");
  await stripe.deliver();
  expect(await earnedIn(shop, "2036-03")).toEqual([700]);
});

test("a prepaid term is earned when it runs, and an upgrade moves what is left of it", async ({ shop }) => {
  await shop.plan("basic", 3000);
  await shop.plan("pro", 6000, { upgrade: "replace" });
  await shop.buy({ lines: [{ sku: "basic" }] });
  const subscription = await subscriptionOf(shop);
  await shop.buy({ lines: [{ sku: "basic", subscription }] });

  // After ten days, 20.00 and 30.00 are left. They buy 10 and 15 days of the dearer plan, whose own 30 follow.
  moveTo(shop, "2036-03-20T12:00:00Z");
  await shop.buy({ lines: [{ sku: "pro", subscription }] });
  moveTo(shop, "2036-06-01T12:00:00Z");
  const [basic, ...pro] = await earnedIn(shop, "2036-03-15", "2036-03-25", "2036-04-05", "2036-05-05");
  expect(basic).toBe(100);
  for (const dayMinor of pro) expect(Math.abs(dayMinor - 200)).toBeLessThanOrEqual(1);
  expect(await earnedIn(shop, "2036", "2036-05-15")).toEqual([12_000, 0]);
});

test("a gift of a plan is earned from the day that it is claimed", async ({ shop }) => {
  await shop.plan("basic", 3000);
  const gift = await shop.pay(
    await shop.call(api.orderGift, { params: { external_id: "giver" }, body: { currency: "EUR", plan: "basic" } }),
  );
  const { code } = await shop.call(api.issueGiftCode, { params: { id: gift.id } });
  moveTo(shop, "2036-04-21T12:00:00Z");
  await shop.call(api.redeemCode, { params: { external_id: "buyer" }, body: { code } });
  moveTo(shop, "2036-06-01T12:00:00Z");
  expect(await earnedIn(shop, "2036-03", "2036-04", "2036-05")).toEqual([0, 1000, 2000]);
});

test("a Billing year that becomes a month is earned at the monthly price from then", async ({ shop, stripe }) => {
  const [yearly, monthly] = [await offer(shop, "yearly", 36_500, "year"), await offer(shop, "monthly", 6000)];
  await subscribe(shop, yearly);
  await stripe.deliver();
  moveTo(shop, "2036-04-09T12:00:00Z");
  await start(shop, monthly);
  await stripe.deliver();
  moveTo(shop, "2036-05-09T00:00:00Z");

  const [march, onTheYear, onTheMonth] = await earnedIn(shop, "2036-03", "2036-04-05", "2036-04-20");
  expect([march, onTheYear]).toEqual([2200, 100]);
  expect(Math.abs(Number(onTheMonth) - 200)).toBeLessThanOrEqual(1);
  expect(await earnedIn(shop, "2036")).toEqual([3000 + 6000]);
});
