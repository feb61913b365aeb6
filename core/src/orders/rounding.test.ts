import { day, minute } from "@harness/core.ts";
import { goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { item, refused, test, type Order, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import type { z } from "zod";

const currency = "KWD";
const plusVat = { percent: "10", country: "BH", inclusive: false };
const kwd = (amountMinor: number) => [{ currency, unit_amount_minor: amountMinor }];
const params = { external_id: "buyer" };

/** Three units that come to 1.000, so that no one of them is a multiple of 0.010. */
const thirds = { ...item(400), quantity: 3, discount_minor: 200 };

const tenPercentOff = (shop: Shop) =>
  shop.call(api.savePromotion, {
    params: { external_id: "sale" },
    body: { basis_points: 1000, codes: [{ code: "SALE" }] },
  });

const returnUnit = (shop: Shop, order: Order, options = {}) =>
  shop.refund(order, { lines: [{ position: 0, quantity: 1 }], ...options });

const transferred = (shop: Shop) =>
  shop.stripe.records().transfer.map((transfer) => transfer.amount - transfer.amount_reversed);

test.for([
  ["KWD", { lines: [item(12_350)], promotion_code: "SALE" }, 11_110, 5, { sales: -12_350, promotions: 1240 }],
  ["BHD", { lines: [{ ...item(4250), tax: plusVat }] }, 4670, 5, { sales: -4250, tax_payable: -425, promotions: 5 }],
  [
    "MGA",
    { lines: [item(1_234_500)], promotion_code: "SALE" },
    1_111_000,
    50,
    { sales: -1_234_500, promotions: 123_500 },
  ],
] satisfies [string, object, number, number, object][])(
  "a total in %s is rounded down to what Stripe can charge, at the platform's cost",
  async ([code, request, totalMinor, roundingMinor, books], { shop }) => {
    await tenPercentOff(shop);
    const body = { currency: code, ...request };
    const quote = await shop.call(api.createQuote, { body });
    const order = await shop.buy(body);

    expect(order).toMatchObject({ ...quote, paid_minor: totalMinor, rounding_minor: roundingMinor });
    expect(await shop.balances(code)).toMatchObject(books);
    expect(await shop.refund(order)).toMatchObject({ state: "succeeded", external_minor: totalMinor });
    expect(await shop.balances(code)).not.toHaveProperty("promotions");
    expect(await shop.findings()).toEqual([]);
  },
);

test("a total is rounded only when Stripe has to take its odd part, and never to nothing", async ({ shop }) => {
  const line = { ...item(4250), tax: plusVat };
  const request = { currency, lines: [line] };
  expect(await shop.order({ ...request, provider: "manual" })).toMatchObject({ total_minor: 4675 });
  expect(await shop.order({ currency, lines: [line, line] })).toMatchObject({ total_minor: 9350 });
  await expect(shop.order({ currency, lines: [{ ...item(5), tax: plusVat }] })).rejects.toMatchObject(
    refused("amount_not_chargeable"),
  );

  await shop.adjust(3, { currency });
  expect(await shop.order(request)).toMatchObject({ wallet_minor: 0, external_minor: 4670 });
  await shop.adjust(1000, { currency });
  expect(await shop.buy(request)).toMatchObject({ state: "paid", wallet_minor: 995, external_minor: 3680 });
});

test("a checkout and a cart keep their rounded totals when credit arrives", async ({ shop }) => {
  await tenPercentOff(shop);
  await shop.call(api.publishProduct, { params: { sku: "lamp" }, body: { name: "Lamp", prices: kwd(12_350) } });
  const body = { currency, lines: [{ sku: "lamp" }], promotion_code: "SALE" };
  const { id } = await shop.call(api.openCheckout, { body: { ...body, customer: "buyer" } });
  await shop.call(api.saveCart, { params, body });
  await shop.adjust(30_000, { currency });

  expect(await shop.call(api.confirmCheckout, { params: { id } })).toMatchObject({ paid_minor: 11_110 });
  expect(await shop.call(api.buyCart, { params })).toMatchObject({ state: "purchased" });
  expect(await shop.wallet()).toMatchObject({ available_minor: 7780 });
});

test("a checkout whose stored quote states no rounding can be read and confirmed", async ({ shop }) => {
  const { id } = await shop.call(api.openCheckout, { body: { customer: "buyer", currency, lines: [item(5000)] } });
  await shop.database.sql("UPDATE checkouts SET quote = (quote - 'rounding_minor') #- '{lines,0,rounding_minor}'");

  expect(await shop.call(api.getCheckout, { params: { id } })).toMatchObject({ quote: { rounding_minor: 0 } });
  expect(await shop.call(api.confirmCheckout, { params: { id } })).toMatchObject({ total_minor: 5000 });
});

test("a prorated add-on and a taxed gift can be paid", async ({ shop }) => {
  const publish = (sku: string, body: Omit<z.input<typeof api.productTerms>, "name">) =>
    shop.call(api.publishProduct, { params: { sku }, body: { name: sku, ...body } });
  await publish("pro", {
    kind: "plan",
    prices: kwd(4250),
    tax_inclusive: false,
    tax_rates: [{ country: "*", percent: "10" }],
    plan: { tier: "pro", rank: 1, duration_days: 30 },
  });
  await publish("extra", { kind: "plan_add_on", prices: kwd(1000), add_on: { limits: { seats: 1 } } });
  await shop.buy({ currency, lines: [{ sku: "pro" }] });
  shop.clock.advance(10 * day);

  const subscription = (await shop.entitlement()).subscriptions[0]?.id;
  const addOn = await shop.buy({ currency, lines: [{ sku: "extra", subscription }] });
  const gift = await shop.pay(await shop.call(api.orderGift, { params, body: { currency, plan: "pro" } }));
  expect([addOn, gift]).toMatchObject([{ subtotal_minor: 667, paid_minor: 660 }, { paid_minor: 4670 }]);
  await shop.call(api.revokeGift, { params: { id: gift.id } });
  expect(await shop.balances(currency)).toMatchObject({ promotions: 12 });
  expect(await shop.findings()).toEqual([]);
});

test("a ticket's fee is one that Stripe can take and return", async ({ shop, stripe }) => {
  await shop.restart({ REFUND_KEEPS_FEE: "false" });
  await shop.call(api.setFeeSchedule, {
    params: { currency },
    body: { percent: "5", fixed_minor: 100, cap_minor: 5000, minimum_price_minor: 1000 },
  });
  await publishGig(shop, { currency, price: 12_350 });
  const order = await shop.buy({ currency, ...seats(3) });
  expect(order).toMatchObject({ state: "paid", lines: [{ legs: { platform_minor: 2130, seller_minor: 34_920 } }] });

  await returnUnit(shop, order);
  await shop.pass(minute);
  expect([await shop.balances(currency), stripe.records().refund]).toMatchObject([
    { commission: -1420 },
    [{ amount: 12_350 }],
  ]);
  expect(await shop.balances(currency)).not.toHaveProperty("seller_payable");
  expect(await shop.findings()).toEqual([]);
});

test("units and lines returned one by one are each refunded, and come to all that was paid", async ({ shop }) => {
  const units = await shop.buy({ currency, lines: [thirds] });
  const line = { ...item(4250), tax: plusVat };
  const lines = await shop.buy({ currency, lines: [line, line, item(1000)] });

  const refunds = [];
  for (let unit = 0; unit < 3; unit++) refunds.push(await returnUnit(shop, units));
  for (const position of [0, 2, 1]) refunds.push(await shop.refund(lines, { lines: [{ position }] }));

  expect(refunds.map((refund) => refund.external_minor)).toEqual([330, 330, 340, 4670, 1000, 4680]);
  expect(await shop.findings()).toEqual([]);
});

test("a stated refund is never altered, and an odd end of the card part goes to the wallet", async ({ shop }) => {
  const order = await shop.buy({ currency, lines: [thirds] });
  for (const body of [
    { currency, amount_minor: 333 },
    { currency, lines: [{ position: 0, amount_minor: 333 }] },
  ])
    await expect(shop.refund(order, body)).rejects.toMatchObject(refused("not_refundable_so"));

  expect(await returnUnit(shop, order, { destination: "wallet" })).toMatchObject({ wallet_minor: 333 });
  expect(await shop.refund(order)).toMatchObject({ state: "succeeded", external_minor: 660, wallet_minor: 7 });
  expect(await shop.findings()).toEqual([]);
});

test("a guest's refund by bank transfer leaves a rest that the card can take", async ({ shop }) => {
  const order = await shop.buy({ customer: undefined, currency, lines: [thirds] });
  const destination = "bank_transfer";
  await expect(shop.refund(order, { currency, amount_minor: 333, destination })).rejects.toMatchObject(
    refused("not_refundable_so", "amount_minor"),
  );
  const refunds = [
    await returnUnit(shop, order, { destination }),
    await returnUnit(shop, order),
    await shop.refund(order),
  ];
  expect([refunds.map((refund) => refund.external_minor), await shop.findings()]).toEqual([[330, 330, 340], []]);
});

test("the odd end of a buyer who has no wallet any more goes whole by bank transfer", async ({ shop }) => {
  const order = await shop.buy({ currency, lines: [thirds] });
  await returnUnit(shop, order, { destination: "wallet" });
  await shop.adjust(-333, { currency });
  await shop.call(api.eraseCustomer, { params, body: { reason: "Asked" } });

  await expect(shop.refund(order)).rejects.toMatchObject(refused("not_refundable_so", "destination"));
  expect([await shop.refund(order, { destination: "bank_transfer" }), await shop.findings()]).toMatchObject([
    { external_minor: 667, forfeited_minor: 0 },
    [],
  ]);
});

test("a guest's failed card refund is paid whole by bank transfer", async ({ shop, stripe }) => {
  const order = await shop.buy({ customer: undefined, currency, lines: [thirds] });
  stripe.finishRefund(String((await returnUnit(shop, order)).provider_refund_id), "failed");
  await stripe.deliver();
  expect([await shop.refund(order, { destination: "bank_transfer" }), await shop.findings()]).toMatchObject([
    { external_minor: 1000, carried_minor: 330 },
    [],
  ]);
});

test("a seller is paid in Stripe's steps, and the remainders add up to later transfers", async ({ shop }) => {
  shop.stripe.configure({ settlementCurrencies: ["kwd"] });
  await shop.seller("potter", { hold_days: 0 });
  const sell = () => shop.buy({ currency, lines: [goods("potter", 12_350)] });
  const first = await sell();
  await payOut(shop);
  expect([transferred(shop), await shop.balances(currency)]).toMatchObject([[11_110], { seller_payable: -5 }]);

  await sell();
  await payOut(shop);
  expect(transferred(shop)).toEqual([11_110, 11_120]);
  expect(await shop.balances(currency)).not.toHaveProperty("seller_payable");

  await shop.refund(first, { currency, amount_minor: 1010 });
  for (let round = 0; round < 2; round++) await shop.pass(minute);
  await payOut(shop);
  // They have now earned 21.321.
  expect(transferred(shop).reduce((total, amount) => total + amount)).toBe(21_320);
  expect(await shop.balances(currency)).toMatchObject({ seller_payable: -1 });
  expect(await shop.findings()).toEqual([]);
});
