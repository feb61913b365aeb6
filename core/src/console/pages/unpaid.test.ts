import { moveTo } from "@harness/books.ts";
import { signInAs } from "@harness/console.ts";
import { goods, payOut } from "@harness/marketplace.ts";
import { test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const params = { external_id: "potter" };

test("a seller's page says why they have not been paid, and when they will be", async ({ shop }) => {
  await shop.restart({ PAYOUT_INTERVAL_HOURS: "24" });
  moveTo(shop, "2036-03-10T12:00:00Z");
  await shop.seller("potter", {
    name: "Stoneware Studio",
    hold_days: 7,
    payout_schedule: { interval: "monthly", day: 1 },
  });
  await shop.buy({ lines: [goods("potter", 10_000)] });
  const { id } = await shop.call(api.getSeller, { params });
  const pageFor = async (name: string) => (await (await signInAs(shop, name, "viewer")).request(`/sellers/${id}`)).text;
  expect(await pageFor("first")).toMatch(/Stoneware Studio.*€90\.00 The hold period has not ended\. .* on 17 Mar 2036/);

  moveTo(shop, "2036-03-20T12:00:00Z");
  expect(await pageFor("second")).toContain("€90.00 It is released, and waits for the next transfer run. 1 Apr 2036");
  await shop.call(api.pausePayouts, { params, body: { paused: true, reason: "Review" } });
  expect(await pageFor("third")).toContain("€90.00 An operator has paused their transfers. Once they are resumed");
  expect(shop.stripe.records().transfer).toEqual([]);

  await shop.call(api.pausePayouts, { params, body: { paused: false, reason: "Reviewed" } });
  await payOut(shop, { seller: "potter" });
  expect(await pageFor("fourth")).not.toContain("Why it has not been paid");
});
