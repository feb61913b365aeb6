import { allReports, closeBooks, moveTo, taxed } from "@harness/books.ts";
import { runCommand } from "@harness/command.ts";
import { isolationLevels } from "@harness/core.ts";
import { violating } from "@harness/database.ts";
import { goods } from "@harness/marketplace.ts";
import { refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { sql } from "drizzle-orm";
import { describe, expect } from "vitest";
import { accounts } from "../../ledger/accounts/chart.ts";
import { credit, debit } from "../../ledger/posting/legs.ts";
import { post } from "../../ledger/posting/post.ts";
import type { Tx } from "../../platform/database/transaction.ts";

const [inMarch, april] = [new Date("2036-03-15T12:00:00Z"), new Date("2036-04-01T00:00:00Z")];

const sellInMarch = (tx: Tx, id: string) =>
  post(tx, { type: "sale", reference: { type: "order", id }, effectiveAt: inMarch }, [
    debit(accounts.bank, money(500n, "EUR")),
    credit(accounts.sales, money(500n, "EUR")),
  ]);

const timesOf = (shop: Shop, id: string) =>
  shop.database.sql("SELECT effective_at, moved_from FROM ledger_transactions WHERE reference_id = $1", [id]);

test("no report on a closed month changes, whatever comes late and whatever the time zone becomes", async ({
  shop,
  stripe,
}) => {
  await shop.restart({ BUSINESS_TIME_ZONE: "Asia/Tokyo" });
  moveTo(shop, "2036-03-31T12:00:00Z");
  await shop.seller("potter");
  await shop.adjust(500);
  const lines = [taxed(1190, "DE", "19"), goods("potter", 3000)];
  const early = await shop.buy({ lines });
  await shop.adjust(100);
  const { order, session } = await shop.checkOut({ lines });
  await stripe.pay(session);
  stripe.refundFromDashboard(String(early.payments[0]?.provider_charge_id), 1000);
  await stripe.pay((await shop.checkOut({ customer: "other", currency: "USD" })).session);
  await expect(closeBooks(shop, "2036-03")).rejects.toMatchObject(refused("period_not_over"));

  moveTo(shop, "2036-04-02T12:00:00Z");
  await closeBooks(shop, "2036-03");
  const closed = await allReports(shop, "2036-03");
  await stripe.deliver();
  await shop.restart({ BUSINESS_TIME_ZONE: "America/Los_Angeles" });
  await shop.runJobs("seal_ledger");

  expect([await shop.findings(), await allReports(shop, "2036-03")]).toEqual([[], closed]);
  expect([closed.length, closed[0]]).toMatchObject([18, { period: { closed: true, time_zone: "Asia/Tokyo" } }]);
  expect((await shop.call(api.listLedgerTransactions, { query: { reference_id: order.id } })).data).toMatchObject([
    { effective_at: "2036-03-31T15:00:00.000Z", moved_from: expect.stringContaining("2036-03-31T12:0") },
  ]);
  const { currencies } = await shop.call(api.getTaxReport, { query: { period: "2036-04" } });
  expect(currencies[0]?.lines).toContainEqual(expect.objectContaining({ country: "DE", sold_tax_minor: 190 }));
  const journal = await runCommand(["export", "--period", "2036-04"], {
    DATABASE_URL: shop.database.url,
    BUSINESS_TIME_ZONE: "America/Los_Angeles",
  });
  expect(journal.stdout.split("\r\n")[1]).toMatch(/^2036-04-01,/);
});

test("the command closes a period once, and the schema holds it against raw SQL", async ({ shop }) => {
  const close = (span: string) => runCommand(["books", "close", span, "--json"], { DATABASE_URL: shop.database.url });
  const first = await close("2020-Q1");
  expect([JSON.parse(first.stdout), await close("2020-02")]).toMatchObject([{ through: "2020-03-31" }, first]);
  expect(await shop.database.count("audit_records WHERE action = 'books.closed'")).toBe(1);

  const { sql: run } = shop.database;
  const book = (entryTime: string) =>
    run(`INSERT INTO ledger_accounts (type, currency) VALUES ('bank', 'EUR'), ('sales', 'EUR');
      INSERT INTO ledger_transactions (effective_at, recorded_at, leg_count, type, reference_type, reference_id)
      VALUES ('2020-03-15Z', now(), 2, 'sale', 'order', 'ord_1');
      INSERT INTO ledger_entries (transaction_id, leg, account_id, amount_minor, currency, effective_at)
      SELECT lastval(), row_number() OVER (), id, CASE type WHEN 'bank' THEN 5 ELSE -5 END, 'EUR', '${entryTime}' FROM ledger_accounts`);
  await expect(book("2020-03-15Z")).rejects.toMatchObject(violating("ledger_entries_fit_header"));
  await book("2020-04-01Z");
  for (const [statement, constraint] of [
    ["DELETE FROM ledger_closes", "ledger_closes_append_only"],
    ["UPDATE ledger_open_period SET starts_at = NULL", "ledger_open_period_by_trigger_only"],
    ["INSERT INTO ledger_closes VALUES ('2019-12-31', 'UTC', '2020-01-01Z', now())", "ledger_closes_go_forward"],
    ["INSERT INTO ledger_closes VALUES ('2999-12-31', 'UTC', '3000-01-01Z', now())", "ledger_closes_period_over"],
  ] as const) {
    await expect(run(statement)).rejects.toMatchObject(violating(constraint));
  }
});

describe.for(isolationLevels)("under %s", (isolation) => {
  test.beforeEach(async ({ shop }) => {
    await shop.restart({ TRANSACTION_ISOLATION: isolation });
    moveTo(shop, "2036-04-02T12:00:00Z");
  });

  test("a close waits for a posting under way, and one behind it lands in the open period", async ({ shop }) => {
    await shop.core().transact((tx) => sellInMarch(tx, "ord_first"));
    const block = await shop.database.blockWrites("ledger_queue");
    const ahead = shop.core().transact((tx) => sellInMarch(tx, "ord_ahead"));
    await block.reached(1);
    const closing = closeBooks(shop, "2036-03");
    await block.reached(2);
    const behind = shop.core().transact((tx) => sellInMarch(tx, "ord_behind"));
    await block.reached(3);
    await block.release();
    await closing;
    const closed = await allReports(shop, "2036-03");
    await Promise.all([ahead, behind]);

    expect(await timesOf(shop, "ord_behind")).toEqual([{ effective_at: april, moved_from: inMarch }]);
    expect(await allReports(shop, "2036-03")).toEqual(closed);
    const { checks } = await shop.call(api.checkBooks);
    expect(checks.find(({ name }) => name === "closed_periods_stand")?.faults).toEqual([]);
  });

  test("a posting whose snapshot is older than the close lands in the open period too", async ({ shop }) => {
    await shop.core().transact(async (tx) => {
      await tx.execute(sql`SELECT FROM ledger_accounts`);
      await shop.database.sql(`INSERT INTO ledger_closes SELECT '2036-03-31', 'UTC', '2036-04-01Z', '2036-04-02Z'
        WHERE NOT EXISTS (SELECT FROM ledger_closes)`);
      await sellInMarch(tx, "ord_1");
    });
    expect(await timesOf(shop, "ord_1")).toEqual([{ effective_at: april, moved_from: inMarch }]);
  });

  test("five closes at once make one", async ({ shop }) => {
    const closes = await Promise.all(times(5, () => closeBooks(shop, "2036-Q1")));
    const { data } = await shop.call(api.listBooksCloses);
    expect(closes).toMatchObject(times(5, () => data).flat());
  });
});
