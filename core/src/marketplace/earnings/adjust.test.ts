import { day, hour, minute } from "@harness/core.ts";
import { expectReceived, goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { chargeOf, outcomesOf, refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const params = { external_id: "potter" };
const sell = (shop: Shop, amountMinor: number) => shop.buy({ lines: [goods("potter", amountMinor)] });
const amount = (amountMinor: number, reason = "Agreed") => ({
  params,
  body: { currency: "EUR", amount_minor: amountMinor, reason },
});
const statement = (shop: Shop) => shop.call(api.getStatement, { params, query: { currency: "EUR" } });

/** Leaves the seller owing the 9000 that they were paid for this order, with nothing in their balance. */
async function paidAndEmptied(shop: Shop) {
  const account = await shop.seller("potter", { hold_days: 0 });
  const order = await sell(shop, 10_000);
  await payOut(shop);
  shop.stripe.adjustConnectedBalance(account, -9000);
  return { account, order };
}

test("a bonus is paid and a penalty is netted, and the statement gives each reason", async ({ shop, stripe }) => {
  await shop.seller("potter", { hold_days: 0 });
  stripe.topUp(5000);
  const bonus = { ...amount(700, "=Best of May"), idempotencyKey: "may" };
  await Promise.all(times(3, () => shop.call(api.adjustSellerBalance, bonus)));
  await payOut(shop);
  await shop.call(api.adjustSellerBalance, amount(-200, "Sent late"));
  await sell(shop, 1000);
  await payOut(shop);

  await expectReceived(shop, "potter", 1400);
  const { lines, other_minor: otherMinor } = await statement(shop);
  expect([otherMinor, lines.flatMap(({ reason }) => reason ?? [])]).toEqual([500, ["=Best of May", "Sent late"]]);
  expect(await shop.call(api.getStatementCsv, { params, query: { currency: "EUR" } })).toContain(",'=Best of May,");
  expect(await shop.balances()).toMatchObject({ adjustments: 500 });
});

test("a wrong opening balance is corrected, and loading it again still changes nothing", async ({ shop }) => {
  await shop.seller("potter");
  const load = (amountMinor: number) =>
    shop.call(api.loadSellerBalance, { params, body: { currency: "EUR", amount_minor: amountMinor } });
  await load(9000);
  await shop.call(api.adjustSellerBalance, { params, body: { ...amount(-8100).body, account: "opening_balance" } });
  expect((await load(9000)).data).toMatchObject([{ released_minor: 900 }]);
  await expect(load(900)).rejects.toMatchObject(refused("idempotency_key_reused"));
  expect([await shop.balances(), await shop.findings()]).toEqual([{ opening_balance: 900, seller_payable: -900 }, []]);
});

test("what was paid from the bank is not transferred too, and cannot be more than is owed", async ({
  shop,
  stripe,
}) => {
  await shop.seller("potter");
  const [first, second] = [await sell(shop, 4000), await sell(shop, 6000)];
  const pay = (amountMinor: number, orderId?: string) =>
    shop.call(api.recordOutsidePayout, { params, body: { ...amount(amountMinor).body, order_id: orderId } });
  await expect(pay(3601, first.id)).rejects.toMatchObject(refused("more_than_owed", "amount_minor"));
  expect((await pay(400, second.id)).data).toEqual([
    { currency: "EUR", held_minor: 8600, released_minor: 0, debt_minor: 0 },
  ]);
  expect(await outcomesOf(times(3, () => pay(5000)))).toEqual({ done: 1, more_than_owed: 2 });

  await shop.pass(7 * day, "pay_sellers");
  expect(stripe.records().transfer).toMatchObject([{ amount: 3600, source_transaction: chargeOf(second) }]);
  expect(await statement(shop)).toMatchObject({ transfers_minor: -9000, closing_minor: 0 });
  expect([await shop.balances(), await shop.findings()]).toMatchObject([{ bank: -5400 }, []]);
});

test("an outside payout is no more than is owed after the seller's debts", async ({ shop, stripe }) => {
  await shop.seller("potter", { hold_days: 0 });
  const { id } = await sell(shop, 4000);
  await shop.call(api.adjustSellerBalance, amount(-1000));
  for (const orderId of [undefined, id])
    await expect(
      shop.call(api.recordOutsidePayout, { params, body: { ...amount(2601).body, order_id: orderId } }),
    ).rejects.toThrow(/more than the 26.00 EUR/);
  await shop.call(api.recordOutsidePayout, amount(2600));
  await payOut(shop);
  expect([stripe.records().transfer, await statement(shop)]).toMatchObject([[], { closing_minor: 0 }]);
});

test("a penalty stops a transfer that is still waiting to be sent", async ({ shop, stripe }) => {
  await shop.seller("potter", { hold_days: 0 });
  await sell(shop, 4000);
  stripe.denyPermissions(["transfer_write"]);
  await payOut(shop);
  await shop.call(api.adjustSellerBalance, amount(-1000));
  stripe.grantPermissions();
  await shop.pass(2 * minute, "finish_transfers");
  await payOut(shop);
  await expectReceived(shop, "potter", 2600);
});

test("an outside payout waits for a transfer that may have been made", async ({ shop, stripe }) => {
  await shop.seller("potter", { hold_days: 0 });
  await sell(shop, 4000);
  stripe.fail({ method: "POST", path: "/v1/transfers", as: "error_before", times: 2 });
  await payOut(shop);
  await expect(shop.call(api.recordOutsidePayout, amount(3600))).rejects.toMatchObject(refused("transfer_unanswered"));
});

test("a debt that is written off is neither netted nor reversed", async ({ shop, stripe }) => {
  const { account, order } = await paidAndEmptied(shop);
  await shop.refund(order);
  await expect(shop.call(api.writeOffSellerDebt, amount(9001))).rejects.toMatchObject(refused("more_than_owed"));
  expect((await shop.call(api.writeOffSellerDebt, amount(2000))).data).toMatchObject([{ debt_minor: 7000 }]);
  expect((await shop.call(api.writeOffSellerDebt, { params, body: { currency: "EUR", reason: "Gone" } })).data).toEqual(
    [],
  );

  stripe.adjustConnectedBalance(account, 9000);
  await sell(shop, 1000);
  await shop.pass(7 * hour);
  await expectReceived(shop, "potter", 9900);
  expect(await shop.balances()).toMatchObject({ adjustments: 9000 });
});

test("a dispute that is won after its debt was written off undoes the write-off, and pays nothing twice", async ({
  shop,
  stripe,
}) => {
  const { order } = await paidAndEmptied(shop);
  const { id } = stripe.openDispute(chargeOf(order));
  await stripe.deliver();
  await shop.call(api.writeOffSellerDebt, amount(9000));
  stripe.closeDispute(id, "won");
  stripe.topUp(20_000);
  await stripe.deliver();
  await shop.pass(minute);
  await expectReceived(shop, "potter", 9000);
  expect(await shop.balances()).not.toHaveProperty("adjustments");
});

test("a dispute that is won leaves the write-off of an earlier refund standing", async ({ shop, stripe }) => {
  const { account, order } = await paidAndEmptied(shop);
  await shop.refund(order, { currency: "EUR", amount_minor: 5000 });
  await shop.call(api.writeOffSellerDebt, amount(4500));
  shop.clock.advance(day);
  stripe.adjustConnectedBalance(account, 4500);
  const { id } = stripe.openDispute(chargeOf(order), { amount: 5000 });
  await stripe.deliver();
  await shop.pass(minute);
  await expectReceived(shop, "potter", 4500);

  stripe.closeDispute(id, "won");
  stripe.topUp(20_000);
  await stripe.deliver();
  await payOut(shop);
  await expectReceived(shop, "potter", 9000);
  expect(await shop.balances()).toMatchObject({ adjustments: 4500 });
});

test("a share that was paid from the bank is not paid again when its written-off dispute is won", async ({
  shop,
  stripe,
}) => {
  await shop.seller("potter", { hold_days: 0 });
  const order = await sell(shop, 10_000);
  await shop.call(api.recordOutsidePayout, amount(9000));
  const { id } = stripe.openDispute(chargeOf(order));
  await stripe.deliver();
  await shop.pass(minute);
  await shop.call(api.writeOffSellerDebt, amount(9000));
  stripe.closeDispute(id, "won");
  stripe.topUp(20_000);
  await stripe.deliver();
  await payOut(shop);
  expect([stripe.records().transfer, await shop.findings()]).toEqual([[], []]);
  expect(await shop.balances()).not.toHaveProperty("adjustments");
});

test.for([
  ["potter", { sales_minor: 10_000, fees_minor: -600, refunds_minor: -4000 }],
  ["band", { sales_minor: 4000, fees_minor: -398, refunds_minor: -2000 }],
] as const)(
  "the fees on %s's statement are the commission that the books kept after a refund",
  async ([seller, totals], { shop }) => {
    await (seller === "band" ? publishGig(shop) : shop.seller("potter"));
    const order = await (seller === "band" ? shop.buy(seats(2)) : sell(shop, 10_000));
    await shop.refund(order, { currency: "EUR", amount_minor: -totals.refunds_minor });
    const own = await shop.call(api.getStatement, { params: { external_id: seller }, query: { currency: "EUR" } });
    const { currencies } = await shop.call(api.getSellerTotals);
    expect([own, currencies[0]?.sellers[0]]).toMatchObject([totals, totals]);
    expect((await shop.balances()).commission).toBe(totals.fees_minor);
  },
);
