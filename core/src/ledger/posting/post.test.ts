import { day } from "@harness/core.ts";
import { test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import type pg from "pg";
import { expect, vi } from "vitest";
import { addSeconds } from "../../platform/clock.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { accounts } from "../accounts/chart.ts";
import { credit, debit, type Leg } from "./legs.ts";
import { post, type Posting } from "./post.ts";

const eur = (amountMinor: bigint) => money(amountMinor, "EUR");
const sale = (amountMinor: bigint) => [
  debit(accounts.stripeClearing, eur(amountMinor)),
  credit(accounts.sales, eur(amountMinor)),
];

function book(shop: Shop, legs: Leg[], changes: Partial<Posting> = {}) {
  const posting = { type: "sale", reference: { type: "order", id: "ord_1" }, stripeObjectId: "ch_1" } as const;
  return shop.core().transact((tx) => post(tx, { ...posting, effectiveAt: tx.now, ...changes }, legs));
}

test("the same posting from ten connections at once is booked once", async ({ shop }) => {
  const ids = await Promise.all(times(10, () => book(shop, sale(500n))));

  expect(new Set(ids).size).toBe(1);
  expect(await shop.balances()).toEqual({ stripe_clearing: 500, sales: -500 });
});

test("a reference reused for something else is an error, not a skip", async ({ shop }) => {
  await book(shop, sale(500n));

  await expect(book(shop, sale(501n))).rejects.toMatchObject({ code: "reference_reused" });

  expect(await shop.database.count("ledger_transactions")).toBe(1);
});

test("a posting to accounts that are open is one statement", async ({ shop }) => {
  await book(shop, sale(500n));

  const statements = await shop.core().transact(async (tx) => {
    const query = vi.spyOn((tx as Tx & { $client: pg.PoolClient }).$client, "query");
    await post(
      tx,
      { type: "sale", reference: { type: "order", id: "ord_2" }, stripeObjectId: "ch_2", effectiveAt: tx.now },
      sale(7n),
    );
    const count = query.mock.calls.length;
    query.mockRestore();
    return count;
  });
  expect([statements, await shop.balances()]).toMatchObject([1, { sales: -507 }]);
});

test("legs that do not balance in each currency are refused, with the difference", async ({ shop }) => {
  const across = [debit(accounts.stripeClearing, eur(5n)), credit(accounts.sales, money(5n, "USD"))];

  await expect(book(shop, across)).rejects.toThrow("off by 5 in EUR");
  await expect(book(shop, sale(0n))).rejects.toMatchObject({ code: "empty" });
  expect(() => debit(accounts.sales, eur(-1n))).toThrow("cannot be -0.01 EUR");
});

test("legs on one account are netted into one entry", async ({ shop }) => {
  await book(shop, [...sale(300n), ...sale(200n), credit(accounts.taxPayable, eur(0n))]);

  const { data } = await shop.call(api.listLedgerTransactions);
  expect(data[0]?.entries.map((entry) => entry.amount_minor)).toEqual([500, -500]);
});

test("an amount past 2^53 comes back exactly, from SQL and over HTTP", async ({ shop }) => {
  await book(shop, sale(9007199254740993n));

  expect(await shop.database.sql("SELECT max(amount_minor) FROM ledger_entries")).toEqual([
    { max: "9007199254740993" },
  ]);
  for (const path of ["trial-balance", "accounts", "transactions"]) {
    const headers = { authorization: `Bearer ${shop.apiKey}` };
    const response = await fetch(`${shop.edge.coreUrl}/v1/ledger/${path}`, { headers });
    expect(await response.text()).toContain('_minor":9007199254740993');
  }
});

test("a balance can be read as of a past time, and as it was known then", async ({ shop }) => {
  const monday = shop.clock.now();
  await book(shop, sale(500n), { effectiveAt: monday });
  shop.clock.advance(2 * day);
  await book(shop, sale(70n), { reference: { type: "order", id: "ord_backdated" }, effectiveAt: monday });
  await book(shop, sale(3n), { reference: { type: "order", id: "ord_3" } });

  const tuesday = addSeconds(monday, day).toISOString();
  const { data } = await shop.call(api.listLedgerAccounts, { query: { type: "sales" } });
  const params = { id: String(data[0]?.id) };
  const balance = async (query = {}) => (await shop.call(api.getLedgerAccount, { params, query })).balance_minor;
  expect([await balance(), await balance({ at: tuesday }), await balance({ known_at: tuesday })]).toEqual([
    -573, -570, -500,
  ]);
  const { currencies } = await shop.call(api.getTrialBalance, { query: { at: tuesday } });
  expect(currencies).toMatchObject([{ currency: "EUR", debit_minor: 570, credit_minor: 570 }]);

  const first = await shop.call(api.listLedgerEntries, { params, query: { limit: 2 } });
  const rest = await shop.call(api.listLedgerEntries, { params, query: { cursor: String(first.next_cursor) } });
  expect([...first.data, ...rest.data].map((entry) => entry.amount_minor)).toEqual([-3, -70, -500]);
});
