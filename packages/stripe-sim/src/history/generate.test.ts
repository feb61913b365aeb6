import type Stripe from "stripe";
import { expect, test } from "vitest";
import { allPermissions, type Leak, type Permission, type Records } from "../index.ts";
import { openSandbox, startedAt } from "../sandbox.fixture.ts";
import { daySeconds } from "../world/world.ts";

const options = { transactions: 4000, days: 90, sellers: 5, seed: 1 };

const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);

/** Finds the leaks from the objects alone, as an auditor would. */
function audit(records: Records): Leak[] {
  const booked = new Map(records.balance_transaction.map((row) => [row.id, row]));
  const byGroup = Map.groupBy(records.transfer, (transfer) => transfer.transfer_group);
  const lost = new Set(records.dispute.filter(({ status }) => status === "lost").map(({ charge }) => charge));

  function kindOf(charge: Stripe.Charge, transfers: Stripe.Transfer[]): Leak["kind"] | undefined {
    const { amount, fee } = booked.get(charge.balance_transaction as string) as Stripe.BalanceTransaction;
    const sent = sum(transfers.map((transfer) => transfer.amount));
    const reversed = sum(transfers.map((transfer) => transfer.amount_reversed));
    if (sent > amount) return transfers.length > 1 ? "transferred_twice" : "over_transferred";
    if (lost.has(charge.id)) return reversed < sent ? "dispute_not_reversed" : undefined;
    if (charge.amount_refunded > 0)
      return reversed + 1 < (sent * charge.amount_refunded) / charge.amount ? "refund_not_reversed" : undefined;
    const applicationFee = ((charge.application_fee_amount ?? 0) * amount) / charge.amount;
    return amount - sent + reversed + applicationFee < fee ? "commission_below_fee" : undefined;
  }

  const ofCharges = records.charge.flatMap((charge) => {
    const transfers = charge.transfer_group === null ? undefined : byGroup.get(charge.transfer_group);
    const kind = transfers && kindOf(charge, transfers);
    return kind ? { kind, id: charge.id } : [];
  });
  return [...ofCharges, ...(byGroup.get(null) ?? []).map(({ id }): Leak => ({ kind: "transfer_without_sale", id }))];
}

test.for([
  { days: 90, sellers: 5, settlementCurrencies: [] },
  { days: 1, sellers: 1, settlementCurrencies: [] },
  { days: 700, sellers: 400, settlementCurrencies: ["usd"] },
])("a history of $days days has the leaks that it names and no others", async ({ settlementCurrencies, ...size }) => {
  const { simulator } = await openSandbox({ settlementCurrencies });
  const { transactions, leaks } = simulator.generateHistory({ ...options, ...size });
  const records = simulator.records();
  expect(new Set(audit(records))).toEqual(new Set(leaks));
  expect(new Set(leaks.map(({ kind }) => kind)).size).toBe(6);

  const times = records.balance_transaction.map(({ created }) => created);
  expect(times).toHaveLength(transactions);
  expect(transactions / options.transactions).toBeCloseTo(1, 1);
  expect(times).toEqual(times.toSorted((left, right) => left - right));
  expect(times[0]).toBe(startedAt - size.days * daySeconds);
  expect(times.at(-1)).toBeLessThanOrEqual(startedAt);
  expect(times.at(-1)).toBeGreaterThan(startedAt - (size.days * daySeconds) / 100);
  expect(records.event).toEqual([]);
});

test("a history has every kind of money, and a read-only key pages through it", async () => {
  const reads: Permission[] = [
    "balance_read",
    "balance_transaction_source_read",
    "checkout_session_read",
    "invoice_read",
  ];
  const deniedPermissions = allPermissions.filter((name) => !reads.includes(name));
  const { simulator, stripe, checkout } = await openSandbox({ deniedPermissions, settlementCurrencies: ["usd"] });
  const { transactions } = simulator.generateHistory(options);
  const middle = startedAt - 45 * daySeconds;
  const rows: Stripe.BalanceTransaction[] = [];
  for (const created of [{ gte: middle }, { lt: middle }])
    for await (const row of stripe.balanceTransactions.list({ created, limit: 100, expand: ["data.source"] }))
      rows.push(row);
  expect(new Set(rows.map(({ id }) => id)).size).toBe(transactions);
  expect(rows.filter(({ source }) => typeof source === "string")).toEqual([]);
  const categories = `charge connect_reserved_funds currency_conversion dispute dispute_reversal fee financing_paydown payout
    platform_earning platform_earning_refund refund risk_reserved_funds topup transfer transfer_reversal`;
  expect(new Set(rows.map((row) => row.reporting_category))).toEqual(new Set(categories.split(/\s+/)));

  const range = { created: { lt: middle }, limit: 1 };
  const expand = ["data.total_details.breakdown"];
  const [session] = (await stripe.checkout.sessions.list({ ...range, status: "complete", expand })).data;
  expect(session?.total_details?.breakdown?.taxes).toMatchObject([{ rate: { display_name: "VAT" } }]);
  const payments = await stripe.invoicePayments.list({ ...range, status: "paid", expand: ["data.invoice"] });
  expect(payments.data).toMatchObject([{ invoice: { total_taxes: [{ taxability_reason: "standard_rated" }] } }]);
  await expect(checkout()).rejects.toMatchObject({ statusCode: 403 });
});

test("the seed fixes a history, and the account goes on from it", async () => {
  async function generate(seed: number) {
    const sandbox = await openSandbox();
    sandbox.simulator.generateHistory({ ...options, transactions: 200, seed });
    return sandbox;
  }
  const { simulator, movements, sell, eventTypes } = await generate(1);
  expect((await generate(1)).movements()).toEqual(movements());
  expect((await generate(2)).movements()).not.toEqual(movements());
  expect(() => simulator.generateHistory(options)).toThrow("first balance transaction");
  await sell();
  expect(eventTypes()).toContain("checkout.session.completed");
});
