import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runCommand, scratchDirectory } from "@harness/command.ts";
import { test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { readPriceFile } from "./file.ts";

const header = "Price ID,Product ID,Product Name,Amount,Currency,Interval,Interval Count,sku (metadata)";
const clean = `${header}\nprice_top,prod_1,"Top, yearly",1599.99,eur,month,1,top\nprice_once,prod_2,Set-up,500,jpy,,,\n`;
const prices = (text: string) => readPriceFile(text).map(({ price, sku }) => ({ ...price, sku }));

test.for([
  `\uFEFF${clean.replaceAll("\n", "\r\n")}`,
  `Prices, as exported\n\n${header.toUpperCase()}\n,,,,,,,\n${clean.slice(header.length)}`,
  `sep=;\n${header.replaceAll(",", ";")}\nprice_top;prod_1;Top, yearly;1.599,99;EUR;Month;1,0;top\nprice_once;prod_2;Set-up;500,00;JPY;;;`,
])("a file that a spreadsheet saved again reads the same: %#", (text) => {
  expect(prices(text)).toEqual(prices(clean));
  expect(prices(text)).toMatchObject([
    { amountMinor: 159_999n, cadence: "1 month", sku: "top" },
    { amountMinor: 500n, cadence: null },
  ]);
});

test.for([
  [clean.replace("1599.99", "1.599"), /line 2: has the amount "1.599"/],
  [clean.replace("1599.99", "1599,99"), /line 2: has more cells/],
  [clean.replace("price_once", "price_top"), /line 3: repeats price_top/],
  [clean.replace("price_top", ".."), /line 2: has no usable Price ID/],
  [clean.replace("1,top", "1,t\0p"), /line 2: has the unusable SKU "t\\u0000p"/],
  [clean.replace("Currency", "Money"), /line 1: must have the column Currency/],
  ["PK\u0003\u0004", /no header row/],
] as const)("a file that cannot be read names the line and the cause: %#", ([text, message]) => {
  expect(() => readPriceFile(text)).toThrow(message);
});

test("check names each difference and exits 1, until the file is imported", async ({ shop }) => {
  const path = join(await scratchDirectory(), "prices.csv");
  const run = (verb: string) => runCommand(["prices", verb, path], shop.environment);
  await writeFile(path, clean);
  expect(await run("import")).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("line 2: top is no plan") });
  await shop.plan("top", 159_999);
  expect([await run("import"), await run("check")]).toMatchObject([{ exitCode: 0 }, { exitCode: 0 }]);

  await writeFile(path, clean.replace("1599.99", "1599.90").replace("price_once", "price_new"));
  expect(await run("check")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(
      /price_top: its amount is 1599.90 EUR in the file and 1599.99 EUR.*\nprice_new: is in the file.*\nprice_once: is in the catalogue/,
    ),
  });
});

test("a price without an amount is named as skipped, and the others are imported", async ({ shop }) => {
  const path = join(await scratchDirectory(), "prices.csv");
  const rows = ["price_flat,prod_1,5.00,eur,,per_unit", "price_blank,prod_1,,eur,,", "price_tiers,prod_1,,eur,,tiered"];
  await writeFile(path, ["Price ID,Product ID,Amount,Currency,Interval,Billing Scheme", ...rows].join("\n"));

  for (const verb of ["import", "check"])
    expect(await runCommand(["prices", verb, path], shop.environment)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/ 2 prices.*\nprice_blank: skipped, because line 3.*\nprice_tiers: is tiered/),
    });
  expect((await shop.call(api.listStripePrices)).data).toMatchObject([
    { id: "price_tiers", amount_minor: null },
    { id: "price_flat", amount_minor: 500 },
  ]);
});
