import { day } from "@harness/core.ts";
import { eur, refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const body = { currency: "EUR", lines: [{ sku: "poster" }] };

async function browse(shop: Shop) {
  await shop.stock("poster", 10);
  const browser = await shop.browser("buyer");
  const { id } = await browser(api.buyerOpenCheckout, { body });
  return { browser, id, confirm: () => browser(api.buyerConfirmCheckout, { body: { checkout_id: id } }) };
}

test("a checkout opened by a service replaces the one open in the browser", async ({ shop }) => {
  const { browser, confirm } = await browse(shop);
  const newer = await shop.call(api.openCheckout, { body: { ...body, customer: "buyer" } });

  expect((await browser(api.buyerGetCheckout)).id).toBe(newer.id);
  await expect(confirm()).rejects.toMatchObject(refused("checkout_closed"));
});

test("a checkout is never confirmed at a price that the buyer did not see", async ({ shop }) => {
  const { confirm } = await browse(shop);
  await shop.call(api.publishProduct, { params: { sku: "poster" }, body: { name: "Poster", prices: eur(2500) } });
  await expect(confirm()).rejects.toMatchObject(refused("price_changed"));
});

test("a checkout lapses after a day", async ({ shop }) => {
  const { id } = await browse(shop);
  shop.clock.advance(day);
  await expect(shop.call(api.confirmCheckout, { params: { id } })).rejects.toMatchObject(refused("checkout_closed"));
});

test("another customer cannot confirm it", async ({ shop }) => {
  const { id } = await browse(shop);
  const other = await shop.browser("other");
  await expect(other(api.buyerConfirmCheckout, { body: { checkout_id: id } })).rejects.toMatchObject(
    refused("not_found"),
  );
});
