import { expect, test } from "vitest";
import { openSandbox } from "../sandbox.fixture.ts";

test("a reserve leaves the available balance until it is released", async () => {
  const { simulator, stripe } = await openSandbox();
  simulator.topUp(5000);
  simulator.holdReserve("connect", 1000);
  simulator.holdReserve("risk", 700);
  simulator.releaseReserve("connect", 400);
  expect(() => simulator.releaseReserve("risk", 701)).toThrow("holds only 7.00 EUR");
  expect(await stripe.balance.retrieve()).toMatchObject({
    available: [{ amount: 3700 }],
    connect_reserved: [{ amount: 600 }],
  });
  expect((await stripe.balanceTransactions.list({ limit: 2, expand: ["data.source"] })).data).toMatchObject([
    {
      type: "reserve_transaction",
      reporting_category: "connect_reserved_funds",
      source: { object: "reserve_transaction" },
    },
    { type: "reserved_funds", reporting_category: "risk_reserved_funds", source: null },
  ]);
});

test("a conversion moves available funds between two balances", async () => {
  const { simulator, stripe } = await openSandbox({ settlementCurrencies: ["usd"] });
  simulator.topUp(5000, "usd");
  expect(() => simulator.convertBalance(5001, "usd", "eur")).toThrow("Only 50.00 USD");
  expect(() => simulator.convertBalance(1000, "usd", "gbp")).toThrow("settlementCurrencies");
  simulator.convertBalance(1000, "usd", "eur");
  expect((await stripe.balance.retrieve()).available).toEqual([
    { amount: 4000, currency: "usd" },
    { amount: 900, currency: "eur" },
  ]);
});

test("a transaction of any type can be booked, with a negative fee too", async () => {
  const { simulator, movements } = await openSandbox();
  simulator.bookTransaction({ type: "financing_paydown", reportingCategory: "financing_paydown", amount: -300 });
  simulator.bookTransaction({ type: "adjustment", reportingCategory: "fee", amount: 0, fee: -25 });
  expect(movements()).toEqual([
    ["financing_paydown", -300],
    ["adjustment", 25],
  ]);
});
