import { day, hour, minute } from "@harness/core.ts";
import { expectReceived, goods, payOut } from "@harness/marketplace.ts";
import { chargeOf, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { sellerEarnings } from "@moneyspine/db";
import { expect, vi } from "vitest";

const params = { external_id: "potter" };
const sell = (shop: Shop, amountMinor: number, seller = "potter") => shop.buy({ lines: [goods(seller, amountMinor)] });
const amounts = (shop: Shop) => shop.stripe.records().transfer.map(({ amount }) => amount);

test.beforeEach(({ shop }) => shop.seller("potter", { hold_days: 0 }).then(() => {}));

test("a debt in dollars holds a payout in euros until it has ended", async ({ shop }) => {
  await sell(shop, 5000);
  await shop.call(api.adjustSellerBalance, {
    params,
    body: { currency: "USD", amount_minor: -300, reason: "Penalty" },
  });
  expect(await payOut(shop)).toMatchObject([
    { hold_reason: "in_debt", detail: "They owe 3.00 USD.", transferred_minor: 0 },
  ]);
  expect(await shop.notices()).toEqual(["payout_held"]);

  await shop.buy({ currency: "USD", lines: [goods("potter", 1000)] });
  expect(await payOut(shop)).toMatchObject([
    { currency: "EUR", transferred_minor: 4500 },
    { currency: "USD", transferred_minor: 600 },
  ]);
  expect([await shop.notices(), await shop.findings()]).toEqual([[], []]);
});

test("an open notice gives today's reason for the hold, and is announced once", async ({ shop }) => {
  await sell(shop, 5000);
  const penalize = async (amountMinor: number) => {
    const body = { currency: "USD", amount_minor: -amountMinor, reason: "Penalty" };
    await shop.call(api.adjustSellerBalance, { params, body });
    await payOut(shop);
    return (await shop.call(api.listNotices)).data.filter(({ kind }) => kind === "payout_held");
  };
  const [first] = await penalize(300);

  expect(await penalize(400)).toEqual([{ ...first, message: expect.stringContaining("They owe 7.00 USD.") }]);
  const { data: events } = await shop.call(api.listWebhookEvents);
  expect(events.filter((event) => JSON.stringify(event).includes(String(first?.id)))).toHaveLength(1);
});

test("an open inquiry holds its own order's share, even one that no event has told of", async ({ shop, stripe }) => {
  const [asked] = [await sell(shop, 5000), await sell(shop, 1000)];
  const { id } = stripe.openDispute(chargeOf(asked), { inquiry: true });
  await payOut(shop);
  expect(amounts(shop)).toEqual([900]);
  expect((await shop.call(api.getSeller, { params })).balances).toMatchObject([
    { held_minor: 4500, released_minor: 0 },
  ]);

  stripe.closeDispute(id, "warning_closed");
  await stripe.deliver();
  await payOut(shop);
  await expectReceived(shop, "potter", 5400);
});

test("an inquiry holds a transfer that was still waiting to be sent", async ({ shop, stripe }) => {
  const order = await sell(shop, 5000);
  stripe.denyPermissions(["transfer_write"]);
  await payOut(shop);
  const { id } = stripe.openDispute(chargeOf(order), { inquiry: true });
  await stripe.deliver();
  stripe.grantPermissions();
  await shop.pass(2 * minute, "finish_transfers");
  expect(amounts(shop)).toEqual([]);

  stripe.closeDispute(id, "warning_closed");
  await stripe.deliver();
  await payOut(shop);
  await expectReceived(shop, "potter", 4500);
});

test("charges that stay unreadable hold no later order, however many they are", async ({ shop, stripe }) => {
  for (const amountMinor of [2000, 3000, 4000]) {
    const path = `/v1/charges/${chargeOf(await sell(shop, amountMinor))}`;
    stripe.fail({ method: "GET", path, as: "error_before", times: 100 });
  }
  await sell(shop, 1000);
  await payOut(shop);
  await shop.pass(5 * minute, "pay_due_sellers");
  expect(amounts(shop)).toEqual([900]);
});

test("a charge that Stripe fails to give holds only its own order, under a notice", async ({ shop, stripe }) => {
  const [unreadable] = [await sell(shop, 5000), await sell(shop, 1000)];
  stripe.fail({ method: "GET", path: `/v1/charges/${chargeOf(unreadable)}`, as: "error_before", times: 100 });
  await payOut(shop);
  expect(amounts(shop)).toEqual([900]);
  expect((await shop.call(api.listNotices)).data[0]).toMatchObject({ kind: "payout_held", subject_id: unreadable.id });

  stripe.clearFaults();
  await shop.pass(5 * minute, "pay_due_sellers");
  await expectReceived(shop, "potter", 5400);
  expect(await shop.notices()).toEqual([]);
});

test("a charge that can never be read is ended by paying its share from the bank", async ({ shop }) => {
  const [unreadable] = [await sell(shop, 5000), await sell(shop, 1000)];
  await shop.database.sql(
    `SET session_replication_role = replica; UPDATE payments SET provider_charge_id = 'ch_gone' WHERE order_id = '${unreadable.id}'`,
  );
  expect(await payOut(shop)).toMatchObject([{ hold_reason: "unreadable", transferred_minor: 900 }]);
  expect(await shop.notices()).toEqual(["payout_held"]);
  await shop.call(api.recordOutsidePayout, {
    params,
    body: { currency: "EUR", amount_minor: 4500, order_id: unreadable.id, reason: "Paid by bank" },
  });
  expect([await payOut(shop), await shop.notices()]).toEqual([[], []]);
});

test("a run that Stripe turns away is tried every five minutes, and an operator is told after thirty", async ({
  shop,
  stripe,
}) => {
  await shop.seller("weaver", { hold_days: 0 });
  for (const seller of ["potter", "weaver"]) await sell(shop, 1000, seller);
  stripe.fail({ method: "GET", path: "/v1/accounts", as: "unauthorized", times: 1000 });
  await shop.runJobs("pay_sellers");
  await shop.pass(25 * minute, "pay_due_sellers");
  expect(await shop.notices()).toEqual([]);
  await shop.pass(5 * minute, "pay_due_sellers");
  expect(await shop.notices()).toEqual(["payout_held", "payout_held"]);

  stripe.clearFaults();
  await shop.pass(5 * minute, "pay_due_sellers");
  expect([amounts(shop), await shop.notices()]).toEqual([[900, 900], []]);
  await sell(shop, 2000);
  await shop.pass(hour, "pay_due_sellers");
  expect(amounts(shop)).toEqual([900, 900]);
});

test("a run that dies halfway is taken up again in minutes", async ({ shop }) => {
  await sell(shop, 1000);
  const block = await shop.database.blockWrites("transfers");
  const running = shop.runJobs("pay_sellers");
  await block.reached();
  expect(await shop.database.count("sellers WHERE payout_retry_at IS NOT NULL")).toBe(1);
  await block.cutWaiters();
  await block.release();
  await running;
  await shop.pass(5 * minute, "pay_due_sellers");
  await expectReceived(shop, "potter", 900);
});

test("a seller's own schedule pays on its day in the business's time zone, and a run that names them pays at once", async ({
  shop,
}) => {
  await shop.restart({ BUSINESS_TIME_ZONE: "Asia/Tokyo" });
  const goTo = (time: string) =>
    shop.pass((Date.parse(time) - shop.clock.now().getTime()) / 1000, "pay_sellers", "pay_due_sellers");
  const next = async () => (await shop.call(api.getSeller, { params })).next_payout_at;
  await goTo("2031-02-03T00:00:00Z");
  await shop.seller("potter", { payout_schedule: { interval: "weekly", weekday: "monday" } });
  expect(await next()).toBe("2031-02-09T15:00:00.000Z");
  await shop.seller("potter", { payout_schedule: { interval: "monthly", day: 31 } });
  await sell(shop, 1000);
  expect([await next(), await payOut(shop)]).toMatchObject([
    "2031-02-27T15:00:00.000Z",
    [{ hold_reason: "scheduled" }],
  ]);

  await goTo("2031-02-27T14:59:00Z");
  expect(amounts(shop)).toEqual([]);
  await goTo("2031-02-27T15:01:00Z");
  expect([amounts(shop), await next()]).toEqual([[900], "2031-03-30T15:00:00.000Z"]);

  await shop.seller("potter", { payout_schedule: { interval: "manual" } });
  await sell(shop, 2000);
  await shop.pass(60 * day, "pay_sellers", "pay_due_sellers");
  expect(amounts(shop)).toEqual([900]);
  expect(await payOut(shop, { seller: "potter" })).toMatchObject([{ transferred_minor: 1800 }]);
});

test("held earnings add no rows to what a run reads", async ({ shop }) => {
  async function rowsRead(): Promise<number> {
    for (const amountMinor of [1000, 2000]) await sell(shop, amountMinor);
    const decode = vi.spyOn(sellerEarnings.dueMinor, "mapFromDriverValue");
    await payOut(shop);
    const rows = decode.mock.calls.length;
    decode.mockRestore();
    return rows;
  }
  const alone = await rowsRead();
  await shop.seller("potter", { hold_days: 30 });
  for (let held = 0; held < 10; held++) await sell(shop, 500);
  await shop.seller("potter", { hold_days: 0 });
  expect([alone > 0, await rowsRead()]).toEqual([true, alone]);
});

test("a seller who is put on the manual schedule is not paid by an earlier run's retry", async ({ shop, stripe }) => {
  await shop.seller("potter", { hold_days: 0 });
  await shop.buy({ lines: [goods("potter", 4000)] });
  const maintain = (on: boolean) => shop.call(api.setMaintenance, { body: { on, hold_payouts: on, reason: "Moving" } });
  await maintain(true);
  await payOut(shop);
  await shop.call(api.saveSeller, {
    params: { external_id: "potter" },
    body: { commission_percent: "10", payout_schedule: { interval: "manual" } },
  });
  await maintain(false);
  await shop.pass(6 * minute, "pay_due_sellers");
  expect(stripe.records().transfer).toEqual([]);

  await maintain(true);
  await payOut(shop, { seller: "potter" });
  await maintain(false);
  await shop.pass(6 * minute, "pay_due_sellers");
  expect(stripe.records().transfer).toMatchObject([{ amount: 3600 }]);
});
