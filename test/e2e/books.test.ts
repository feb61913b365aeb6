import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { moveTo, taxed } from "@harness/books.ts";
import { needProgram } from "@harness/browser.ts";
import { bundledCommand, runCommand } from "@harness/command.ts";
import { goods } from "@harness/marketplace.ts";
import { chargeOf, item, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { findPostgres } from "../../packages/cli/bin/postgres.js";

const rowsOf = (csv: string) => parse<Record<string, string>>(csv, { columns: true });

async function trade(shop: Shop) {
  moveTo(shop, "2036-01-15T12:00:00Z");
  await shop.seller("potter");
  await shop.adjust(500);
  const order = await shop.buy({ lines: [taxed(1190, "DE", "19"), goods("potter", 123_456)] });
  await shop.buy({ currency: "KWD", lines: [item(1000)] });
  moveTo(shop, "2036-02-15T12:00:00Z");
  await shop.refund(order, { currency: "EUR", amount_minor: 3333 });
  await shop.buy({ currency: "JPY", lines: [item(1500)] });
  await shop.buy({ currency: "KWD", lines: [item(12_340)] });
  expect(await shop.findings()).toEqual([]);
  moveTo(shop, "2036-03-15T12:00:00Z");
  await shop.buy();
  return order;
}

test("hledger's balances of the export equal the trial balance", async ({ shop, skip }) => {
  const hledger = needProgram("hledger", skip);
  await trade(shop);

  for (const query of [{ through: "2036" }, { from: "2036-02", through: "2036-02" }] as Record<string, string>[]) {
    const options = Object.entries(query).flatMap(([name, span]) => [`--${name}`, span]);
    const { stdout } = await runCommand(["export", "--format", "hledger", ...options], {
      DATABASE_URL: shop.database.url,
      ACCOUNT_CODES: "sales:8400",
    });
    const balances = execFileSync(hledger, ["-f-", "balance", "--depth=2", "--no-total", "--layout=bare", "-Ocsv"], {
      input: stdout,
      encoding: "utf8",
    });
    const theirs = rowsOf(balances).map(
      ({ account = "", commodity, balance = "" }) => `${commodity} ${account.split(":")[1]} ${Number(balance)}`,
    );

    const decimals: Record<string, number> = { EUR: 2, JPY: 0, KWD: 3 };
    const { currencies } = await shop.call(api.getTrialBalanceReport, { query });
    const ours = currencies.flatMap(({ currency, accounts }) =>
      accounts
        .filter((account) => account.debit_minor !== account.credit_minor)
        .map(
          ({ type, debit_minor, credit_minor }) =>
            `${currency} ${type} ${(debit_minor - credit_minor) / 10 ** Number(decimals[currency])}`,
        ),
    );
    expect(ours).toEqual(expect.arrayContaining(["JPY sales -1500", "KWD sales -13.34"]));
    expect(theirs.toSorted()).toEqual(ours.toSorted());
  }
});

test("the CSV has every entry of its period, with the shop's account codes and Stripe's ids", async ({ shop }) => {
  const order = await trade(shop);
  const { stdout } = await runCommand(["export", "--period", "2036-01"], {
    DATABASE_URL: shop.database.url,
    ACCOUNT_CODES: "sales:8400, tax_payable:1776",
  });

  const rows = rowsOf(stdout);
  expect(rows).toHaveLength(await shop.database.count("ledger_entries WHERE effective_at < '2036-02-01Z'"));
  expect(rows.filter((row) => row.account === "tax_payable")).toMatchObject([
    {
      date: "2036-01-15",
      type: "sale",
      account_code: "1776",
      debit: "",
      credit: "1.90",
      reference_id: order.id,
      stripe_id: chargeOf(order),
    },
  ]);
  expect(rows).toContainEqual(expect.objectContaining({ account_code: "8400", currency: "KWD", credit: "1.000" }));
});

test("a ledger of several batches is sealed and exported whole, and a closed pipe ends the export quietly", async ({
  shop,
}) => {
  await shop.database.sql(`
    INSERT INTO ledger_accounts (type, currency) VALUES ('bank', 'EUR'), ('sales', 'EUR'), ('commission', 'EUR');
    INSERT INTO ledger_transactions (effective_at, recorded_at, leg_count, type, reference_type, reference_id)
    SELECT '2020-01-01', '2020-01-01', 3, 'sale', 'order', 'ord_' || number FROM generate_series(1, 2100) AS number;
    INSERT INTO ledger_entries (transaction_id, leg, account_id, amount_minor, currency, effective_at)
    SELECT id, leg, leg, (ARRAY[3, -2, -1])[leg], 'EUR', effective_at FROM ledger_transactions, generate_series(1, 3) AS leg`);
  await shop.runJobs("seal_ledger");
  expect([await shop.call(api.getSealHead), await shop.balances()]).toMatchObject([
    { head: expect.stringMatching(/^3:/), unsealed_count: 0 },
    { bank: 6300 },
  ]);
  const env = { DATABASE_URL: shop.database.url };
  const { stdout } = await runCommand(["export", "--format", "hledger"], env);
  expect(stdout.match(/ sale ord_\d+\n( {4}.+\n){3}/g)).toHaveLength(2100);

  const child = spawn(process.execPath, [bundledCommand, "export"], { env });
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
});

test("the chain's head and a close survive pg_dump and restore", async ({ shop, emptyDatabase, skip }) => {
  const client = (name: string) => {
    const besideServer = join(findPostgres(), name);
    return existsSync(besideServer) ? besideServer : needProgram(name, skip, "postgresql-client");
  };
  const [dump, restore] = [client("pg_dump"), client("pg_restore")];
  await shop.refund(await shop.buy());
  await shop.call(api.closeBooks, { body: { through: "2020" } });
  const { stdout: head } = await runCommand(["seal", "head"], { DATABASE_URL: shop.database.url });
  await shop.buy();

  execFileSync(restore, ["--exit-on-error", "--dbname", emptyDatabase.url], {
    input: execFileSync(dump, ["--format=custom", shop.database.url]),
  });
  await emptyDatabase.sql(
    `ALTER DATABASE ${new URL(emptyDatabase.url).pathname.slice(1)} SET timezone = 'Asia/Kathmandu'`,
  );
  const restored = (...args: string[]) => runCommand(args, { DATABASE_URL: emptyDatabase.url });
  expect((await restored("seal", "head")).stdout).toMatch(/^2:/);
  expect([await restored("seal", "verify", head), await restored("check")]).toMatchObject([
    { exitCode: 0 },
    { exitCode: 0 },
  ]);
  expect(await emptyDatabase.count("ledger_open_period WHERE starts_at = '2021-01-01Z'")).toBe(1);

  await emptyDatabase.sql(
    "SET session_replication_role = replica; UPDATE ledger_entries SET amount_minor = -amount_minor WHERE transaction_id = 1",
  );
  expect(await restored("seal", "verify", head)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("seal 1: "),
  });
});
