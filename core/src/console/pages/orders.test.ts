import { moveTo } from "@harness/books.ts";
import { signInAs } from "@harness/console.ts";
import { goods } from "@harness/marketplace.ts";
import { chargeOf, test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

test("orders say what became of their money, and filter by it, by seller and by local day", async ({
  shop,
  stripe,
}) => {
  await shop.restart({ BUSINESS_TIME_ZONE: "Europe/Berlin" });
  await shop.seller("potter", { name: "Stoneware Studio" });
  moveTo(shop, "2036-03-31T12:00:00Z");
  const paid = await shop.buy({ lines: [goods("potter", 5000)] });
  moveTo(shop, "2036-03-31T22:30:00Z");
  const [partly, whole, failed, charged] = [await shop.buy(), await shop.buy(), await shop.buy(), await shop.buy()];
  await shop.refund(partly, { currency: "EUR", amount_minor: 1000 });
  await shop.refund(whole);
  stripe.finishRefund(String((await shop.refund(failed)).provider_refund_id), "failed");
  stripe.openDispute(chargeOf(charged));
  await stripe.deliver();
  const { request } = await signInAs(shop, "ana", "viewer");

  const { text } = await request("/orders?download=yes&sort=oldest");
  expect(text.replaceAll(/ord_\w+,[^,]+,/g, "").trim()).toBe(
    [
      "Order,Placed,Status,Customer,Reference,Total,Total currency,Refunded,Refunded currency,Charged back,Charged back currency,Owed to the buyer,Owed to the buyer currency",
      "Paid,buyer,,50.00,EUR,,,,,,",
      "Partly refunded,buyer,,50.00,EUR,10.00,EUR,,,,",
      "Refunded,buyer,,50.00,EUR,50.00,EUR,,,,",
      "Buyer is owed,buyer,,50.00,EUR,,,,,50.00,EUR",
      "Charged back,buyer,,50.00,EUR,,,50.00,EUR,,",
    ].join(" "),
  );
  expect((await request(`/orders/${failed.id}`)).text).toMatch(/Paid €50\.00 Still owed to the buyer €50\.00/);

  const chosen = {
    "seller=stoneware studio": [paid],
    "through=2036-03": [paid],
    "from=2036-04-01&refunded=false": [charged],
    "refunded=true": [failed, whole, partly],
    "disputed=true": [charged],
    "state=pending": [],
  };
  for (const [query, orders] of Object.entries(chosen)) {
    const shown = (await request(`/orders?${query}`)).text;
    expect([shown.match(/ord_\w+/g) ?? [], /(\d+) orders?/.exec(shown)?.[1]], query).toEqual([
      orders.map(({ id }) => id),
      String(orders.length),
    ]);
  }
  expect(await request("/orders?seller=nobody")).toMatchObject({
    status: 400,
    text: expect.stringContaining("This names no seller."),
  });
  expect(
    await shop.call(api.listOrders, { query: { seller: "potter", until: "2036-04", count: "true" } }),
  ).toMatchObject({
    data: [{ id: paid.id }],
    total_count: 1,
  });
});

test("a list's CSV has every page, and a customer's text is no formula in it", async ({ shop }) => {
  for (let index = 0; index < 103; index++)
    await shop.call(api.saveCustomer, { params: { external_id: `=${index}` }, body: {} });
  const { text } = await (await signInAs(shop, "ana", "viewer")).request("/customers?download=yes");
  expect(new Set(text.match(/'=\d+/g)).size).toBe(103);
});

test("disputes are listed by deadline, and each has its timeline", async ({ shop, stripe }) => {
  const [won, urgent, later] = [await shop.buy(), await shop.buy(), await shop.buy()];
  const opened = [];
  for (const order of [won, urgent, later]) {
    opened.push(stripe.openDispute(chargeOf(order)).id);
    await stripe.deliver();
    shop.clock.advance(3600);
  }
  stripe.closeDispute(String(opened[0]), "won");
  await stripe.deliver();
  const { request } = await signInAs(shop, "ana", "viewer");
  expect((await request("/disputes")).text.match(/ord_\w+/g)).toEqual([urgent.id, later.id, won.id]);

  const pageOf = async ({ id }: { id: string }) =>
    (await request(`/disputes/${(await shop.call(api.listDisputes, { query: { order_id: id } })).data[0]?.id}`)).text;
  expect(await pageOf(urgent)).toMatch(
    /Send your evidence.*Payment €50\.00.*Dispute opened.*Journal: Chargeback.*Deadline for evidence/,
  );
  expect(await pageOf(won)).toMatch(/Won.*charge\.dispute\.closed.*Journal: Chargeback reversed/);
});

test("the audit trail has amounts and their direction, and filters by them", async ({ shop }) => {
  await shop.refund(await shop.buy(), { currency: "EUR", amount_minor: 700 });
  await shop.adjust(500);
  await shop.adjust(-200);
  const { request } = await signInAs(shop, "ana", "viewer");
  expect((await request("/audit?direction=out")).text).toMatch(
    /2 audit records.*Wallet adjusted.*From us €5\.00.*Refund requested.*From us €7\.00/,
  );
  expect((await request("/audit?direction=in&action=wallet.adjusted")).text).toMatch(/1 audit record .*To us €2\.00/);
});
