import { day, minute } from "@harness/core.ts";
import { sellElsewhere } from "@harness/servers.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

async function noticesAfter(shop: Shop, seconds: number) {
  await shop.pass(seconds, "reconcile");
  return shop.notices();
}

test("suspense that ages raises a notice, and classifying it closes that", async ({ shop }) => {
  await sellElsewhere(shop, 1200);
  expect([await noticesAfter(shop, 6 * day), await noticesAfter(shop, day + minute)]).toEqual([[], ["suspense"]]);
  const [{ id } = { id: "" }] = (await shop.call(api.listBalanceTransactions, { query: { booked_to: "suspense" } }))
    .data;
  await shop.call(api.classifyBalanceTransaction, {
    params: { id },
    body: { account: "sales", reason: "The old shop" },
  });
  expect(await noticesAfter(shop, minute)).toEqual([]);
});

test("suspense that grows raises a notice, and once dismissed only new money raises another", async ({ shop }) => {
  const sellTwice = () => sellElsewhere(shop, 1200).then(() => sellElsewhere(shop, 1200));
  await sellTwice();
  expect(await noticesAfter(shop, minute)).toEqual(["suspense"]);
  const id = String((await shop.call(api.listNotices)).data[0]?.id);
  await shop.call(api.resolveNotice, { params: { id }, body: { reason: "The old shop" } });
  expect(await noticesAfter(shop, 30 * day)).toEqual([]);
  await sellTwice();
  expect(await noticesAfter(shop, minute)).toEqual(["suspense"]);
  await shop.restart({ SUSPENSE_NOTICE_DAYS: "0" });
  expect(await noticesAfter(shop, minute)).toEqual([]);
});

test("a dismissal does not cover money that had moved and was not yet in suspense", async ({ shop }) => {
  for (let sales = 0; sales < 2; sales++) await sellElsewhere(shop, 1200);
  await noticesAfter(shop, minute);
  for (let sales = 0; sales < 2; sales++) await sellElsewhere(shop, 1200);
  shop.clock.advance(10 * minute);
  const id = String((await shop.call(api.listNotices)).data[0]?.id);
  await shop.call(api.resolveNotice, { params: { id }, body: { reason: "The old shop" } });

  await noticesAfter(shop, minute);
  expect((await shop.call(api.listNotices)).data).toMatchObject([{ message: expect.stringContaining("gained 2 ") }]);
});
