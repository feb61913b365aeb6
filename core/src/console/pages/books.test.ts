import { moveTo, taxed } from "@harness/books.ts";
import { signInAs } from "@harness/console.ts";
import { goods } from "@harness/marketplace.ts";
import { test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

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
  expect(statement.text).toMatch(/2031-02-28T23:00:00.000Z,opening.*,sale,sale,.*,closing,.*45\.00/);
  expect((await request("/books?from=March")).status).toBe(400);
});

test("an operator closes a period after a preview, and only one that is over", async ({ shop }) => {
  moveTo(shop, "2031-03-10T12:00:00Z");
  await shop.buy();
  moveTo(shop, "2031-04-02T12:00:00Z");
  const { submit, request } = await signInAs(shop, "ana");
  const close = (form: Record<string, string>) => submit("/actions/close-books", { reason: "Filed", ...form });

  expect((await close({ through: "2031-Q1" })).text).toContain("closes everything through 2031-03-31 in UTC");
  expect((await close({ through: "2031-04", confirmed: "yes" })).text).toContain("2031-04 lasts until");
  expect((await shop.call(api.listBooksCloses)).data).toEqual([]);

  await close({ through: "2031-Q1", confirmed: "yes" });
  expect((await request("/books?through=2031-03")).text).toContain("Trial balance Closed");
  expect((await shop.call(api.listAuditRecords)).data[0]).toMatchObject({
    action: "books.closed",
    actor: "console:ana",
    reason: "Filed",
  });
});
