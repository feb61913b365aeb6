import { moveTo } from "@harness/books.ts";
import { day } from "@harness/core.ts";
import { payOut } from "@harness/marketplace.ts";
import { listLeaks, otherIntegration, runImport, type OtherIntegration } from "@harness/other-integration.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

type Story = (other: OtherIntegration, shop: Shop) => Promise<unknown>;

const sold = { stripe_fees: 175 };

/** What each story leaves beside Stripe's balance, and the seller's sales, fees, refunds, disputes and other. */
const stories: [string, Story, object, number[]][] = [
  ["a plain charge", (other) => other.charge(), { ...sold, sales: -10_000 }, [0, 0, 0, 0, 0]],
  ["an application fee", (other) => other.sell(), { ...sold, commission: -1000 }, [10_000, -1000, 0, 0, 0]],
  [
    "transfer_data.amount",
    ({ charge, destination }) => charge({ transfer_data: { destination, amount: 8500 } }),
    { ...sold, commission: -1500 },
    [8500, 0, 0, 0, 0],
  ],
  [
    "commission by reversal",
    async ({ charge, destination, reverse }) =>
      reverse((await charge({ transfer_data: { destination } })).transfer, 1200),
    { ...sold, commission: -1200 },
    [10_000, -1200, 0, 0, 0],
  ],
  [
    "a separate transfer",
    async ({ charge, transfer }) => transfer(9000, { source_transaction: (await charge()).id }),
    { ...sold, commission: -1000 },
    [9000, 0, 0, 0, 0],
  ],
  [
    "a transfer group",
    async ({ charge, transfer }, shop) => {
      await charge({ transfer_group: "order-1" });
      await runImport(shop);
      shop.clock.advance(3 * day);
      await transfer(9000, { transfer_group: "order-1" });
    },
    { ...sold, commission: -1000 },
    [9000, 0, 0, 0, 0],
  ],
  [
    "a group that gains a second charge",
    async ({ charge, transfer }, shop) => {
      await charge({ transfer_group: "week-1" });
      shop.clock.advance(3 * day);
      await transfer(9000, { transfer_group: "week-1" });
      await runImport(shop);
      await charge({ transfer_group: "week-1" });
    },
    { stripe_fees: 350, sales: -20_000, unmatched_transfers: 9000 },
    [9000, 0, 0, 0, 0],
  ],
  [
    "a transfer tied to nothing, partly reversed",
    async ({ transfer, reverse }, { stripe }) => {
      stripe.topUp(5000);
      await reverse(await transfer(3000), 500);
    },
    { bank: -5000, unmatched_transfers: 2500 },
    [0, 0, 0, 0, 2500],
  ],
  [
    "a direct charge",
    ({ charge, destination }) => charge({ application_fee_amount: 700 }, { stripeAccount: destination }),
    { commission: -700 },
    [0, -700, 0, 0, 0],
  ],
  [
    "half refunded, with the transfer and the fee",
    async ({ sell, refund }) =>
      refund(await sell(), { amount: 5000, reverse_transfer: true, refund_application_fee: true }),
    { ...sold, commission: -500 },
    [10_000, -500, -5000, 0, 0],
  ],
  [
    "a refund that the platform bore",
    async ({ sell, refund }) => refund(await sell()),
    { ...sold, commission: 9000 },
    [10_000, -1000, 0, 0, 0],
  ],
  [
    "a lost dispute that the seller bore in part",
    async ({ sell, reverse }, { stripe }) => {
      const sale = await sell();
      stripe.closeDispute(stripe.openDispute(sale.id).id, "lost");
      await reverse(sale.transfer, 9000);
    },
    { stripe_fees: 1675, commission: -1000, dispute_losses: 1000 },
    [10_000, -1000, 0, -9000, 0],
  ],
  [
    "a won dispute, after which the seller is paid again",
    async ({ sell, reverse, transfer }, { stripe }) => {
      stripe.topUp(20_000);
      const sale = await sell({ transfer_group: "order-1" });
      const dispute = stripe.openDispute(sale.id, { fee: 0 });
      await reverse(sale.transfer, 9000);
      stripe.closeDispute(dispute.id, "won");
      await transfer(9000, { transfer_group: "order-1" });
    },
    { ...sold, bank: -20_000, commission: -1000 },
    [10_000, -1000, 0, 0, 0],
  ],
  [
    "a refund that fails",
    async ({ sellWithTax, refund }, { stripe }) =>
      stripe.finishRefund((await refund(await sellWithTax(11_900))).id, "failed"),
    { stripe_fees: 204, sales: -10_000, tax_payable: -1900 },
    [0, 0, 0, 0, 0],
  ],
  [
    "reserves, fees, payouts and a type that nobody knows",
    async (_, { stripe }) => {
      stripe.topUp(10_000);
      stripe.holdReserve("risk", 3000);
      stripe.releaseReserve("risk", 1000);
      stripe.chargeFee(200);
      stripe.payOutManually(500);
      stripe.bookTransaction({
        type: "financing_paydown",
        reportingCategory: "financing_paydown",
        amount: -700,
        fee: -10,
      });
    },
    { bank: -9500, stripe_reserve: 2000, stripe_fees: 190, suspense: 700 },
    [0, 0, 0, 0, 0],
  ],
];

test.for(stories)("%s", async ([, story, books, statement], { shop }) => {
  const other = otherIntegration(shop);
  await story(other, shop);
  await runImport(shop);

  const { stripe_balance: _, ...rest } = await shop.balances();
  expect(rest).toEqual(books);
  const own = await shop.call(api.getStatement, {
    params: { external_id: other.destination },
    query: { currency: "EUR" },
  });
  expect([own.sales_minor, own.fees_minor, own.refunds_minor, own.disputes_minor, own.other_minor]).toEqual(statement);
  expect([own.closing_minor, await runImport(shop), await shop.findings()]).toEqual([0, 0, []]);
});

test("a sale in dollars is booked in the euros that Stripe settled", async ({ shop }) => {
  const { sell, refund } = otherIntegration(shop);
  const sale = await sell({ currency: "usd" });
  shop.stripe.setExchangeRate("usd", 0.95);
  await refund(sale, { amount: 3333, reverse_transfer: true, refund_application_fee: true });
  await runImport(shop);
  expect(await shop.balances("USD")).toEqual({});
  expect(Object.keys(await shop.balances()).toSorted()).toEqual(["commission", "stripe_balance", "stripe_fees"]);
  expect(await shop.findings()).toEqual([]);
});

test("stated tax goes back with refunds to the cent, and unstated tax is unknown", async ({ shop, stripe }) => {
  const { sellWithTax, charge, refund } = otherIntegration(shop);
  const sale = await sellWithTax(11_900);
  await refund(await charge(), { amount: 400 });
  const { id: customerId } = await shop.sdk.v1.customers.create({});
  stripe.setTax(customerId, { percentage: 20, country: "FR", inclusive: false });
  stripe.subscribeDirectly({
    customerId,
    priceId: stripe.createPrice({ unitAmount: 1000, currency: "eur", interval: "month" }).id,
  });
  await runImport(shop);
  for (const amount of [1, 3, 5946]) await refund(sale, { amount });
  await runImport(shop);

  expect((await shop.call(api.getTaxReport)).currencies).toMatchObject([
    {
      lines: [
        { country: "DE", percent: "19", sold_tax_minor: 1900, returned_tax_minor: 950, net_minor: 5000 },
        { country: "FR", percent: "20", sold_tax_minor: 200, net_minor: 1000 },
      ],
      due_minor: 1150,
      tax_payable_minor: 1150,
      unknown_minor: 9600,
    },
  ]);
  expect(await shop.call(api.getTaxReportCsv)).toContain("unknown,,,,,,96.00,");
  expect(await shop.findings()).toEqual([]);
});

test("a transfer in a later month moves income to the seller in that month", async ({ shop }) => {
  const { charge, transfer } = otherIntegration(shop);
  moveTo(shop, "2031-01-20T12:00:00Z");
  const sale = await charge();
  await runImport(shop);
  moveTo(shop, "2031-02-10T12:00:00Z");
  await transfer(9000, { source_transaction: sale.id });
  await runImport(shop);
  const income = async (period: string) =>
    (await shop.call(api.getIncomeStatement, { query: { period } })).currencies[0]?.income.total_minor;
  expect([await income("2031-01"), await income("2031-02")]).toEqual([10_000, -9000]);
});

test("a generated history ties, and has exactly the leaks that were planted", async ({ shop, stripe }) => {
  stripe.configure({ settlementCurrencies: ["usd"] });
  const history = stripe.generateHistory({ transactions: 4000, days: 200, sellers: 12, seed: 3 });
  expect(await runImport(shop)).toBe(history.transactions);

  const named = (leaks: { kind: string; id: string }[]) => leaks.map(({ kind, id }) => `${kind} ${id}`).toSorted();
  expect(named((await listLeaks(shop)).map(({ kind, sale_id: id }) => ({ kind, id })))).toEqual(named(history.leaks));
  expect(new Set(history.leaks.map(({ kind }) => kind)).size).toBe(6);
  expect(new Set((await shop.call(api.getImport)).suspense.map(({ type }) => type))).toEqual(
    new Set(["financing_paydown"]),
  );

  // Profit and tax together are all that Stripe moved, but for the bank, reserves, conversions and what is unknown.
  const moved = stripe
    .records()
    .balance_transaction.filter(({ type }) => !/payout|topup|reserve|conversion|financing/.test(type));
  for (const { currency, profit_minor: profitMinor } of (await shop.call(api.getIncomeStatement)).currencies) {
    const {
      tax_payable: taxMinor = 0,
      seller_payable: owedMinor,
      stripe_clearing: clearingMinor,
    } = await shop.balances(currency);
    const netMinor = moved.reduce((total, row) => total + (row.currency === currency.toLowerCase() ? row.net : 0), 0);
    expect([profitMinor - taxMinor, owedMinor, clearingMinor]).toEqual([netMinor, undefined, undefined]);
  }
  expect(await shop.findings()).toEqual([]);
  expect(await payOut(shop)).toEqual([]);
});
