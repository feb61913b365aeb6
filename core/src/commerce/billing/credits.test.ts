import { readFile } from "node:fs/promises";
import { day, hour } from "@harness/core.ts";
import { chargeOf, refused, test, type Shop } from "@harness/shop.ts";
import { expect } from "vitest";
import { yearlySubscriber } from "./billing.fixture.ts";

/** Once the job has run: the buyer's credit at Stripe, which the books must agree with, and the sales and VAT that stand. */
async function settled(shop: Shop) {
  await shop.stripe.deliver();
  await shop.runJobs("sync_billing");
  const { sales = 0, dispute_losses: losses = 0, tax_payable: tax = 0, ...rest } = await shop.balances();
  const balance = Number(shop.stripe.records().customer[0]?.balance);
  expect([rest.stripe_customer_credit ?? 0, await shop.findings()]).toEqual([balance, []]);
  return { credit: 0 - balance, sales: 0 - sales - losses, tax: 0 - tax };
}

const nothing = { credit: 0, sales: 0, tax: 0 };

test("a refund leaves out what Stripe has given back as credit", async ({ shop }) => {
  const { order, goMonthly } = await yearlySubscriber(shop);
  await goMonthly();
  await expect(shop.refund(order, { currency: "EUR", amount_minor: 11_900 })).rejects.toMatchObject(
    refused("refund_too_large"),
  );
  await expect(shop.refund(order, { lines: [{ position: 0 }] })).rejects.toMatchObject(refused("refund_too_large"));

  expect(await shop.refund(order)).toMatchObject({ amount_minor: 1190 });
  expect(await settled(shop)).toEqual({ ...nothing, credit: 10_710 });
});

test("credit for time that was refunded already is withdrawn", async ({ shop }) => {
  const { order, goMonthly } = await yearlySubscriber(shop);
  await shop.refund(order);
  await goMonthly();
  expect([await settled(shop), await shop.notices()]).toEqual([nothing, []]);
});

test("Dashboard refunds withdraw as much of the credit as they pay again", async ({ shop, stripe }) => {
  const { order, goMonthly } = await yearlySubscriber(shop);
  await goMonthly();
  stripe.refundFromDashboard(chargeOf(order), 5001);
  expect(await settled(shop)).toEqual({ ...nothing, credit: 6899 });
  stripe.refundFromDashboard(chargeOf(order));
  expect(await settled(shop)).toEqual(nothing);
});

test("a chargeback withdraws the credit, and a win gives it again", async ({ shop, stripe }) => {
  const { order, goMonthly } = await yearlySubscriber(shop);
  await goMonthly();
  const { id } = stripe.openDispute(chargeOf(order));
  expect(await settled(shop)).toEqual(nothing);
  stripe.closeDispute(id, "won");
  expect(await settled(shop)).toEqual({ credit: 10_710, sales: 1000, tax: 190 });
});

test("credit that was spent is owed, an operator is told, and the next invoice collects it", async ({
  shop,
  stripe,
}) => {
  const { order, goMonthly } = await yearlySubscriber(shop);
  await goMonthly();
  shop.clock.advance(32 * day);
  await stripe.deliver();
  expect(await shop.refund(order)).toMatchObject({ amount_minor: 1190 });
  stripe.refundFromDashboard(chargeOf(order));
  expect([await settled(shop), await shop.notices()]).toEqual([
    { credit: -1190, sales: 1000, tax: 190 },
    ["stripe_credit_spent"],
  ]);

  shop.clock.advance(31 * day);
  expect([await settled(shop), stripe.records().charge.at(-1)?.amount]).toEqual([
    { credit: 0, sales: 2000, tax: 380 },
    2380,
  ]);
});

test("a withdrawal waits for its permission, and is made once though its answer is lost", async ({ shop, stripe }) => {
  const { order, payer, goMonthly } = await yearlySubscriber(shop);
  await shop.refund(order);
  await goMonthly();
  stripe.configure({ deniedPermissions: ["customer_write"] });
  await shop.runJobs("sync_billing");
  expect(await shop.notices()).toEqual(["stripe_permission"]);

  stripe.configure({ deniedPermissions: [] });
  const path = `/v1/customers/${payer}/balance_transactions`;
  stripe.fail({ method: "POST", path, times: 3, as: "lose_reply" });
  stripe.fail({ method: "GET", path, as: "unauthorized" });
  await shop.pass(hour, "sync_billing");
  stripe.clearFaults();
  shop.clock.advance(2 * day);
  expect([await settled(shop), stripe.records().customer_balance_transaction.length]).toEqual([nothing, 1]);
});

test("a withdrawal that Stripe refuses ends, and an operator is told", async ({ shop, stripe }) => {
  const { order, payer, goMonthly } = await yearlySubscriber(shop);
  await shop.refund(order);
  await goMonthly();
  stripe.deleteCustomer(payer);
  await shop.runJobs("sync_billing");
  await shop.pass(3 * hour, "sync_billing");
  expect([await shop.notices(), await shop.findings()]).toEqual([["stripe_credit_spent"], []]);
});

test("credit that was booked before the migration is tied to its order by it", async ({ shop }) => {
  const { goMonthly } = await yearlySubscriber(shop);
  await goMonthly();
  const { sql } = shop.database;
  const booked = await sql("SELECT * FROM invoice_credits");
  const migration = await readFile(new URL("../../../../drizzle/0015_customers/up.sql", import.meta.url), "utf8");
  await sql("ALTER TABLE invoice_credits DISABLE TRIGGER USER; DELETE FROM invoice_credits");
  await sql(migration.slice(migration.indexOf("DO $$")));
  expect([booked.length, await sql("SELECT * FROM invoice_credits")]).toEqual([1, booked]);
});
