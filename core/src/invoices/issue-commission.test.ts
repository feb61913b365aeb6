import { allReports, closeBooks, moveTo } from "@harness/books.ts";
import { businesses, invoicesOf, startInvoicing } from "@harness/invoices.ts";
import { goods, publishGig, seats } from "@harness/marketplace.ts";
import { chargeOf, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const commissionOf = (shop: Shop) => invoicesOf(shop, { subject: "commission" });
const feesOf = async (shop: Shop, period: string) =>
  (await shop.call(api.getSellerTotals, { query: { period } })).currencies[0]?.sellers.map(
    (seller) => -seller.fees_minor,
  );

test.beforeEach(async ({ shop }) => {
  moveTo(shop, "2036-03-10T12:00:00Z");
  await startInvoicing(shop);
  await shop.seller("potter", { legal_details: businesses.german });
});

test("the VAT is that on the month's total, and the ledger and the tax report follow it", async ({ shop }) => {
  // Each order's commission is 0.50, whose VAT of 0.095 is booked as 0.10. On all 3.60 it is 0.57 and not 0.60.
  await shop.buy({ lines: Array.from({ length: 6 }, () => goods("potter", 500)) });
  expect(await commissionOf(shop)).toEqual([]);
  moveTo(shop, "2036-04-01T00:00:01Z");
  await shop.runJobs("issue_invoices", "invoice_commission");
  expect(await shop.database.count("commission_lines")).toBe(0);

  await closeBooks(shop, "2036-03");
  expect((await shop.call(api.getTaxReport, { query: { period: "2036-03" } })).currencies).toMatchObject([
    {
      lines: [{ supply: "sale" }, { supply: "fee", net_minor: 303, tax_minor: 57 }],
      due_minor: 57,
      tax_payable_minor: 57,
    },
  ]);
  expect(await commissionOf(shop)).toMatchObject([
    { net_minor: 303, tax_minor: 57, total_minor: 360, supplied: { from: "2036-03-01", through: "2036-03-31" } },
  ]);
  moveTo(shop, "2036-04-05T00:00:00Z");
  expect([await feesOf(shop, "2036-03"), await shop.findings()]).toEqual([[360], []]);
});

test("a sale that is heard of late corrects its month's invoice, or joins the next once that is closed", async ({
  shop,
  stripe,
}) => {
  const sale = { lines: [goods("potter", 10_000)], expires_in_seconds: 3600 };
  await shop.buy(sale);
  const [late, later] = [await shop.checkOut(sale), await shop.checkOut(sale)];
  for (const { session } of [late, later]) await stripe.pay(session);
  stripe.forget();
  const hearOf = ({ order }: typeof late) => shop.call(api.refreshOrder, { params: { id: order.id } });

  moveTo(shop, "2036-04-03T12:00:00Z");
  await shop.call(api.issueInvoices);
  await hearOf(late);
  await closeBooks(shop, "2036-03");
  const filed = await allReports(shop, "2036-03");
  await hearOf(later);
  moveTo(shop, "2036-05-03T12:00:00Z");

  const [first, ...rest] = await commissionOf(shop);
  expect(rest).toMatchObject([
    { total_minor: 1190, supplied: { from: "2036-03-01" }, corrects: { number: first?.number, reason: "Booked late" } },
    { total_minor: 1190, supplied: { from: "2036-04-01" }, corrects: null },
  ]);
  expect([await feesOf(shop, "2036-03"), await feesOf(shop, "2036-04")]).toEqual([[2380], [1190]]);
  expect([await allReports(shop, "2036-03"), await shop.findings()]).toEqual([filed, []]);
});

test("goodwill leaves the commission standing, and a chargeback returns it", async ({ shop, stripe }) => {
  const [kind, disputed] = [
    await shop.buy({ lines: [goods("potter", 10_000)] }),
    await shop.buy({ lines: [goods("potter", 20_000)] }),
  ];
  await shop.refund(kind, { goodwill: true });
  stripe.openDispute(chargeOf(disputed));
  await stripe.deliver();
  moveTo(shop, "2036-04-03T12:00:00Z");

  expect(await commissionOf(shop)).toMatchObject([{ net_minor: 1000, tax_minor: 190 }]);
  expect(await shop.balances()).toMatchObject({ seller_payable: -8810, tax_payable: -190, adjustments: 10_000 });
  expect([await feesOf(shop, "2036-03"), await shop.findings()]).toEqual([[1190], []]);
});

test("a ticket's fee has the VAT inside it, and a seller can be given a rate of their own", async ({ shop }) => {
  await publishGig(shop);
  await shop.seller("band", { legal_details: businesses.german });
  const abroad = { ...businesses.dutch, vat_id: undefined, tax_number: "1" };
  await shop.seller("hobbyist", { legal_details: abroad, commission_tax: { country: "NL", percent: "21" } });
  await shop.buy(seats());
  await shop.buy({ lines: [goods("hobbyist", 10_000)] });
  moveTo(shop, "2036-04-03T12:00:00Z");

  expect(await commissionOf(shop)).toMatchObject([
    { total_minor: 199, tax_minor: 32 },
    { total_minor: 1210, taxes: [{ country: "NL", percent: "21", tax_minor: 210 }] },
  ]);
  expect(await shop.findings()).toEqual([]);
});

test("the check finds a month that was never invoiced", async ({ shop }) => {
  await shop.buy({ lines: [goods("potter", 10_000)] });
  moveTo(shop, "2036-04-20T00:00:00Z");
  await shop.runJobs("issue_invoices");
  expect(JSON.stringify(await shop.findings())).toContain("was charged 1190 EUR over 35 days ago");
  await shop.runJobs("invoice_commission");
  expect(await shop.findings()).toEqual([]);
});
