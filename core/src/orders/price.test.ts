import { eur, item, refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const params = { sku: "mug" };
const mug = {
  name: "Mug",
  seller: "pottery",
  prices: eur(11_900),
  tax_rates: [
    { country: "DE", percent: "19" },
    { country: "FR", percent: "20" },
  ],
};
const mugs = { lines: [{ sku: "mug" }], buyer: { country: "DE" } };

async function publishMug(shop: Shop, changes = {}) {
  await shop.seller("pottery");
  return shop.call(api.publishProduct, { params, body: { ...mug, ...changes } });
}

test("a sale books tax, the seller's share, commission and the platform's own sales apart", async ({ shop }) => {
  await publishMug(shop);
  const tax = { percent: "8.875", country: "US", inclusive: false };
  const request = { ...mugs, currency: "EUR", lines: [{ sku: "mug" }, { ...item(1000), tax }] };

  const quote = await shop.call(api.createQuote, { body: request });
  const order = await shop.buy(request);

  expect(order).toMatchObject({ ...quote, state: "paid", paid_minor: 12_989, tax_minor: 1989 });
  expect(await shop.balances()).toMatchObject({
    tax_payable: -1989,
    seller_payable: -9000,
    commission: -1000,
    sales: -1000,
  });
});

test("an order keeps the terms that it was placed on", async ({ shop, stripe }) => {
  await publishMug(shop);
  const { order, session } = await shop.checkOut(mugs);
  await publishMug(shop, { prices: eur(20_000), tax_rates: [] });
  await shop.call(api.saveSeller, { params: { external_id: "pottery" }, body: { commission_percent: "50" } });
  await stripe.pay(session);
  await stripe.deliver();

  expect((await shop.read(order)).lines).toMatchObject([{ product_version: 1, tax: { percent: "19", country: "DE" } }]);
  expect(await shop.balances()).toMatchObject({ tax_payable: -1900, seller_payable: -9000, commission: -1000 });
});

test("only changed terms make a version, and old versions stay readable", async ({ shop }) => {
  await publishMug(shop);
  const same = await publishMug(shop, { tax_rates: mug.tax_rates.toReversed() });
  const changed = await publishMug(shop, { name: "Large mug" });

  expect([same.version, changed.version]).toEqual([1, 2]);
  expect((await shop.call(api.getProduct, { params, query: { version: 1 } })).name).toBe("Mug");
});

test("what cannot be priced is refused by field, and leaves no order", async ({ shop }) => {
  await publishMug(shop);
  await shop.call(api.publishProduct, {
    params: { sku: "old" },
    body: { name: "Old", prices: eur(500), active: false },
  });

  for (const [request, code, field] of [
    [{ lines: [item(500), { sku: "old" }] }, "unknown_product", "lines.1.sku"],
    [{ ...mugs, currency: "USD" }, "currency_not_offered", "lines.0.sku"],
    [{ ...mugs, buyer: {} }, "tax_rate_missing", "buyer.country"],
    [{ ...mugs, buyer: { country: "IT" } }, "tax_rate_missing", "buyer.country"],
    [{ lines: [{ ...item(500), seller: "nobody" }] }, "unknown_seller", "lines.0.seller"],
    [{ lines: [{ ...item(500), discount_minor: 501 }] }, "invalid_line", "lines.0.discount_minor"],
    [{ lines: [{ ...item(999_999_999_999), quantity: 100_000 }] }, "amount_not_chargeable", "lines"],
  ] satisfies [object, string, string][]) {
    await expect(shop.order(request)).rejects.toMatchObject(refused(code, field));
  }
  expect(await shop.database.count("orders")).toBe(0);
});

test("an order that costs nothing settles without Stripe, and its seller is still owed", async ({ shop }) => {
  await publishMug(shop);
  const order = await shop.order({ ...mugs, lines: [{ sku: "mug", discount_minor: 11_900 }] });

  expect(order).toMatchObject({ state: "paid", paid_minor: 0, payments: [], fulfilment: { state: "unsent" } });
  expect(await shop.balances()).toEqual({ seller_payable: -9000, commission: -1000, promotions: 10_000 });
});
