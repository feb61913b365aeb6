import { minute } from "@harness/core.ts";
import { goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const balancesOf = async (shop: Shop, seller: string) =>
  (await shop.call(api.getSeller, { params: { external_id: seller } })).balances;
const transfersOf = async (shop: Shop, seller: string) =>
  (await shop.call(api.listTransfers, { params: { external_id: seller } })).data
    .toReversed()
    .map((row) => `${row.type} ${row.amount_minor} ${row.currency}, ${row.moved_minor} ${row.moved_currency}`);

test.beforeEach(({ shop }) => shop.restart({ REFUND_KEEPS_FEE: "false" }));

test("a fee returned to a Canadian seller is booked from its balance transaction", async ({ shop, stripe }) => {
  await publishGig(shop, { country: "CA" });
  await shop.refund(await shop.buy(seats()));
  await stripe.deliver();
  await shop.pass(minute);

  expect(stripe.records().fee_refund).toMatchObject([{ amount: 306, currency: "cad" }]);
  expect(await transfersOf(shop, "band")).toEqual([
    "transfer 2000 EUR, 3077 CAD",
    "application_fee 199 EUR, 199 EUR",
    "reversal 2000 EUR, 3077 CAD",
    "fee_refund 199 EUR, 199 EUR",
  ]);
  expect([await balancesOf(shop, "band"), await shop.findings(), await shop.notices()]).toEqual([[], [], []]);
  expect(await shop.balances()).toEqual({});
  // Stripe keeps its fee, which it took in the currency that the charge settled in.
  expect(await shop.balances("CAD")).toEqual({ stripe_balance: -84, stripe_fees: 84 });
});

test.for(["each by its event", "all by reconciliation"])(
  "with three currencies and moving rates, fee refunds found %s leave the seller at zero",
  async (way, { shop, stripe }) => {
    await publishGig(shop, { country: "CA", currency: "USD", price: 1777 });
    const order = await shop.buy({ ...seats(3), currency: "USD" });
    for (const rate of [0.91, 0.8, 0.97]) {
      stripe.setExchangeRate("usd", rate);
      await shop.refund(order, { lines: [{ position: 0, quantity: 1 }] });
      if (way.startsWith("each")) await stripe.deliver();
    }
    expect(await shop.findings()).toEqual([]);
    await shop.pass(minute);

    expect([await balancesOf(shop, "band"), await shop.notices()]).toEqual([[], []]);
    expect(stripe.records().fee_refund).toHaveLength(3);
    expect(await shop.balances("USD")).toEqual({});
  },
);

test("goods are paid to a Swiss seller in our currency, and taken back from their francs", async ({ shop, stripe }) => {
  const account = await shop.seller("potter", { country: "CH", hold_days: 0 });
  const order = await shop.buy({ lines: [goods("potter", 7000)] });
  await payOut(shop);
  expect(stripe.connectedBalance(account)).toEqual({ chf: 6000 });

  await shop.refund(order);
  await shop.pass(minute);
  expect(await transfersOf(shop, "potter")).toEqual(["transfer 6300 EUR, 6300 EUR", "reversal 6300 EUR, 6300 EUR"]);
  expect([stripe.connectedBalance(account), await shop.findings()]).toEqual([{ chf: 0 }, []]);
});

test("yen that settle as yen reach a Swiss seller as francs, and our books stay in yen", async ({ shop, stripe }) => {
  stripe.configure({ settlementCurrencies: ["jpy"] });
  const account = await shop.seller("potter", { country: "CH", hold_days: 0 });
  await shop.buy({ currency: "JPY", lines: [goods("potter", 7000)] });
  await payOut(shop);
  expect([stripe.connectedBalance(account), await shop.findings()]).toEqual([{ chf: 3600 }, []]);
  expect(await shop.balances("JPY")).toEqual({ stripe_balance: 553, stripe_fees: 147, commission: -700 });
  expect([await shop.balances("EUR"), await shop.balances("CHF")]).toEqual([{}, {}]);
});
