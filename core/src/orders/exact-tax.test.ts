import { invoicesOf, startInvoicing } from "@harness/invoices.ts";
import { chargeOf, item, refused, test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const amounts = [
  { level: "state" as const, name: "Illinois", percent: "6.25", amount_minor: 625 },
  { level: "county" as const, name: "Cook", state: "IL", percent: "1.75", amount_minor: 176 },
  { level: "city" as const, name: "Chicago", state: "IL", percent: "1.25", amount_minor: 125 },
];
const line = { ...item(10_000), tax: { country: "US", inclusive: false, amounts } };
const partsOf = (parts: { amount_minor: number }[] | undefined) => parts?.map((part) => part.amount_minor);

test("exact amounts are kept as given, go back in proportion, and are reported by jurisdiction", async ({
  shop,
  stripe,
}) => {
  await startInvoicing(shop);
  const order = await shop.buy({ currency: "USD", lines: [line] });
  expect(order).toMatchObject({
    total_minor: 10_926,
    lines: [{ tax: { amount_minor: 926, percent: "9.25", amounts } }],
  });

  const third = await shop.refund(order, { currency: "USD", amount_minor: 3642 });
  expect(partsOf(third.lines[0]?.tax_amounts)).toEqual([208, 59, 42]);
  expect((await shop.call(api.getTaxReportCsv)).split("\r\n").slice(1, 5).toSorted()).toEqual([
    "USD,platform,sale,US,1.25,standard,,100.00,1.25,33.33,0.42,66.67,0.83,city,Chicago,IL",
    "USD,platform,sale,US,1.75,standard,,100.00,1.76,33.33,0.59,66.67,1.17,county,Cook,IL",
    "USD,platform,sale,US,6.25,standard,,100.00,6.25,33.33,2.08,66.67,4.17,state,Illinois,",
    "USD,platform,total,,,,,,,,,,6.17,,,",
  ]);

  const { id } = stripe.openDispute(chargeOf(order), { amount: 1000 });
  await stripe.deliver();
  stripe.closeDispute(id, "won");
  await stripe.deliver();
  await shop.refund(order);
  const [report] = (await shop.call(api.getTaxReport)).currencies;
  expect(report?.lines.map((row) => row.tax_minor)).toEqual([0, 0, 0]);
  expect((await invoicesOf(shop)).slice(0, 2).map(({ taxes }) => partsOf(taxes[0]?.jurisdictions))).toEqual([
    [625, 176, 125],
    [208, 59, 42],
  ]);
  expect(await shop.findings()).toEqual([]);
});

test("a promotion cannot change a price whose tax was given, and tax cannot pass the price", async ({ shop }) => {
  await shop.call(api.savePromotion, {
    params: { external_id: "all" },
    body: { basis_points: 1000, codes: [{ code: "TEN" }] },
  });
  await expect(shop.order({ lines: [line], promotion_code: "TEN" })).rejects.toMatchObject(
    refused("promotion_refused"),
  );
  await expect(shop.order({ lines: [{ ...item(900), tax: { ...line.tax, inclusive: true } }] })).rejects.toMatchObject(
    refused("invalid_line", "lines.0.tax.amounts"),
  );
});
