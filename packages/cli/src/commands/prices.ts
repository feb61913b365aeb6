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

export function addPriceCommands(program: Command): void {
  const prices = program.command("prices").description("keep the catalogue in step with Stripe's price export");

  prices
    .command("import <file>")
    .description("add or update the file's prices, all or none")
    .action(async (path: string) => {
      const rows = await readRows(path);
      await withStore(prices, ({ transact }) => transact((tx) => importPrices(tx, rows, operator())));
      answer(prices, { imported: rows.length }, `Imported ${rows.length} prices.`);
    });

  prices
    .command("check <file>")
    .description("name each difference between the file and the catalogue; exits 1 if there is one")
    .action(async (path: string) => {
      const rows = await readRows(path);
      const differences = await withStore(prices, ({ db }) => comparePrices(db, rows));
      answer(
        prices,
        { differences },
        differences.map(({ price_id: id, detail }) => `${id}: ${detail}`).join("\n") ||
          `All ${rows.length} prices match.`,
      );
      if (differences.length > 0) process.exitCode = 1;
    });
}
