import { hour } from "@harness/core.ts";
import { goods, payOut } from "@harness/marketplace.ts";
import { refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const asSeller = async (shop: Shop, seller: string) =>
  shop.holding((await shop.call(api.createSellerToken, { params: { external_id: seller } })).token);

test("a seller's token reads their own money through the Worker", async ({ shop, stripe }) => {
  const account = await shop.seller("potter", { hold_days: 0, name: "The Pottery" });
  await shop.seller("weaver", { hold_days: 0 });
  await shop.buy({ lines: [goods("potter", 5000), goods("weaver", 3000)] });
  await payOut(shop);
  await shop.call(api.adjustSellerBalance, {
    params: { external_id: "potter" },
    body: { currency: "EUR", amount_minor: 90_000, reason: "Bonus" },
  });
  expect(await payOut(shop)).toMatchObject([{ hold_reason: "refused" }]);
  stripe.adjustConnectedBalance(account, 100);
  stripe.payOut(account);
  await shop.call(api.refreshPayoutAccount, { params: { external_id: "potter" } });

  const [potter, weaver] = [await asSeller(shop, "potter"), await asSeller(shop, "weaver")];
  const query = { currency: "EUR" };
  expect(await potter(api.sellerGetBalance)).toMatchObject({
    name: "The Pottery",
    balances: [{ released_minor: 90_000 }],
  });
  expect(await weaver(api.sellerGetStatement, { query })).toMatchObject({ seller: "weaver", sales_minor: 3000 });
  expect(await potter(api.sellerGetStatementCsv, { query })).toContain("Bonus");
  expect((await potter(api.sellerListTransfers)).data).toMatchObject([{ amount_minor: 4500 }]);
  expect([
    (await potter(api.sellerListBankPayouts)).data.length,
    (await weaver(api.sellerListBankPayouts)).data,
  ]).toEqual([1, []]);
});

test("a seller's token is no buyer's, a buyer's is no seller's, and it expires", async ({ shop }) => {
  await shop.seller("potter");
  const seller = await asSeller(shop, "potter");
  await expect(seller(api.buyerListOrders)).rejects.toMatchObject(refused("unauthorized"));
  await expect((await shop.browser("potter"))(api.sellerGetBalance)).rejects.toMatchObject(refused("unauthorized"));
  await expect(shop.call(api.sellerGetBalance)).rejects.toMatchObject(refused("unauthorized"));
  await expect(asSeller(shop, "nobody")).rejects.toMatchObject(refused("not_found"));
  shop.clock.advance(hour);
  await expect(seller(api.sellerGetBalance)).rejects.toMatchObject(refused("unauthorized"));
});
