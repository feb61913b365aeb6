import { readFile, stat } from "node:fs/promises";
import { Refusal } from "@moneyspine/contract";
import { comparePrices, importPrices, readPriceFile } from "@moneyspine/core";
import type { Command } from "commander";
import { answer, operator, withStore } from "./invocation.ts";

const maxFileBytes = 10 * 1024 * 1024;

async function readRows(path: string) {
  const unreadable = (message: string) => Refusal.ofField("invalid_request", path, message);
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) throw unreadable("is not a file");
  if (file.size > maxFileBytes) throw unreadable("is over 10 MiB");
  return readPriceFile(await readFile(path, "utf8"));
}

type Rows = Awaited<ReturnType<typeof readRows>>;

/** What is said of the rows that have no amount, as JSON and as lines of text. */
function blanksOf(rows: Rows) {
  const blanks = rows.filter(({ price }) => price.amountMinor === null);
  const skipped = rows.filter(({ isSkipped }) => isSkipped).map(({ price, line }) => ({ price_id: price.id, line }));
  return {
    count: rows.length - skipped.length,
    json: skipped.length > 0 ? { skipped } : {},
    lines: blanks.map(({ price: { id }, line, isSkipped }) =>
      isSkipped
        ? `${id}: skipped, because line ${line} has no amount. To give it a plan, use PUT /v1/stripe-prices/${id}.`
        : `${id}: is tiered, so its amount is skipped.`,
    ),
  };
}

export function addPriceCommands(program: Command): void {
  const prices = program.command("prices").description("keep the catalogue in step with Stripe's price export");

  prices
    .command("import <file>")
    .description("add or update the file's prices, all or none")
    .action(async (path: string) => {
      const rows = await readRows(path);
      await withStore(prices, ({ transact }) => transact((tx) => importPrices(tx, rows, operator())));
      const { count, json, lines } = blanksOf(rows);
      answer(prices, { imported: count, ...json }, [`Imported ${count} prices.`, ...lines].join("\n"));
    });

  prices
    .command("check <file>")
    .description("name each difference between the file and the catalogue; exits 1 if there is one")
    .action(async (path: string) => {
      const rows = await readRows(path);
      const differences = await withStore(prices, ({ db }) => comparePrices(db, rows));
      const { count, json, lines } = blanksOf(rows);
      const verdict =
        differences.map(({ price_id: id, detail }) => `${id}: ${detail}`).join("\n") || `All ${count} prices match.`;
      answer(prices, { differences, ...json }, [verdict, ...lines].join("\n"));
      if (differences.length > 0) process.exitCode = 1;
    });
}
