import { eur, outcomesOf, refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

test("lines of one product count together against its stock", async ({ shop }) => {
  await shop.stock("poster", 10);
  await expect(shop.order({ lines: times(11, () => ({ sku: "poster" })) })).rejects.toMatchObject(
    refused("out_of_stock"),
  );
  expect(await shop.call(api.getStock, { params: { sku: "poster" } })).toEqual({ on_hand: 10, held: 0 });
});

test("stock cannot be set below what open orders hold, by the API or by SQL", async ({ shop }) => {
  await shop.stock("poster", 10);
  await shop.order({ lines: [{ sku: "poster", quantity: 3 }] });

  await expect(shop.stock("poster", 2)).rejects.toMatchObject(refused("stock_below_held", "on_hand"));
  await expect(shop.database.sql("UPDATE product_stock SET on_hand = 2")).rejects.toThrow("never_oversold");
});

test("orders placed before there was a limit count against it", async ({ shop }) => {
  await shop.call(api.publishProduct, { params: { sku: "poster" }, body: { name: "poster", prices: eur(2000) } });
  await Promise.all(times(3, () => shop.order({ lines: [{ sku: "poster" }] })));

  await expect(shop.stock("poster", 2)).rejects.toMatchObject(refused("stock_below_held"));
  await shop.stock("poster", 3);
  await expect(shop.order({ lines: [{ sku: "poster" }] })).rejects.toMatchObject(refused("out_of_stock"));
});

const atOwnPrice = { sku: "poster", name: "Poster, shop-soiled", unit_amount_minor: 1500 };
const stockOf = (shop: Shop) => shop.call(api.getStock, { params: { sku: "poster" } });

test("a unit sold at a price of the staff's own comes out of stock, and can go back", async ({ shop }) => {
  await shop.stock("poster", 1);
  const order = await shop.buy({ lines: [atOwnPrice] });
  expect(order).toMatchObject({ paid_minor: 1500, lines: [{ product_version: null }] });
  for (const line of [{ sku: "poster" }, atOwnPrice])
    await expect(shop.order({ lines: [line] })).rejects.toMatchObject(refused("out_of_stock"));

  await shop.refund(order, { restock: true });
  expect(await stockOf(shop)).toEqual({ on_hand: 1, held: 0 });
  const racing = times(6, (index) =>
    shop.order({ customer: `buyer${index}`, lines: [index % 2 ? atOwnPrice : { sku: "poster" }] }),
  );
  expect(await outcomesOf(racing)).toEqual({ done: 1, out_of_stock: 5 });
});

test("an inline line counts against a later limit, unless it was sold before there was a product", async ({ shop }) => {
  const earlier = await shop.buy({ lines: [atOwnPrice] });
  await shop.call(api.publishProduct, {
    params: { sku: "poster" },
    body: { name: "poster", prices: eur(2000), active: false },
  });
  const open = await shop.order({ lines: [atOwnPrice] });
  await shop.stock("poster", 1);
  await shop.refund(earlier, { restock: true });
  expect(await stockOf(shop)).toEqual({ on_hand: 1, held: 1 });

  await shop.call(api.cancelOrder, { params: { id: open.id } });
  expect(await stockOf(shop)).toEqual({ on_hand: 1, held: 0 });
});
