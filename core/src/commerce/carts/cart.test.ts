import { day, isolationLevels } from "@harness/core.ts";
import { violating } from "@harness/database.ts";
import { eur, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const params = { external_id: "buyer" };
const choices = { currency: "EUR", lines: [{ sku: "poster" }] };
const save = (shop: Shop, customer = "buyer") =>
  shop.call(api.saveCart, {
    params: { external_id: customer },
    body: { ...choices, consent_text: "Buy it when you can" },
  });

test.beforeEach(({ shop }) => shop.stock("poster", 5));

test.for(isolationLevels)(
  "under %s, a top-up, the sweep and buy now at once buy a cart once",
  async (isolation, { shop }) => {
    await shop.restart({ TRANSACTION_ISOLATION: isolation });
    await save(shop);
    await shop.adjust(2000);
    const topUp = await shop.orderTopUp(9000);
    await Promise.all([
      shop.pay(topUp).then(() => shop.runJobs("buy_carts")),
      shop.runJobs("buy_carts"),
      shop.call(api.buyCart, { params }),
    ]);
    expect([await shop.call(api.getCart, { params }), await shop.wallet(), await shop.findings()]).toMatchObject([
      { state: "purchased" },
      { total_minor: 9000 },
      [],
    ]);
  },
);

test("a cart never buys itself above the price that was seen, or without consent", async ({ shop }) => {
  await save(shop);
  await shop.call(api.saveCart, { params: { external_id: "wary" }, body: choices });
  await shop.adjust(9000, { customer: "wary" });
  await shop.runJobs("buy_carts");
  await shop.call(api.publishProduct, { params: { sku: "poster" }, body: { name: "poster", prices: eur(2001) } });
  await shop.pay(await shop.orderTopUp(9000));
  await shop.runJobs("buy_carts");
  expect(await shop.call(api.getCart, { params })).toMatchObject({ state: "open", last_refusal: "price_changed" });
  expect(await (await shop.browser("buyer"))(api.buyerBuyCart, { body: { total_minor: 2001 } })).toMatchObject({
    state: "purchased",
  });

  await shop.pass(30 * day, "buy_carts");
  expect([await shop.call(api.getCart, { params: { external_id: "wary" } }), await shop.wallet("wary")]).toMatchObject([
    { state: "expired" },
    { total_minor: 9000 },
  ]);
});

test("carts that cannot be funded do not starve the sweep", async ({ shop }) => {
  await Promise.all(times(110, (index) => save(shop, `broke-${index}`)));
  await shop.adjust(2000);
  await save(shop);
  await shop.runJobs("buy_carts");
  await shop.runJobs("buy_carts");
  expect(await shop.call(api.getCart, { params })).toMatchObject({ state: "purchased" });
  await expect(shop.database.sql("UPDATE carts SET state = 'purchased' WHERE state = 'open'")).rejects.toMatchObject(
    violating("carts_order_when_purchased"),
  );
});
