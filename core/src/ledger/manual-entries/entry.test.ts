import { closeBooks, moveTo, taxed } from "@harness/books.ts";
import { signInAs } from "@harness/console.ts";
import { refused, test, type Shop } from "@harness/shop.ts";
import { accountTypes, manualAccounts } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const enter = (
  shop: Shop,
  debit: string,
  { date = undefined as string | undefined, creditMinor = 1900, key = undefined as string | undefined } = {},
) =>
  shop.call(api.createManualEntry, {
    idempotencyKey: key,
    body: {
      date,
      currency: "EUR",
      reason: "VAT for February",
      lines: [
        { account: debit as "bank", debit_minor: 1900 },
        { account: "bank", credit_minor: creditMinor },
      ],
    },
  });

test("an entry is posted once on its day, with its reason, and leaves every check clean", async ({ shop }) => {
  moveTo(shop, "2036-03-10T12:00:00Z");
  await shop.buy({ lines: [taxed(11_900, "DE", "19")] });
  const entry = await enter(shop, "tax_paid", { date: "2036-03-05", key: "vat" });
  await enter(shop, "tax_paid", { date: "2036-03-05", key: "vat" });
  expect(entry).toMatchObject({ reason: "VAT for February", effective_at: "2036-03-05T23:59:59.999Z" });
  expect((await shop.call(api.listManualEntries)).data).toEqual([entry]);
  expect(await shop.balances()).toMatchObject({ tax_paid: 1900, tax_payable: -1900, bank: -1900 });

  for (const account of manualAccounts.filter((each) => each !== "bank")) await enter(shop, account);
  expect(await shop.findings()).toEqual([]);
});

test("an entry is refused for an account with a subledger, a wrong sum, or a day that is closed or to come", async ({
  shop,
}) => {
  moveTo(shop, "2036-03-10T12:00:00Z");
  await closeBooks(shop, "2036-02");
  const guarded = accountTypes.filter((type) => !manualAccounts.some((account) => account === type));
  expect(guarded).toEqual(
    expect.arrayContaining(["stripe_clearing", "seller_payable", "customer_wallet", "tax_payable", "suspense"]),
  );
  for (const account of guarded)
    await expect(enter(shop, account)).rejects.toMatchObject(refused("invalid_request", "lines.0.account"));

  await expect(enter(shop, "sales", { creditMinor: 1899 })).rejects.toThrow("debits less credits are 0.01 EUR");
  await expect(enter(shop, "bank")).rejects.toThrow("cancel each other");
  await expect(enter(shop, "sales", { date: "2036-02-29" })).rejects.toMatchObject(refused("period_closed", "date"));
  await expect(enter(shop, "sales", { date: "2036-03-11" })).rejects.toThrow("is in the future");
  expect(await shop.balances()).toEqual({});
});

test("an operator posts one in the console, gives a rate, and reads the books in one currency", async ({ shop }) => {
  const { submit, request } = await signInAs(shop, "ana");
  await submit("/actions/manual-entry", {
    debit: "adjustments",
    credit: "accruals",
    amount: "1,200.00",
    currency: "usd",
    reason: "Audit fee",
  });
  expect((await request("/books")).text).toContain("Audit fee console:ana");
  expect((await request("/books?report=income-statement&currency=EUR")).text).toContain(
    "needs the rate from USD to EUR",
  );

  await submit("/actions/exchange-rate", {
    currency: "USD",
    into: "EUR",
    rate: "0.5",
    period: shop.clock.now().toISOString().slice(0, 4),
  });
  expect((await request("/books?report=income-statement&currency=EUR")).text).toContain("Costs Adjustments €600.00");
});
