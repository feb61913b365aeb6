import { item, refused, test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

test("an unknown delivery waits for a person, and a failed one is refunded at what was paid, for good", async ({
  shop,
  stripe,
}) => {
  const { id } = await shop.buy({ lines: [{ ...item(5000), discount_minor: 1000 }] });
  const report = (outcome: "delivered" | "failed" | "unknown") =>
    shop.call(api.reportFulfilment, { params: { id }, body: { outcome } });
  expect([await report("unknown"), await shop.notices()]).toMatchObject([
    { refunded_minor: 0 },
    ["fulfilment_unknown"],
  ]);

  await Promise.all([report("failed"), report("failed")]);
  await expect(report("delivered")).rejects.toMatchObject(refused("already_decided"));
  expect(await shop.read({ id })).toMatchObject({ refunded_minor: 4000, fulfilment: { outcome: "failed" } });
  expect([stripe.records().refund.length, await shop.notices(), await shop.findings()]).toEqual([1, [], []]);
});
