import { minute } from "@harness/core.ts";
import { expectReceived, goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { chargeOf, eur, item, test, type Order, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const sellersVat = { percent: "19", country: "DE", inclusive: true, liable: "seller" } as const;
const oneUnit = { lines: [{ position: 0, quantity: 1 }] };
const sellerLegs = (order: Pick<Order, "lines">) => order.lines.map(({ legs }) => legs.seller_minor);

async function coupon(shop: Shop, percent: number) {
  const body = { basis_points: percent * 100, codes: [{ code: "SALE" }] };
  await shop.call(api.savePromotion, { params: { external_id: "sale" }, body });
  return { promotion_code: "SALE" };
}

async function setFixedFees(shop: Shop, seller: string, fees: { currency: string; amount_minor: number }[]) {
  const params = { external_id: seller };
  const { commission_percent: percent } = await shop.call(api.getSeller, { params });
  await shop.call(api.saveSeller, { params, body: { commission_percent: percent, fixed_fees: fees } });
}

/** Stands in for a row that an earlier release stored. */
const rewrite = (shop: Shop, statement: string) =>
  shop.database.sql(`BEGIN; SET LOCAL session_replication_role = replica; ${statement}; COMMIT`);

test.beforeEach(async ({ shop }) => {
  await shop.seller("potter", { hold_days: 0 });
});

test("under a coupon, a seller who remits VAT gets their net share and the VAT that is stated", async ({ shop }) => {
  const order = await shop.buy({
    lines: [{ ...goods("potter", 11_900), tax: sellersVat }],
    ...(await coupon(shop, 50)),
  });
  const { currencies } = await shop.call(api.getTaxReport, { query: {} });

  expect(order).toMatchObject({ paid_minor: 5950, tax_minor: 950 });
  expect(currencies).toMatchObject([{ lines: [{ liable: "seller", net_minor: 5000, tax_minor: 950 }], due_minor: 0 }]);
  expect(await shop.balances()).toMatchObject({ seller_payable: -9950, commission: -1000, promotions: 5000 });
  await shop.refund(order, { currency: "EUR", amount_minor: 2975 });
  expect(await shop.balances()).toMatchObject({ seller_payable: -4975, commission: -500, promotions: 2500 });
});

test("each returned unit of a line that cost nothing takes back its own share", async ({ shop, stripe }) => {
  const order = await shop.buy({ lines: [{ ...goods("potter", 2000), quantity: 2 }], ...(await coupon(shop, 100)) });
  await shop.refund(order, oneUnit);
  expect(await shop.balances()).toEqual({ seller_payable: -1800, commission: -200, promotions: 2000 });

  stripe.topUp(5000);
  expect(await shop.findings()).toEqual([]);
  await payOut(shop);
  await expectReceived(shop, "potter", 1800);
  await shop.refund(order, oneUnit);
  await shop.pass(minute);
  await expectReceived(shop, "potter", 0);
});

test("a free unit that came back without its share is made up for by the next", async ({ shop }) => {
  const order = await shop.buy({ lines: [{ ...goods("potter", 2000), quantity: 3 }], ...(await coupon(shop, 100)) });
  await shop.database.sql(
    `INSERT INTO line_reversals (order_id, position, reference_id, cause, quantity, currency, amount_minor, tax_minor,
       tax_leg_minor, seller_leg_minor, platform_leg_minor, promotion_leg_minor)
     VALUES ($1, 0, 'ref_earlier', 'refund', 1, 'EUR', 0, 0, 0, 0, 0, 0)`,
    [order.id],
  );
  await shop.refund(order, oneUnit);
  expect(await shop.balances()).toEqual({ seller_payable: -1800, commission: -200, promotions: 2000 });
});

test("a won dispute restores only the free units that it took", async ({ shop, stripe }) => {
  const order = await shop.buy({
    lines: [{ ...goods("potter", 2000), quantity: 2, discount_minor: 4000 }, item(1000)],
  });
  await shop.refund(order, oneUnit);
  const dispute = stripe.openDispute(chargeOf(order));
  await stripe.deliver();
  expect(await shop.balances()).not.toHaveProperty("seller_payable");

  stripe.closeDispute(dispute.id, "won");
  await stripe.deliver();
  expect(await shop.balances()).toMatchObject({ seller_payable: -1800, promotions: 2000 });
  expect(await shop.findings()).toEqual([]);
});

test("a fixed fee is taken once from each seller's goods, in the order's currency", async ({ shop }) => {
  await shop.seller("weaver");
  await setFixedFees(shop, "potter", [{ currency: "EUR", amount_minor: 100 }]);
  await setFixedFees(shop, "weaver", [{ currency: "USD", amount_minor: 30 }]);
  await shop.call(api.publishProduct, {
    params: { sku: "mug" },
    body: { name: "Mug", seller: "potter", prices: eur(1000) },
  });
  const lines = [{ sku: "mug", quantity: 3 }, goods("potter", 1000), goods("weaver", 1000), item(1000)];

  expect(sellerLegs(await shop.order({ lines }))).toEqual([2625, 875, 900, 0]);
  expect(sellerLegs(await shop.order({ lines, ...(await coupon(shop, 50)) }))).toEqual([2625, 875, 900, 0]);
  expect(sellerLegs(await shop.order({ currency: "USD", lines: lines.slice(1) }))).toEqual([900, 870, 0]);
});

test("a fixed fee takes at most the seller's share, and neither their VAT nor a ticket's price", async ({ shop }) => {
  await publishGig(shop);
  for (const seller of ["potter", "band"]) await setFixedFees(shop, seller, [{ currency: "EUR", amount_minor: 500 }]);
  const order = await shop.buy({ lines: [goods("potter", 100), { ...goods("potter", 119), tax: sellersVat }] });

  expect([sellerLegs(order), await shop.balances()]).toMatchObject([[0, 19], { commission: -200 }]);
  expect(sellerLegs(await shop.buy({ lines: [goods("potter", 100)] }))).toEqual([0]);
  expect(sellerLegs(await shop.order({ lines: [goods("potter", 0)] }))).toEqual([0]);
  expect(sellerLegs(await shop.buy(seats()))).toEqual([1801]);
  expect(await shop.findings()).toEqual([]);
});

test("a fixed fee is frozen with the order, and goes back as commission does", async ({ shop }) => {
  await setFixedFees(shop, "potter", [{ currency: "EUR", amount_minor: 100 }]);
  const placed = await shop.order({ lines: [{ ...goods("potter", 2000), quantity: 2 }] });
  await setFixedFees(shop, "potter", []);
  const order = await shop.pay(placed);
  await payOut(shop);
  await expectReceived(shop, "potter", 3500);

  await shop.refund(order, oneUnit);
  await shop.pass(minute);
  await expectReceived(shop, "potter", 1750);
  expect(await shop.balances()).toMatchObject({ commission: -250 });
});

test.for([
  ["true", "false", 1602],
  ["false", "true", 1801],
] as const)(
  "a sale made with REFUND_KEEPS_FEE=%s is refunded on those terms once it is %s",
  async ([atSale, atRefund, receivedMinor], { shop }) => {
    await shop.restart({ REFUND_KEEPS_FEE: atSale });
    await publishGig(shop);
    const orders = [await shop.buy(seats(2)), await shop.buy({ lines: [{ ...goods("potter", 2000), quantity: 2 }] })];
    await shop.restart({ REFUND_KEEPS_FEE: atRefund });
    for (const order of orders) await shop.refund(order, oneUnit);
    await shop.pass(minute);
    await payOut(shop);

    await expectReceived(shop, "band", receivedMinor);
    await expectReceived(shop, "potter", 1800);
  },
);

test("a ticket that has frozen no answer follows the setting", async ({ shop }) => {
  await publishGig(shop);
  const order = await shop.buy(seats(2));
  await rewrite(shop, "UPDATE order_lines SET kind_terms = kind_terms - 'refund_keeps_fee'");
  await shop.restart({ REFUND_KEEPS_FEE: "false" });
  await shop.refund(order, oneUnit);
  await shop.pass(minute);
  await expectReceived(shop, "band", 1801);
});
