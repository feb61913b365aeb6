import { goods } from "@harness/marketplace.ts";
import { refused, test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const shipping = (seller: string, amountMinor: number) => ({
  ...goods(seller, amountMinor),
  kind: "shipping" as const,
});

test("shipping has its own commission, and a refund takes it along or leaves it", async ({ shop }) => {
  await shop.seller("potter", { shipping_commission_percent: "2" });
  await shop.seller("weaver");
  const order = await shop.buy({
    lines: [goods("potter", 5000), shipping("potter", 500), goods("weaver", 3000), shipping("weaver", 700)],
  });
  expect(order.lines.map(({ legs }) => legs.platform_minor)).toEqual([500, 10, 300, 0]);

  const preview = async (body: object) =>
    (await shop.call(api.previewRefund, { params: { id: order.id }, body })).amount_minor;
  const vase = { lines: [{ position: 0 }] };
  expect(await Promise.all([{}, { shipping: false }, vase, { ...vase, shipping: true }].map(preview))).toEqual([
    9200, 8000, 5000, 5500,
  ]);
  await expect(preview({ lines: [{ position: 1 }], shipping: false })).rejects.toMatchObject(refused("invalid_line"));

  await shop.refund(order, { shipping: false });
  expect([await shop.balances(), await shop.findings()]).toMatchObject([
    { seller_payable: -1190, commission: -10 },
    [],
  ]);
});

test("a seller's promotion comes off their goods alone, at their cost", async ({ shop }) => {
  for (const seller of ["potter", "weaver"]) await shop.seller(seller);
  await shop.call(api.savePromotion, {
    params: { external_id: "potters" },
    body: { basis_points: 2000, seller: "potter", codes: [{ code: "POTS" }] },
  });
  const order = await shop.buy({
    promotion_code: "POTS",
    lines: [goods("potter", 5000), shipping("potter", 500), goods("weaver", 3000)],
  });

  expect(order.lines).toMatchObject([
    { seller_discount_minor: 1000, legs: { seller_minor: 3600, platform_minor: 400, promotion_minor: 0 } },
    { discount_minor: 0 },
    { discount_minor: 0 },
  ]);
  await expect(shop.order({ promotion_code: "POTS", lines: [goods("weaver", 3000)] })).rejects.toMatchObject(
    refused("promotion_refused"),
  );
});
