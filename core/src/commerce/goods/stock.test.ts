import { eur, refused, test, times } from "@harness/shop.ts";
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
