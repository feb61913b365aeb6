import { moveTo, taxed, closeBooks } from "@harness/books.ts";
import { signInAs, tradeForADay } from "@harness/console.ts";
import { startInvoicing } from "@harness/invoices.ts";
import { goods } from "@harness/marketplace.ts";
import { test, item } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { reports } from "../../reports/catalogue.ts";

test("an accountant reads and downloads a month in the business's time zone", async ({ shop }) => {
  await shop.restart({ BUSINESS_TIME_ZONE: "Europe/Berlin" });
  moveTo(shop, "2031-02-28T23:30:00Z");
  await shop.seller("total_pottery");
  const seller = await shop.call(api.getSeller, { params: { external_id: "total_pottery" } });
  await shop.buy({ lines: [taxed(11_900, "DE", "19"), goods("total_pottery", 5000)] });
  const { request } = await signInAs(shop, "ana", "viewer");
  const shown = async (report: string, month: string) =>
    (await request(`/books?report=${report}&from=${month}&through=${month}`)).text;

  expect(await shown("tax", "2031-03")).toContain("Platform Sale DE 19 Standard €100.00 €19.00");
  expect(await shown("tax", "2031-02")).toContain("Nothing has been booked.");
  expect(await shown("seller-totals", "2031-03")).toContain("total_pottery 1 €0.00 €50.00");
  expect((await request("/orders")).text).toContain("1 Mar 2031, 00:30");

  const sheet = await request("/downloads/reports/tax?from=2031-03&through=2031-03");
  expect(sheet.headers.get("content-disposition")).toBe('attachment; filename="tax_2031-03-01_2031-03-31.csv"');
  expect(sheet.text).toContain("EUR,platform,sale,DE,19,standard,,100.00,19.00");
  const statement = await request(`/downloads/statements/${seller.id}?currency=EUR&from=2031-03&through=`);
  expect(statement.text).toMatch(/2031-03-01T00:00:00.000\+01:00,opening.*,sale,sale,.*,closing,.*45\.00/);
  const own = { params: { external_id: "total_pottery" }, query: { currency: "EUR", from: "2031-03" } };
  expect(await shop.call(api.getStatementCsv, own)).toContain("2031-02-28T23:00:00.000Z,opening");
  expect((await request("/books?from=March")).status).toBe(400);
});

test("an operator closes a period after a preview, and only one that is over", async ({ shop }) => {
  moveTo(shop, "2031-03-10T12:00:00Z");
  await shop.buy();
  moveTo(shop, "2031-04-02T12:00:00Z");
  const { submit, confirm, request } = await signInAs(shop, "ana");
  const close = (form: Record<string, string>) => submit("/actions/close-books", { reason: "Filed", ...form });

  expect((await close({ through: "2031-Q1" })).text).toContain("closes everything through 2031-03-31 in UTC");
  expect((await confirm("/actions/close-books", { through: "2031-04", reason: "Early" })).text).toContain(
    "2031-04 lasts until",
  );
  expect((await shop.call(api.listBooksCloses)).data).toEqual([]);

  await confirm("/actions/close-books", { through: "2031-Q1", reason: "Filed" });
  expect((await request("/books?through=2031-03")).text).toContain("Trial balance Closed");
  expect((await shop.call(api.listAuditRecords)).data[0]).toMatchObject({
    action: "books.closed",
    actor: "console:ana",
    reason: "Filed",
  });
});

test("every amount in every report leads to entries that add up to it", async ({ shop, stripe }) => {
  moveTo(shop, "2036-03-10T12:00:00Z");
  await startInvoicing(shop);
  const { order } = await tradeForADay(shop, "buyer");
  await shop.restart({ DEFER_REVENUE: "true" });
  await shop.buy({
    lines: [{ ...item(9000), service_period: { starts_at: "2036-03-20T00:00:00Z", ends_at: "2036-06-18T00:00:00Z" } }],
  });
  const amounts = [{ level: "state" as const, name: "WA", percent: "6.5", amount_minor: 65 }];
  const line = { ...item(1000), tax: { country: "US", inclusive: false, amounts } };
  const late = await shop.checkOut({ customer: "late", lines: [line, goods("pottery", 700)] });
  await stripe.pay(late.session);
  moveTo(shop, "2036-04-02T12:00:00Z");
  await closeBooks(shop, "2036-03");
  await stripe.deliver();
  await shop.refund(order);
  await shop.adjust(300);
  await shop.adjust(-100);
  await shop.runJobs("release_revenue");
  const { request } = await signInAs(shop, "ana", "viewer");

  const followed = new Set<string>();
  for (const report of Object.keys(reports)) {
    for (const span of ["from=2036-04", "through=2036-03"]) {
      const { links } = await request(`/books?report=${report}&${span}`);
      for (const { href, label } of links.filter((each) => each.href.startsWith("/books/"))) {
        expect((await request(href)).text, href).toContain(`with a total of ${label} .`);
        followed.add(report);
      }
    }
  }
  expect([...followed, "leaks"]).toEqual(Object.keys(reports));

  const april = await request("/books?report=income-statement&from=2036-04");
  expect(april.text).toMatch(/This includes \d late transactions? from a period that had been closed/);
  const sales = april.links.find(({ href }) => href.includes("account=sales"));
  expect((await request(`${sales?.href}&late=true`)).text).toMatch(
    new RegExp(`1 entry .*Late, from.* 10 Mar 2036, 12:\\d\\d Sale ${late.order.id} Sales €10.00`),
  );
});

test("the journal downloads whole, and a summary that lacks account codes says so on the page", async ({ shop }) => {
  await shop.buy();
  const { request } = await signInAs(shop, "ana", "viewer");
  const download = (format: string) => request(`/export?format=${format}&download=yes`);
  expect((await download("csv")).text).toMatch(/^date,transaction_id.*,sale,sales,,,EUR,,50\.00/);
  expect((await download("hledger")).headers.get("content-disposition")).toMatch(/journal_start_.*\.journal"$/);
  expect(await download("xero")).toMatchObject({ status: 422, text: expect.stringContaining("ACCOUNT_CODES") });
});
