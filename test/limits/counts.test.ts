import { randomBytes, randomUUID } from "node:crypto";
import { scratchDirectory } from "@harness/command.ts";
import { minute } from "@harness/core.ts";
import { goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { freePorts } from "@harness/ports.ts";
import { startReceiver } from "@harness/servers.ts";
import { item, openShopOn, returnUrls, sessionOf, test, times, type OrderRequest, type Shop } from "@harness/shop.ts";
import { createMigratedTemplate } from "@harness/sql.ts";
import { startPostgres } from "@moneyspine/cli/stack/postgres";
import * as api from "@moneyspine/contract/api";
import { endpointEventTypes } from "@moneyspine/core";
import type { DeliverOptions } from "@moneyspine/stripe-sim";
import { expect, onTestFinished } from "vitest";

const sales = { goods: { lines: [goods("band", 5000)] }, ticket: seats() };

async function openForSales(shop: Shop): Promise<void> {
  await publishGig(shop, { capacity: 100 });
  await shop.seller("band", { hold_days: 0 });
  await shop.call(api.createWebhookEndpoint, {
    body: { url: (await startReceiver()).url, event_types: ["order.paid"] },
  });
}

/** Sends the events that the endpoint has to take, and no others. */
async function deliver(shop: Shop, options: DeliverOptions = {}): Promise<void> {
  const deliveries = await shop.stripe.deliver({ ...options, types: endpointEventTypes(shop.core()).account });
  expect(deliveries.filter(({ status }) => status !== 200)).toEqual([]);
  shop.stripe.drop();
}

/** A whole sale as a client makes it. With `deferCapture` the fee comes later, as it does by default at Stripe. */
async function sell(shop: Shop, sale: OrderRequest, deferCapture: boolean, options?: DeliverOptions): Promise<void> {
  const body = { customer: randomUUID(), currency: "EUR", lines: [], ...sale };
  const { id } = await shop.call(api.createOrder, { body, idempotencyKey: randomUUID() });
  const session = sessionOf(
    await shop.call(api.payOrder, { params: { id }, body: returnUrls, idempotencyKey: randomUUID() }),
  );
  await shop.stripe.pay(session, { deferCapture });
  await deliver(shop, options);
  await shop.stripe.finishCapture(session);
  await deliver(shop, options);
  await shop.runJobs("deliver_webhooks");
}

/** Those that poll Stripe by the clock, and so cost the same however much is sold. They list a hundred objects to a call. */
const pollingJobs = ["reconcile", "backfill_events", "recover_from_restore", "poll_accounts", "pay_sellers"];

/** Lets the time pass after which any other job would ask Stripe about a sale. */
const runOtherJobs = (shop: Shop) =>
  shop.pass(5 * minute, ...shop.core().jobs.flatMap(({ name }) => (pollingJobs.includes(name) ? [] : name)));

async function callsOf({ stripe }: Shop, work: () => Promise<unknown>): Promise<string[]> {
  const before = stripe.requests().length;
  await work();
  return stripe
    .requests()
    .slice(before)
    .map(({ method, path }) => `${method} ${path.replace(/\/(cs|ch|pi|tr|fee|acct)_\w+/, "/:id")}`);
}

const [openSession, readSession] = ["POST /v1/checkout/sessions", "GET /v1/checkout/sessions/:id"];
const readCharge = "GET /v1/charges/:id";

const deliveries: DeliverOptions[] = [{}, { order: "reverse" }, { concurrent: true, copies: 2 }];

test.for(
  (["goods", "ticket"] as const).flatMap((kind) =>
    [false, true].flatMap((isDeferred) => deliveries.map((options) => ({ kind, isDeferred, options }))),
  ),
)(
  "a sale of $kind takes at most three calls (fee later: $isDeferred, delivery: $options)",
  async ({ kind, isDeferred, options }, { shop }) => {
    await openForSales(shop);

    const calls = await callsOf(shop, () =>
      sell(shop, sales[kind], isDeferred, options).then(() => runOtherJobs(shop)),
    );

    // A transfer or a fee that overtakes its payment has to ask whose its charge is.
    const mayBeOvertaken = kind === "ticket" && options !== deliveries[0];
    const readsCharge = isDeferred || (mayBeOvertaken && calls.includes(readCharge));
    expect(calls.toSorted()).toEqual([...(readsCharge ? [readCharge] : []), readSession, openSession]);
    const balances = await shop.balances();
    expect(balances.stripe_fees).toBeGreaterThan(0);
    expect(balances).not.toHaveProperty("stripe_clearing");
    expect(await shop.findings()).toEqual([]);
  },
);

test("paying out a sale takes two calls, and its seller three more for the run", async ({ shop }) => {
  await openForSales(shop);
  for (const _ of times(3, String)) await sell(shop, sales.goods, true);

  const calls = await callsOf(shop, async () => {
    await payOut(shop);
    await deliver(shop);
    await runOtherJobs(shop);
  });

  expect(calls).toEqual([
    "GET /v1/balance_transactions",
    "GET /v1/accounts/:id",
    "GET /v1/balance",
    ...times(3, () => readCharge),
    ...times(3, () => "POST /v1/transfers"),
  ]);
  expect(await shop.balances()).not.toHaveProperty("stripe_clearing");
  expect(await shop.findings()).toEqual([]);
});

test("closing an unpaid order takes one call, and its event none", async ({ shop }) => {
  const { order } = await shop.checkOut({ lines: [item(900)] });

  const calls = await callsOf(shop, () => shop.pass(31 * minute, "expire_orders").then(() => deliver(shop)));

  expect([calls, await shop.state(order)]).toEqual([["POST /v1/checkout/sessions/:id/expire"], "expired"]);
});

test("a sale of goods takes fifteen write transactions, or fourteen if its fee is known at once", async () => {
  // PostgreSQL numbers the transactions that write, across a whole cluster. So this test has one of its own.
  const cluster = await startPostgres({
    directory: await scratchDirectory(),
    port: await freePorts(),
    password: randomBytes(16).toString("hex"),
    settings: { fsync: "off", autovacuum: "off" },
  });
  onTestFinished(() => cluster.close());
  await createMigratedTemplate(cluster.url);
  const shop = await openShopOn(cluster.url);
  await openForSales(shop);
  const written = async () =>
    Number((await shop.database.sql("SELECT pg_snapshot_xmax(pg_current_snapshot()) AS next"))[0]?.next);

  const counts = [await written()];
  for (const isDeferred of [true, false]) {
    await sell(shop, sales.goods, isDeferred);
    counts.push(await written());
  }

  const [start = 0] = counts;
  expect(counts).toEqual([start, start + 15, start + 15 + 14]);
  expect(await shop.database.count("webhook_deliveries WHERE state = 'delivered'")).toBe(2);
});
