import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { allReports } from "@harness/books.ts";
import { day, minute } from "@harness/core.ts";
import { invoicesOf, startInvoicing } from "@harness/invoices.ts";
import { expectReceived, payOut } from "@harness/marketplace.ts";
import { otherIntegration, runImport } from "@harness/other-integration.ts";
import { openShopOn, type Shop } from "@harness/shop.ts";
import { connect } from "@harness/sql.ts";
import * as api from "@moneyspine/contract/api";
import { migrate, readMigrations } from "@moneyspine/db";
import { expect, onTestFinished, test } from "vitest";

const released = JSON.parse(gunzipSync(readFileSync(join(import.meta.dirname, "released.json.gz"))).toString()) as {
  now: string;
  /** Each table's rows, as JSON. */
  tables: Record<string, string>;
  sequences: { name: string; value: string }[];
  stripeState: string;
};
const migrations = await readMigrations(join(import.meta.dirname, "../../drizzle"));

async function restore(databaseUrl: string): Promise<void> {
  const applied = released.tables.schema_migrations ?? "";
  await migrate(
    databaseUrl,
    migrations.filter(({ name }) => applied.includes(name)),
  );
  const client = await connect(databaseUrl);
  await client.query("SET session_replication_role = replica");
  for (const [table, rows] of Object.entries(released.tables)) {
    const stored = await client.query<{ names: string }>(
      "SELECT string_agg(quote_ident(attname), ',') AS names FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND attgenerated = ''",
      [table],
    );
    const columns = stored.rows[0]?.names;
    await client.query(`DELETE FROM ${table}`);
    await client.query(
      `INSERT INTO ${table} (${columns}) OVERRIDING SYSTEM VALUE SELECT ${columns} FROM json_populate_recordset(NULL::${table}, $1)`,
      [rows],
    );
  }
  for (const { name, value } of released.sequences) await client.query("SELECT setval($1, $2)", [name, value]);
  await client.end();
  // The release's checksums are in place now, so this also proves that none of its migrations was edited.
  await migrate(databaseUrl, migrations);
}

async function upgrade(): Promise<Shop> {
  const directory = mkdtempSync(join(tmpdir(), "moneyspine-upgrade-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const stateFile = join(directory, "stripe.json");
  writeFileSync(stateFile, released.stripeState);
  return openShopOn(undefined, { now: new Date(released.now), stateFile, restore });
}

const orderOf = async (shop: Shop, reference: string) =>
  (await shop.call(api.listOrders, { query: { reference } })).data[0] ?? expect.unreachable();

test.for([
  ["while its keys are live", 5 * minute],
  ["after Stripe has forgotten its keys", 2 * day],
] as const)("the release's unanswered calls each end once, %s", async ([, downSeconds]) => {
  const shop = await upgrade();
  const unanswered = [
    "refunds WHERE state = 'requested'",
    "transfers WHERE state = 'requested'",
    "payment_intents WHERE state = 'creating'",
    "sellers WHERE stripe_account_id IS NULL",
  ];
  const countUnanswered = () => Promise.all(unanswered.map((rows) => shop.database.count(rows)));
  expect(await countUnanswered()).toEqual([2, 2, 2, 1]);

  await shop.pass(downSeconds, "finish_intents", "finish_refunds", "finish_transfers", "poll_accounts");
  expect(await countUnanswered()).toEqual([0, 0, 0, 0]);
  await shop.pass(minute);
  await payOut(shop);

  const { refund, account } = shop.stripe.records();
  expect([refund.map(({ amount }) => amount), account.length]).toEqual([[1000, 700], 4]);
  expect(await orderOf(shop, "paid unheard")).toMatchObject({ state: "paid" });
  expect(await shop.wallet("saver")).toMatchObject({ available_minor: 3000 });
  for (const seller of ["potter", "weaver"]) await expectReceived(shop, seller, 3600);

  await shop.restart({ REFUND_KEEPS_FEE: "false" });
  await shop.refund(await orderOf(shop, "ticket"), { lines: [{ position: 0, quantity: 1 }] });
  await shop.pass(minute);
  await expectReceived(shop, "band", 1801);
});

test("an import on the release's data books another app's money, and none of the release's own", async () => {
  const shop = await upgrade();
  await otherIntegration(shop).sell();
  await runImport(shop);
  await shop.pass(minute);
  await payOut(shop);

  expect((await shop.call(api.listImportedSales)).data).toMatchObject([{ amount_minor: 10_000 }]);
  for (const seller of ["potter", "weaver"]) await expectReceived(shop, seller, 3600);
});

test("invoicing starts on the release's data with the next order, and changes no earlier report", async () => {
  const shop = await upgrade();
  await shop.pass(5 * minute);
  const before = await allReports(shop, released.now.slice(0, 4));
  await startInvoicing(shop);
  expect(await allReports(shop, released.now.slice(0, 4))).toEqual(before);

  await shop.refund(await orderOf(shop, "paid unheard"));
  const order = await shop.buy({ customer: "new" });
  await shop.pass(minute);
  expect([await invoicesOf(shop), await shop.findings()]).toMatchObject([
    [{ number: "INV-000001", order_id: order.id }],
    [],
  ]);
});
