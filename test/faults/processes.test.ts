import { serveCore } from "@harness/command.ts";
import { test, times } from "@harness/shop.ts";
import { expect } from "vitest";

// A core catches up with Stripe when it starts, which would settle these orders before their events could.
test.beforeEach(({ shop }) => shop.postponeJobs("reconcile", "backfill_events"));

test("fifty deliveries at once, over two cores, settle a payment once", async ({ shop, stripe }) => {
  const cores = await Promise.all(times(2, () => serveCore(shop.environment)));
  const { order, session } = await shop.checkOut();
  await stripe.pay(session);
  let turn = 0;
  shop.edge.routeTo((request) => cores[turn++ % 2]?.forward(request) ?? Response.error());

  const types = ["checkout.session.completed", "payment_intent.succeeded"];
  const deliveries = await stripe.deliver({ types, copies: 25, concurrent: true });

  expect(deliveries.map(({ status }) => status)).toEqual(times(50, () => 200));
  expect(await shop.read(order)).toMatchObject({ state: "paid", payments: [{ amount_minor: 5000 }] });
  expect(await shop.database.count("ledger_transactions WHERE type = 'sale'")).toBe(1);
  expect(await shop.database.count("fulfilments")).toBe(1);
  for (const core of cores) expect((await core.stop()).stdout).toContain("/v1/stripe-events/:id/process");
});

test("a core killed in mid-settlement leaves nothing behind, and its claim lapses", async ({ shop, stripe }) => {
  const doomed = await serveCore(shop.environment);
  const { order, session } = await shop.checkOut();
  await stripe.pay(session);
  shop.edge.routeTo(doomed.forward);

  // The fulfilment is written after the order's state and the ledger's entries.
  const block = await shop.database.blockWrites("fulfilments");
  const delivering = stripe.deliver({ types: ["checkout.session.completed"] });
  await block.reached();
  await doomed.stop("SIGKILL");
  await block.release();
  const [cut] = await delivering;
  shop.edge.routeTo((request) => shop.core().app.fetch(request));
  expect([cut?.status, await shop.state(order), await shop.balances()]).toEqual([500, "pending", {}]);

  shop.clock.advance(61);
  expect(await stripe.resend(String(cut?.eventId))).toMatchObject([{ status: 200 }]);

  expect(await shop.balances()).toMatchObject({ sales: -5000 });
  expect(await shop.database.sql("SELECT attempts, lapsed_claims FROM stripe_events")).toEqual([
    { attempts: 0, lapsed_claims: 1 },
  ]);
});

test("a core told to stop finishes the settlement under way", async ({ shop, stripe }) => {
  const core = await serveCore(shop.environment);
  const { session } = await shop.checkOut();
  await stripe.pay(session);
  shop.edge.routeTo(core.forward);

  const block = await shop.database.blockWrites("fulfilments");
  const delivering = stripe.deliver({ types: ["checkout.session.completed"] });
  await block.reached();
  const stopped = core.stop();
  await core.printed(/"stopping"/);
  await block.release();

  expect(await delivering).toMatchObject([{ status: 200 }]);
  expect((await stopped).exitCode).toBe(0);
});
