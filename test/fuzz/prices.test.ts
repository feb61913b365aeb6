import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runCommand, scratchDirectory } from "@harness/command.ts";
import { test } from "@harness/shop.ts";
import { Refusal } from "@moneyspine/contract";
import { comparePrices, importPrices, readPriceFile } from "@moneyspine/core";
import * as fc from "fast-check";
import { expect } from "vitest";
import { awkwardText, draw, oneOf, scale, shown } from "./cases.ts";
import { watchTables } from "./changes.ts";

const columns = {
  "Price ID": fc.stringMatching(/^price_[a-z]{1,2}$/),
  "Product ID": fc.constantFrom("prod_1", "p".repeat(255)),
  Amount: oneOf(
    [6, fc.constantFrom("9", "1599.00", "1.599,00", "0", "€ 5", "", "999999999999", "999,999,999,999.99")],
    [1, fc.stringMatching(/^-?[\d.,' e]{1,20}$/)],
  ),
  Currency: fc.constantFrom("eur", "JPY", "kwd", "clf"),
  Interval: fc.constantFrom("month", "Year", ""),
  "Interval Count": fc.constantFrom("1", "", "9999", "1,0"),
  "Billing Scheme": fc.constantFrom("per_unit", "tiered"),
  "sku (metadata)": oneOf([6, fc.constantFrom("club", "")], [1, fc.constant("poster")], [1, awkwardText]),
};
const header = Object.keys(columns);

const row = fc.tuple(...Object.values(columns).map((cell) => oneOf([30, cell], [1, awkwardText])));
const table = fc
  .tuple(
    fc.array(row, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(",", ";", "\t", "|"),
    fc.constantFrom("\n", "\r\n", "\r"),
  )
  .map(([rows, delimiter, lineEnd]) =>
    [header, ...rows]
      .map((cells) =>
        cells.map((cell) => (/[,"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(delimiter),
      )
      .join(lineEnd),
  );
const damage = fc.tuple(fc.nat(400), fc.nat(5), fc.oneof(fc.constantFrom('"', ",", "\n", "\ufeff"), awkwardText));
const file = fc.oneof(
  table,
  fc.tuple(table, damage).map(([text, [at, length, put]]) => text.slice(0, at) + put + text.slice(at + length)),
);

test("a damaged price file is imported whole, or refused by its line with nothing changed", async ({ shop }) => {
  await shop.plan("club", 900);
  await shop.stock("poster", 1);
  const { db, transact } = shop.core();
  const changes = await watchTables(shop.database);
  const outcomes = new Set<string>();

  async function load(text: string): Promise<string[]> {
    const rows = readPriceFile(text);
    await comparePrices(db, rows);
    await transact((tx) => importPrices(tx, rows, "cli:test"));
    return (await comparePrices(db, rows))
      .map(({ detail }) => detail)
      .filter((detail) => !/not in the file|no plan/.test(detail));
  }

  for (const text of await draw(file, 400 * scale)) {
    const result = await load(text).catch((error: unknown) => ({ error }));
    const changed = await changes();
    if (Array.isArray(result)) {
      outcomes.add("imported");
      expect(result, shown(text)).toEqual([]);
    } else {
      if (!(result.error instanceof Refusal)) throw new Error(shown(text), { cause: result.error });
      outcomes.add(result.error.code);
      expect(result.error.message, shown(text)).toMatch(/^(line \d+|file): [^\0\n]{1,500}$/);
      expect(changed, shown(text)).toEqual([]);
    }
  }
  expect(outcomes).toEqual(new Set(["imported", "invalid_file", "unknown_product"]));
});

test("a binary file, and a cell or a row of a million characters, are refused", () => {
  const start = `${header.join()}\nprice_a,prod_1`;

  expect(() => readPriceFile(Buffer.from(header.join(), "utf16le").toString())).toThrow("has no header row");
  expect(() => readPriceFile(`${start},1${" ".repeat(1e6)}1,eur`)).toThrow("line 2: has the amount");
  expect(() => readPriceFile(`${start},1,eur,,1.${"0".repeat(1e6)}x`)).toThrow("line 2: has the interval count");
  expect(() => readPriceFile(`${start}${",".repeat(1e6)}x`)).toThrow("line 2: has more cells");
});

test("the command refuses a file of over 10 MiB", async ({ shop }) => {
  const path = join(await scratchDirectory(), "prices.csv");
  await writeFile(path, `${header.join()}\nprice_a,prod_1,1,eur`.padEnd(10 * 1024 * 1024 + 1, "\n"));

  const { exitCode, stderr } = await runCommand(["prices", "import", path], shop.environment);

  expect(stderr).toContain("is over 10 MiB");
  expect([exitCode, await shop.database.count("stripe_prices")]).toEqual([2, 0]);
});
