import { closeBooks, moveTo } from "@harness/books.ts";
import { day, minute } from "@harness/core.ts";
import { goods, payOut } from "@harness/marketplace.ts";
import { listLeaks, otherIntegration, runImport } from "@harness/other-integration.ts";
import { refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { offer } from "../../commerce/billing/billing.fixture.ts";
import { importHistory } from "./run.ts";

/** Moves the start of the books to now, as if the installation had only just been made. */
async function installNow(shop: Shop): Promise<void> {
  shop.clock.advance(day);
  await shop.database.sql("UPDATE installation SET created_at = $1", [shop.clock.now()]);
  await shop.restart({});
}

test("a live installation's opening balance and suspense become history, and closed periods stand", async ({
  shop,
  stripe,
}) => {
  const other = otherIntegration(shop);
  moveTo(shop, "2031-01-10T12:00:00Z");
  const old = await other.sell();
  await installNow(shop);
  await other.refund(old, { amount: 5000, reverse_transfer: true });
  await other.charge();
  const byHand = await other.charge({ amount: 2000 });
  const own = await shop.buy();
  await shop.refund(own, { currency: "EUR", amount_minor: 1000 });
  await stripe.deliver();
  expect(await shop.findings()).toEqual([]);
  const [row] = (await shop.call(api.listBalanceTransactions, { query: { object_id: byHand.id } })).data;
  await shop.call(api.classifyBalanceTransaction, {
    params: { id: String(row?.id) },
    body: { account: "adjustments", reason: "A gift" },
  });
  expect(await shop.balances()).toMatchObject({ opening_balance: -825, suspense: -10_000, sales: -4000 });

  moveTo(shop, "2031-02-03T12:00:00Z");
  await closeBooks(shop, "2031-01");
  const january = () => shop.call(api.getTrialBalanceReport, { query: { period: "2031-01" } });
  const closed = await january();
  await runImport(shop);
  const { stripe_balance: _, stripe_fees: __, ...books } = await shop.balances();
  expect(books).toEqual({ sales: -14_000, commission: -1000, adjustments: -2000 });
  expect([await january(), await shop.findings()]).toEqual([closed, []]);
  expect((await shop.call(api.listImportedSales)).data).toHaveLength(3);

  // From now on the core books both integrations' money by itself.
  await other.sell();
  await shop.buy();
  await shop.pass(5 * minute, "follow_import");
  await other.sell();
  expect(await shop.findings()).toEqual([]);
  expect(await shop.balances()).toEqual({
    ...books,
    sales: -19_000,
    commission: -3000,
    stripe_balance: expect.any(Number),
    stripe_fees: expect.any(Number),
  });
});

test("our own sale is left alone even while its event is lost", async ({ shop, stripe }) => {
  await runImport(shop);
  await stripe.pay((await shop.checkOut()).session);
  await runImport(shop);
  expect(await shop.findings()).toEqual([]);
  expect([(await shop.balances()).sales, (await shop.call(api.listImportedSales)).data]).toEqual([-5000, []]);
});

test("--since opens the books with a balance, and an earlier one replaces it", async ({ shop }) => {
  const other = otherIntegration(shop);
  const old = await other.sell();
  shop.clock.advance(10 * day);
  const since = shop.clock.now();
  await other.refund(old, { reverse_transfer: true, refund_application_fee: true });
  await installNow(shop);

  await runImport(shop, since);
  expect(await shop.balances()).toEqual({ opening_balance: -825, commission: 1000, stripe_balance: -175 });
  expect(await runImport(shop)).toBe(0);
  await runImport(shop, new Date(0));
  expect(await shop.balances()).toEqual({ stripe_fees: 175, stripe_balance: -175 });
  expect([await shop.findings(), await listLeaks(shop)]).toEqual([[], []]);
});

test("a run that fails at any call is finished by the next, and two at once book each row once", async ({
  shop,
  stripe,
}) => {
  const { transactions } = stripe.generateHistory({ transactions: 1500, days: 90, sellers: 4, seed: 1 });
  const run = (onProgress = () => {}) => importHistory(shop.core(), { actor: "cli:test", onProgress });
  for (let steps = 1; steps <= 4; steps++) {
    let taken = 0;
    const die = () => {
      if (++taken >= steps) throw new Error("Killed");
    };
    await expect(run(die)).rejects.toThrow("Killed");
  }
  await Promise.allSettled([run(), run()]);
  await runImport(shop);
  expect(await shop.database.sql("SELECT count(*)::int FROM balance_transactions")).toEqual([{ count: transactions }]);
  expect(await shop.findings()).toEqual([]);
});

test("a balance transaction that is listed late is found by the difference that it makes", async ({ shop, stripe }) => {
  stripe.topUp(100);
  shop.clock.advance(20 * day);
  stripe.topUp(200);
  await runImport(shop);
  shop.clock.advance(-15 * day);
  stripe.topUp(400);
  shop.clock.advance(15 * day);
  expect(await runImport(shop)).toBe(1);
});

test("the shop gives an imported seller its own id, and they keep their statement", async ({ shop }) => {
  const other = otherIntegration(shop);
  await other.sell();
  await runImport(shop);
  await expect(shop.order({ lines: [goods(other.destination, 5000)] })).rejects.toMatchObject(
    refused("unknown_seller"),
  );

  const params = { external_id: "potter" };
  await shop.call(api.saveSeller, {
    params,
    body: { commission_percent: "10", stripe_account_id: other.destination, hold_days: 0 },
  });
  await other.sell();
  await shop.buy({ lines: [goods("potter", 5000)] });
  expect(await payOut(shop)).toMatchObject([{ seller: "potter" }]);
  await runImport(shop);
  expect((await shop.call(api.listSellers)).data).toHaveLength(1);
  const totals = { order_count: 3, sales_minor: 25_000, fees_minor: -2500, transfers_minor: -22_500, closing_minor: 0 };
  expect((await shop.call(api.getSellerTotals)).currencies).toMatchObject([{ sellers: [totals] }]);
  expect(await shop.findings()).toEqual([]);
});

test("a seller that the shop had saved without an account can still take over an imported one", async ({ shop }) => {
  const { destination } = otherIntegration(shop);
  const save = (body = {}) =>
    shop.call(api.saveSeller, { params: { external_id: "potter" }, body: { commission_percent: "10", ...body } });
  await save();
  await runImport(shop);
  const account = await shop.call(api.createPayoutAccount, {
    params: { external_id: destination },
    body: { country: "DE" },
  });
  expect([account.stripe_account_id, (await save({ stripe_account_id: destination })).stripe_account_id]).toEqual([
    destination,
    destination,
  ]);
});

test("an adopted subscription's invoice and its refund go over to the order, tax and all", async ({ shop, stripe }) => {
  const priceId = await offer(shop, "basic", 1190);
  const { id: customerId } = await shop.sdk.v1.customers.create({});
  stripe.setTax(customerId, { percentage: 19, country: "DE", inclusive: true });
  stripe.subscribeDirectly({ customerId, priceId });
  await shop.sdk.v1.refunds.create({ charge: String(stripe.records().charge[0]?.id), amount: 595 });
  await runImport(shop);
  const imported = await shop.balances();

  await shop.call(api.saveCustomer, { params: { external_id: "buyer" }, body: { stripe_customer_id: customerId } });
  await shop.call(api.adoptSubscriptions, { body: { dry_run: false } });
  expect([await shop.findings(), await shop.balances()]).toEqual([[], imported]);
  expect((await shop.call(api.getTaxReport)).currencies).toMatchObject([{ due_minor: 95, tax_payable_minor: 95 }]);
  expect((await shop.call(api.listImportedSales)).data).toEqual([]);
});
