import { runCommand } from "@harness/command.ts";
import { day, hour, openCore } from "@harness/core.ts";
import { sellElsewhere } from "@harness/servers.ts";
import { chargeOf, item, outcomesOf, refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect, onTestFinished } from "vitest";
import { reconcile as reconcileCore } from "./run.ts";

const reconcile = (shop: Shop) => shop.call(api.reconcile);
const listing = { method: "GET", path: "/v1/balance_transactions" } as const;

const everything = ({ database }: Shop) =>
  Promise.all(
    [
      "orders",
      "payments",
      "refunds",
      "disputes",
      "ledger_entries",
      "balance_transactions",
      "webhook_events",
      "notices",
    ].map((table) => database.sql(`SELECT * FROM ${table} AS row ORDER BY row::text`)),
  );

test("a day without one webhook is put right by reconciling alone, and a second run changes nothing", async ({
  shop,
  stripe,
}) => {
  const sales = [];
  for (let hours = 0; hours < 24; hours++) {
    const { order, session } = await shop.checkOut({ customer: `buyer-${hours}` });
    await stripe.pay(session);
    const charge = stripe.chargeOf(session);
    const story = hours % 6;
    if (story === 1) stripe.refundFromDashboard(charge, 1500);
    if (story === 2) stripe.finishRefund(stripe.refundFromDashboard(charge).id, "failed");
    if (story === 3) stripe.closeDispute(stripe.openDispute(charge).id, "lost");
    if (story === 4) stripe.closeDispute(stripe.openDispute(charge).id, "won");
    if (story === 5) stripe.openDispute(charge, { inquiry: true });
    sales.push(order);
    shop.clock.advance(hour);
  }
  const abandoned = await shop.checkOut();
  shop.clock.advance(hour);
  stripe.chargeFee(250);
  stripe.forget();

  expect((await reconcile(shop)).report).toMatchObject({ clean: true, in_transit: [], suspense: [] });

  const orders = await Promise.all(sales.map(shop.read));
  expect(orders.map((order) => [order.paid_minor, order.refunded_minor, order.disputed_minor])).toEqual(
    times(4, () => [
      [5000, 0, 0],
      [5000, 1500, 0],
      [5000, 5000, 0],
      [5000, 0, 5000],
      [5000, 0, 0],
      [5000, 0, 0],
    ]).flat(),
  );
  expect([
    await shop.state(abandoned.order),
    await shop.database.count("disputes"),
    await shop.database.count("stripe_events"),
  ]).toEqual(["expired", 12, 0]);
  expect(await shop.balances()).toEqual({
    sales: -94_000,
    refunds_payable: -20_000,
    dispute_losses: 20_000,
    stripe_fees: 14_650,
    stripe_balance: 79_350,
  });

  const before = await everything(shop);
  expect(await reconcile(shop)).toMatchObject({ imported: 0, repaired: 0, report: { clean: true } });
  expect([await everything(shop), await shop.findings()]).toEqual([before, []]);
});

test.for(["event", "reconciliation"])(
  "a fee that appears after the sale is posted once, from the %s",
  async (source, { shop, stripe }) => {
    const { order, session } = await shop.checkOut({ lines: [item(10_000)] });
    await stripe.pay(session, { deferCapture: true });
    await stripe.deliver();
    expect([await shop.state(order), await shop.balances()]).toEqual([
      "paid",
      { sales: -10_000, stripe_clearing: 10_000 },
    ]);
    expect((await reconcile(shop)).report).toMatchObject({ clean: true, in_transit: [{ amount_minor: 10_000 }] });

    await stripe.finishCapture(session);
    await (source === "event" ? stripe.deliver({ copies: 2 }) : reconcile(shop));
    expect(await shop.balances()).toEqual({ sales: -10_000, stripe_balance: 9825, stripe_fees: 175 });
  },
);

test("a cent changed at Stripe is reported by name with exit 1, however long ago it was imported", async ({
  shop,
  stripe,
}) => {
  await shop.buy();
  shop.clock.advance(day);
  await reconcile(shop);
  const id = String(stripe.records().balance_transaction[0]?.id);
  stripe.tamper(id, 1);

  expect(await shop.findings()).toEqual([expect.stringContaining(`restated ${id} 1:`)]);
  expect(await shop.notices()).toEqual(["reconciliation_break"]);
  expect(await runCommand(["reconcile"], shop.environment)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining(id),
  });
  stripe.tamper(id, -1);
  expect([await shop.findings(), await shop.notices()]).toEqual([[], []]);
});

test("an amount that differs from ours is a break with its age, until it is written off", async ({ shop, stripe }) => {
  const { session } = await shop.checkOut();
  await stripe.pay(session);
  stripe.tamper(String(stripe.records().balance_transaction[0]?.id), -1);
  shop.clock.advance(hour);
  const charge = stripe.chargeOf(session);
  const { report } = await reconcile(shop);
  expect(report?.breaks).toMatchObject([{ kind: "unmatched", object_id: charge, amount_minor: 1 }]);
  expect(report?.breaks[0]?.age_seconds).toBeGreaterThanOrEqual(hour);

  await shop.call(api.writeOffBreak, { params: { object_id: charge }, body: { reason: "Stripe confirmed it" } });
  expect([await shop.findings(), await shop.balances()]).toMatchObject([[], { adjustments: 1 }]);
});

test("another app's money waits in suspense, from where it can be classified and brought back", async ({
  shop,
  stripe,
}) => {
  const charge = await sellElsewhere(shop, 2000);
  await stripe.deliver();
  await shop.buy();
  expect((await reconcile(shop)).report).toMatchObject({ clean: true, suspense: [{ count: 1, amount_minor: 2000 }] });
  const [ours, theirs] = (await shop.call(api.listBalanceTransactions)).data.toSorted((left) =>
    left.object_id === charge ? 1 : -1,
  );
  const classify = (id: unknown, account: "sales" | "suspense") =>
    shop.call(api.classifyBalanceTransaction, { params: { id: String(id) }, body: { account, reason: "Workshop" } });

  await expect(classify(ours?.id, "sales")).rejects.toMatchObject(refused("not_classifiable"));
  await classify(theirs?.id, "sales");
  expect([await shop.findings(), await shop.balances()]).toEqual([
    [],
    { sales: -7000, stripe_fees: 155, stripe_balance: 6845 },
  ]);
  await classify(theirs?.id, "suspense");
  expect(await shop.balances()).toMatchObject({ sales: -5000, suspense: -2000 });
});

test.for([true, false])(
  "a payout reaches the bank with its lines, and comes back if it fails (events: %s)",
  async (delivered, { shop, stripe }) => {
    const hear = () => (delivered ? stripe.deliver() : reconcile(shop));
    await shop.refund(await shop.buy(), { currency: "EUR", amount_minor: 900 });
    shop.clock.advance(3 * day);
    const { id } = stripe.finishPayout(stripe.payOut().id, "paid");
    await hear();
    const lines = (await shop.call(api.listBalanceTransactions, { query: { payout_id: id } })).data;
    expect(lines.reduce((total, line) => total + line.amount_minor - line.fee_minor, 0)).toBe(4000);
    expect(await shop.balances()).toMatchObject({ bank: 4000 });

    stripe.finishPayout(id, "failed");
    await hear();
    expect((await shop.call(api.listStripePayouts)).data).toMatchObject([{ id, state: "failed" }]);
    expect([await shop.balances(), await shop.notices(), await shop.findings()]).toEqual([
      { sales: -4100, stripe_fees: 100, stripe_balance: 4000 },
      ["payout_failed"],
      [],
    ]);
  },
);

test("an account with earlier history starts from an opening balance", async ({ shop, stripe, database }) => {
  await sellElsewhere(shop, 2000);
  shop.clock.advance(day);
  const core = await openCore({ ...shop.environment, DATABASE_URL: database.url }, shop.clock, []);
  onTestFinished(() => core.close());
  stripe.topUp(500);

  expect((await reconcileCore(core)).report).toMatchObject({
    clean: true,
    suspense: [],
    balances: [{ ledger_minor: 2445n }],
  });
  expect(
    await database.sql(
      "SELECT amount_minor FROM ledger_entries JOIN ledger_accounts ON id = account_id WHERE type = 'opening_balance'",
    ),
  ).toEqual([{ amount_minor: "-1945" }]);
});

test("a run backs off from a rate limit, and one that is cut short resumes at its page", async ({ shop, stripe }) => {
  times(250, () => stripe.chargeFee(1));
  shop.clock.advance(hour);
  stripe.fail({ ...listing, as: "rate_limit", times: 1 });
  const block = await shop.database.blockWrites("balance_transactions");
  const cut = outcomesOf([reconcile(shop)]);
  await block.reached();
  stripe.fail({ ...listing, as: "error_before", times: 2 });
  await block.release();
  expect(await cut).toEqual({ provider_unavailable: 1 });
  const [unfinished] = (await shop.call(api.listReconciliations)).data;
  expect(unfinished).toMatchObject({ stage: "importing", read: 100, report: null });

  expect(await reconcile(shop)).toMatchObject({
    id: unfinished?.id,
    read: 250,
    imported: 250,
    report: { clean: true },
  });
});

test("an object that cannot be recorded is a break until it can", async ({ shop, stripe }) => {
  const { id } = stripe.openDispute(chargeOf(await shop.buy()), { inquiry: true });
  const mend = await shop.database.breakInserts("disputes");
  shop.clock.advance(day);
  expect((await reconcile(shop)).report?.breaks).toMatchObject([{ kind: "unreadable", object_id: id }]);
  await mend();
  expect([await shop.findings(), await shop.notices()]).toEqual([[], ["dispute_opened"]]);
});
