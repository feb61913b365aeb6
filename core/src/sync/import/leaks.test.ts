import { day, hour } from "@harness/core.ts";
import { goods, payOut } from "@harness/marketplace.ts";
import { listLeaks, otherIntegration, runImport, type OtherIntegration } from "@harness/other-integration.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

type Story = (other: OtherIntegration, shop: Shop) => Promise<unknown>;

const whole = ({ charge, destination }: OtherIntegration) => charge({ transfer_data: { destination } });

const stories: [string, Story, Record<string, number>][] = [
  ["a refund with no reversal", async ({ sell, refund }) => refund(await sell()), { refund_not_reversed: 9000 }],
  [
    "one of two refunds with no reversal",
    async ({ sell, refund }) => {
      const sale = await sell();
      await refund(sale, { amount: 3000, reverse_transfer: true, refund_application_fee: true });
      await refund(sale, { amount: 2000 });
    },
    { refund_not_reversed: 1800 },
  ],
  [
    "a refund after commission by reversal",
    async (other, { clock }) => {
      const sale = await whole(other);
      await other.reverse(sale.transfer, 1000);
      clock.advance(day);
      await other.refund(sale, { amount: 1500 });
    },
    { refund_not_reversed: 1350 },
  ],
  [
    "a lost dispute",
    async ({ sell }, shop) => {
      const dispute = shop.stripe.openDispute((await sell()).id);
      await runImport(shop);
      expect(await listLeaks(shop)).toEqual([]);
      shop.stripe.closeDispute(dispute.id, "lost");
    },
    { dispute_not_reversed: 9000 },
  ],
  [
    "a transfer made twice",
    async ({ charge, transfer }) => {
      await charge({ transfer_group: "g" });
      for (const _ of [1, 2]) await transfer(9000, { transfer_group: "g" });
    },
    { transferred_twice: 9000 },
  ],
  [
    "a transfer for more than the sale",
    async ({ charge, transfer }) =>
      charge({ transfer_group: "g" }).then(() => transfer(12_000, { transfer_group: "g" })),
    { over_transferred: 2000 },
  ],
  [
    "a transfer after a full refund",
    async ({ charge, refund, transfer }) =>
      refund(await charge({ transfer_group: "g" })).then(() => transfer(9000, { transfer_group: "g" })),
    { over_transferred: 9000 },
  ],
  [
    "a full refund, with one of two sellers' transfers reversed",
    async ({ charge, transfer, refund, reverse }, { stripe }) => {
      const sale = await charge({ transfer_group: "g" });
      const small = await transfer(1000, { transfer_group: "g" });
      await transfer(8000, { transfer_group: "g", destination: stripe.createConnectedAccount({ country: "DE" }).id });
      await refund(sale);
      await reverse(small, 1000);
    },
    { refund_not_reversed: 8000 },
  ],
  [
    "a transfer made twice, of which a full refund reversed one",
    async ({ charge, transfer, refund, reverse }) => {
      const sale = await charge({ transfer_group: "g" });
      await transfer(9000, { transfer_group: "g" });
      const second = await transfer(9000, { transfer_group: "g" });
      await refund(sale);
      await reverse(second, 9000);
    },
    { refund_not_reversed: 9000 },
  ],
  [
    "a bank debit that bounces after its transfer",
    async ({ sellWithTax, transfer }, { stripe }) => {
      const { id } = await sellWithTax(10_000, "delayed");
      await transfer(9000, { source_transaction: id });
      stripe.bounceDebit(id);
    },
    { refund_not_reversed: 9000 },
  ],
  ["a thin commission", ({ sell }) => sell({ application_fee_amount: 100 }), { commission_below_fee: 75 }],
  ["a transfer for no sale", ({ transfer }) => transfer(700), { transfer_without_sale: 700 }],

  ["a commission that just covers the fee", ({ sell }) => sell({ application_fee_amount: 175 }), {}],
  [
    "a refund of an item whose seller was never paid",
    async ({ charge, transfer, refund }) => {
      const sale = await charge({ transfer_group: "g" });
      await transfer(4500, { transfer_group: "g" });
      await refund(sale, { amount: 5000 });
    },
    {},
  ],
  [
    "a refund that the next instalment makes up for",
    async ({ charge, transfer, refund }) => {
      const sale = await charge({ transfer_group: "g" });
      await transfer(4500, { transfer_group: "g" });
      await refund(sale, { amount: 2000 });
      await transfer(2700, { transfer_group: "g" });
    },
    {},
  ],
  [
    "odd refunds in dollars, each with its reversal, while the rate moves",
    async ({ sell, refund }, { stripe }) => {
      const sale = await sell({ currency: "usd" });
      stripe.setExchangeRate("usd", 1.2);
      for (const amount of [3333, 3333, 1])
        await refund(sale, { amount, reverse_transfer: true, refund_application_fee: true });
    },
    {},
  ],
  ["a refunded plain sale", async ({ charge, refund }) => refund(await charge()), {}],
  [
    "a refund that failed",
    async ({ sell, refund }, { stripe }) => stripe.finishRefund((await refund(await sell())).id, "failed"),
    {},
  ],
  [
    "a won dispute",
    async ({ sell }, { stripe }) => stripe.closeDispute(stripe.openDispute((await sell()).id).id, "won"),
    {},
  ],
  [
    "a reversal by hand, days after two refunds",
    async ({ sell, refund, reverse }, { clock }) => {
      const sale = await sell();
      for (const _ of [1, 2]) await refund(sale, { amount: 2000 });
      clock.advance(5 * day);
      await reverse(sale.transfer, 3600);
    },
    {},
  ],
  [
    "a reversal just before its refund",
    async ({ sell, refund, reverse }, { clock }) => {
      const sale = await sell();
      clock.advance(day);
      await reverse(sale.transfer, 4500);
      await refund(sale, { amount: 5000 });
    },
    {},
  ],
  [
    "commission by reversal, and later a reversal before a refund",
    async (other, { clock }) => {
      const sale = await whole(other);
      await other.reverse(sale.transfer, 1000);
      clock.advance(hour);
      await other.reverse(sale.transfer, 4500);
      await other.refund(sale, { amount: 5000 });
    },
    {},
  ],
  [
    "a refund before the transfer, which is for the rest",
    async ({ charge, refund, transfer }) =>
      refund(await charge({ transfer_group: "g" }), { amount: 3000 }).then(() =>
        transfer(6300, { transfer_group: "g" }),
      ),
    {},
  ],
  [
    "two equal instalments",
    async ({ charge, transfer }) => {
      await charge({ transfer_group: "g" });
      for (const _ of [1, 2]) await transfer(4500, { transfer_group: "g" });
    },
    {},
  ],
  [
    "a second transfer that was taken back",
    async ({ charge, transfer, reverse }) => {
      await charge({ transfer_group: "g" });
      await transfer(9000, { transfer_group: "g" });
      await reverse(await transfer(9000, { transfer_group: "g" }), 9000);
    },
    {},
  ],
  [
    "one transfer for a group of charges",
    async ({ charge, transfer }) => {
      for (const _ of [1, 2]) await charge({ transfer_group: "g" });
      await transfer(18_000, { transfer_group: "g" });
    },
    {},
  ],
  [
    "a transfer made before its group's charge",
    async ({ charge, transfer }, shop) => {
      await transfer(9000, { transfer_group: "g" });
      await runImport(shop);
      await charge({ transfer_group: "g" });
    },
    {},
  ],
];

test.for(stories)("%s", async ([, story, lost], { shop }) => {
  shop.stripe.topUp(100_000);
  await story(otherIntegration(shop), shop);
  await runImport(shop);
  expect(Object.fromEntries((await listLeaks(shop)).map((leak) => [leak.kind, leak.amount_minor]))).toEqual(lost);
});

test("a leak becomes a debt once, and the debt ends if the transfer is reversed after all", async ({ shop }) => {
  const other = otherIntegration(shop);
  const sale = await other.sell();
  const refund = await other.refund(sale);
  await runImport(shop);
  const [leak] = await listLeaks(shop);
  expect(leak).toMatchObject({ seller: other.destination, stripe_ids: [sale.id, sale.transfer, refund.id] });

  const charge = () =>
    shop.call(api.chargeLeak, { params: { id: String(leak?.id) }, body: { reason: "Refunded in March" } });
  const outcomes = await Promise.allSettled([charge(), charge()]);
  expect(outcomes.map(({ status }) => status).toSorted()).toEqual(["fulfilled", "rejected"]);
  expect(await shop.balances()).toEqual({ seller_payable: 9000, stripe_fees: 175, stripe_balance: -9175 });
  expect(await shop.findings()).toEqual([]);

  await other.reverse(sale.transfer, 9000);
  await runImport(shop);
  expect(await shop.balances()).toEqual({ stripe_fees: 175, stripe_balance: -175 });
  expect([await listLeaks(shop), await shop.findings()]).toEqual([[], []]);
});

async function unreversedRefund(shop: Shop, other = otherIntegration(shop)) {
  const sale = await other.sell();
  await other.refund(sale);
  await runImport(shop);
  const charge = async () =>
    shop.call(api.chargeLeak, { params: { id: String((await listLeaks(shop))[0]?.id) }, body: { reason: "Refunded" } });
  return { ...other, sale, charge };
}

test("a debt that was written off is not paid out when its leak ends", async ({ shop }) => {
  const { sale, charge, reverse, destination } = await unreversedRefund(shop);
  await charge();
  await shop.call(api.writeOffSellerDebt, {
    params: { external_id: destination },
    body: { currency: "EUR", reason: "Gone" },
    idempotencyKey: "once",
  });
  await reverse(sale.transfer, 9000);
  await runImport(shop);
  expect([await payOut(shop), await shop.balances()]).toEqual([[], { stripe_fees: 175, stripe_balance: -175 }]);
});

test("a debt falls on the seller who has taken over the account, and their earnings pay it", async ({ shop }) => {
  await shop.seller("potter", { hold_days: 0 });
  const { charge, destination } = await unreversedRefund(shop);
  const params = { external_id: "potter" };
  await shop.call(api.replacePayoutAccount, {
    params,
    body: { stripe_account_id: destination, reason: "Their real account" },
  });
  expect(await charge()).toMatchObject({ seller: "potter" });
  await shop.buy({ lines: [goods("potter", 20_000)] });
  await payOut(shop);
  expect([shop.stripe.records().transfer.map(({ amount }) => amount), await shop.findings()]).toEqual([
    [10_000, 9000],
    [],
  ]);
});
