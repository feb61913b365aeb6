import { moveTo, taxed } from "@harness/books.ts";
import { runCommand } from "@harness/command.ts";
import { day } from "@harness/core.ts";
import { goods, payOut } from "@harness/marketplace.ts";
import { item, refused, test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const account = (type: string, amountMinor: number) => ({ type, amount_minor: amountMinor });

test("a month runs from midnight to midnight in the business's zone, across a change of the clocks", async ({
  shop,
}) => {
  await shop.restart({ BUSINESS_TIME_ZONE: "Europe/Berlin", ACCOUNT_CODES: "adjustments:4900" });
  for (const [time, amountMinor] of [
    ["2036-02-29T22:59:00Z", 1],
    ["2036-02-29T23:01:00Z", 20],
    ["2036-03-31T21:59:00Z", 300],
    ["2036-03-31T22:01:00Z", 4000],
  ] as const) {
    moveTo(shop, time);
    await shop.adjust(amountMinor);
  }
  const query = { period: "2036-03" };

  const unsealed = await shop.call(api.getTrialBalanceReport, { query });
  await shop.runJobs("seal_ledger");
  expect(await shop.call(api.getTrialBalanceReport, { query })).toEqual(unsealed);
  expect(unsealed.period).toEqual({
    from: "2036-03-01",
    through: "2036-03-31",
    time_zone: "Europe/Berlin",
    starts_at: "2036-02-29T23:00:00.000Z",
    ends_at: "2036-03-31T22:00:00.000Z",
    closed: false,
  });
  expect((await shop.call(api.getTrialBalanceReportCsv, { query })).split("\r\n")).toEqual([
    "currency,class,account,account_code,opening,change,debit,credit",
    "EUR,liability,customer_wallet,,-0.01,-3.20,0.00,3.21",
    "EUR,cost,adjustments,4900,0.01,3.20,3.21,0.00",
    "EUR,,total,,,,3.21,3.21",
    "",
  ]);

  const profit = async (span: Record<string, string>) =>
    (await shop.call(api.getIncomeStatement, { query: span })).currencies[0]?.profit_minor;
  expect([
    await profit({}),
    await profit({ period: "2036-Q1" }),
    await profit({ period: "2036-02-29" }),
    await profit({ from: "2036-03-31", through: "2036" }),
    await profit({ period: "2035" }),
  ]).toEqual([-4321, -321, -1, -4300, undefined]);

  const environment = { DATABASE_URL: shop.database.url, BUSINESS_TIME_ZONE: "Europe/Berlin" };
  const { stdout } = await runCommand(["books", "report", "income-statement", "--period", "2036-03"], environment);
  expect(stdout).toMatch(/^2036-03-01 through 2036-03-31 in Europe\/Berlin, still open[^]*profit +total +-3\.20\n$/);
});

test("the balance sheet keeps sellers' debts apart, and each seller's year is their statement", async ({ shop }) => {
  moveTo(shop, "2035-12-01T12:00:00Z");
  await shop.seller("=potter");
  await shop.call(api.saveSeller, { params: { external_id: "weaver" }, body: { commission_percent: "10" } });
  await shop.call(api.loadSellerBalance, {
    params: { external_id: "weaver" },
    body: { currency: "EUR", amount_minor: -700 },
  });
  await shop.buy({ lines: [goods("=potter", 10_000)] });
  moveTo(shop, "2036-01-10T12:00:00Z");
  await payOut(shop, { seller: "=potter" });
  await shop.runJobs("seal_ledger");
  const order = await shop.buy({ lines: [goods("=potter", 5000), taxed(1190, "DE", "19")] });
  await shop.refund(order, { currency: "EUR", lines: [{ position: 0, amount_minor: 1000 }] });
  expect(await shop.findings()).toEqual([]);
  const query = { period: "2036" };

  const { stripe_balance: cash = 0, stripe_fees: fees = 0 } = await shop.balances();
  const [earlier] = (await shop.call(api.getIncomeStatement, { query: { period: "2035" } })).currencies;
  const earlierFees = Number(earlier?.costs.total_minor);
  expect((await shop.call(api.getBalanceSheet, { query })).currencies).toEqual([
    {
      currency: "EUR",
      assets: { accounts: [account("stripe_balance", cash), account("seller_payable", 700)], total_minor: cash + 700 },
      liabilities: { accounts: [account("seller_payable", 3600), account("tax_payable", 190)], total_minor: 3790 },
      equity: { accounts: [account("opening_balance", 700)], total_minor: 700 },
      earlier_profit_minor: 1000 - earlierFees,
      profit_minor: 1400 - (fees - earlierFees),
    },
  ]);
  expect(cash + 700).toBe(3790 + 700 + 2400 - fees);

  const [totals] = (await shop.call(api.getSellerTotals, { query })).currencies;
  const statement = await shop.call(api.getStatement, {
    params: { external_id: "=potter" },
    query: { currency: "EUR", from: "2036-01-01T00:00:00Z" },
  });
  expect({ ...statement, order_count: 1 }).toMatchObject(totals?.sellers[0] ?? { seller: "missing" });
  expect((await shop.call(api.getSellerTotalsCsv, { query })).split("\r\n").slice(1)).toEqual([
    "EUR,'=potter,1,90.00,50.00,-4.00,-10.00,0.00,-90.00,0.00,36.00",
    "EUR,weaver,0,-7.00,0.00,0.00,0.00,0.00,0.00,0.00,-7.00",
    "",
  ]);
});

test("the wallet liability adds up from opening to closing", async ({ shop }) => {
  moveTo(shop, "2036-01-20T12:00:00Z");
  await shop.adjust(1000);
  moveTo(shop, "2036-02-02T12:00:00Z");
  await shop.adjust(300, { customer: "lapsed", expires_at: "2036-02-03T00:00:00Z" });
  await shop.pay(await shop.orderTopUp(5000));
  await shop.refund(await shop.buy({ lines: [item(2000)] }), { currency: "EUR", amount_minor: 500 });
  await shop.adjust(-40);
  await shop.pass(2 * day);
  moveTo(shop, "2036-03-01T12:00:00Z");
  await shop.adjust(7);

  expect((await shop.call(api.getWalletLiability, { query: { period: "2036-02" } })).currencies).toEqual([
    {
      currency: "EUR",
      opening_minor: 1000,
      issued_minor: 5800,
      spent_minor: 2000,
      expired_minor: 300,
      withdrawn_minor: 40,
      closing_minor: 4460,
    },
  ]);
});

test("a period or a setting that makes no sense is refused by name", async ({ shop }) => {
  for (const [query, field] of [
    [{ period: "2036-02-30" }, "period"],
    [{ period: "2036-Q5" }, "period"],
    [{ through: "0001" }, "through"],
    [{ period: "2036", from: "2036" }, "period"],
    [{ from: "2036-04", through: "2036-Q1" }, "from"],
  ] as const) {
    await expect(shop.call(api.getTaxReport, { query })).rejects.toMatchObject(refused("invalid_request", field));
  }
  for (const zone of ["CET", "+01:00", "Europe/Atlantis"])
    await expect(shop.restart({ BUSINESS_TIME_ZONE: zone })).rejects.toThrow(
      "BUSINESS_TIME_ZONE: must be UTC or a place",
    );
  await expect(shop.restart({ ACCOUNT_CODES: "till:1000" })).rejects.toThrow("till is not an account");
  await expect(shop.restart({ ACCOUNT_CODES: "bank:1,bank:2" })).rejects.toThrow("bank is given twice");
});
