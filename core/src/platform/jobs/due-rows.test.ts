import { minute, openCore } from "@harness/core.ts";
import { goods } from "@harness/marketplace.ts";
import { serve, startReceiver } from "@harness/servers.ts";
import { test, times, type Shop } from "@harness/shop.ts";
import { connect } from "@harness/sql.ts";
import * as api from "@moneyspine/contract/api";
import { orders } from "@moneyspine/db";
import { expect, onTestFinished } from "vitest";
import { workThrough } from "./due-rows.ts";
import { startScheduler } from "./scheduler.ts";

/** Every order, since none ever stops being due. */
const rows = { name: "test", id: orders.id, dueAt: [orders.createdAt] };

async function placeOrders(shop: Shop, count: number): Promise<string[]> {
  const placed = await Promise.all(times(count, (index) => shop.order({ customer: `buyer-${index}` })));
  return placed.map(({ id }) => id);
}

/** Work that waits until it is let go. */
function heldWork() {
  const [started, gate] = [[] as string[], Promise.withResolvers<void>()];
  onTestFinished(() => gate.resolve());
  function work(id: string): Promise<void> {
    started.push(id);
    return gate.promise;
  }
  return { started, letGo: gate.resolve, work };
}

test("a second core doubles the rows under way, and no row is in both", async ({ shop }) => {
  await placeOrders(shop, 20);
  const second = await openCore(shop.environment, shop.clock, []);
  onTestFinished(() => second.close());
  const { started, letGo, work } = heldWork();

  const runs = [shop.core(), shop.core(), second].map((core) => workThrough(core, rows, work));
  await expect.poll(() => started.length).toBeGreaterThanOrEqual(16);
  expect([started.length, new Set(started).size, await shop.database.count("leases")]).toEqual([16, 16, 16]);

  letGo();
  await Promise.all(runs);
  expect([new Set(started).size, await shop.database.count("leases")]).toEqual([20, 0]);
});

test("a row that is slow, fails or is locked holds up no other, in its run or the next", async ({ shop }) => {
  const [slow, failing, locked, ...others] = await placeOrders(shop, 20);
  const locker = await connect(shop.database.url);
  onTestFinished(() => locker.end());
  await locker.query(`BEGIN; SELECT FROM orders WHERE id = '${locked}' FOR UPDATE`);
  const held = heldWork();
  const done: string[] = [];
  async function work(id: string): Promise<void> {
    if (id === failing) throw new Error("planted");
    if (id === slow) await held.work(id);
    else done.push(id);
  }

  const first = workThrough(shop.core(), rows, work);
  await expect.poll(() => done.toSorted()).toEqual(others.toSorted());
  await expect.poll(() => shop.database.count("leases")).toBe(1);
  await workThrough(shop.core(), rows, work);

  expect([done.length, held.started]).toEqual([2 * others.length, [slow]]);
  held.letGo();
  await first;
});

test("the claim of a core that hangs lapses", async ({ shop }) => {
  await placeOrders(shop, 1);
  const [hung, later] = [heldWork(), heldWork()];
  later.letGo();
  const first = workThrough(shop.core(), rows, hung.work);
  await expect.poll(() => hung.started).toHaveLength(1);

  shop.clock.advance(minute);
  await workThrough(shop.core(), rows, later.work);

  expect(later.started).toEqual(hung.started);
  hung.letGo();
  await first;
});

test("a subscriber that hangs delays no other", async ({ shop }) => {
  const hanging = heldWork();
  const healthy = await startReceiver();
  for (const url of [await serve(() => hanging.work("").then(() => new Response())), healthy.url])
    await shop.call(api.createWebhookEndpoint, { body: { url, event_types: ["order.paid"] } });
  const stop = startScheduler(
    shop.core(),
    shop.core().jobs.filter(({ name }) => name === "deliver_webhooks"),
  );

  for (const index of times(10, Number)) {
    await shop.buy({ customer: `buyer-${index}` });
    await expect.poll(() => healthy.received).toHaveLength(index + 1);
  }

  expect(await shop.database.count("webhook_attempts WHERE outcome <> 'delivered'")).toBe(0);
  hanging.letGo();
  await stop();
});

test("a seller whose call hangs delays no other", async ({ shop, stripe }) => {
  for (const seller of ["first", "second"]) {
    await shop.seller(seller, { hold_days: 0 });
    await shop.buy({ lines: [goods(seller, 5000)] });
  }
  const hold = stripe.hold({ method: "POST", path: "/v1/transfers" });

  const paying = shop.runJobs("pay_sellers");
  await expect.poll(() => shop.database.count("transfers WHERE state = 'succeeded'")).toBe(1);
  hold.release();
  await paying;

  expect(await shop.database.count("transfers WHERE state = 'succeeded'")).toBe(2);
});

test("a delivery that was sent and cannot be recorded waits before it is sent again", async ({ shop }) => {
  const { url, received } = await startReceiver();
  await shop.call(api.createWebhookEndpoint, { body: { url, event_types: ["order.paid"] } });
  await shop.buy();
  const mend = await shop.database.breakInserts("webhook_attempts");

  for (const _ of times(3, String)) await shop.runJobs("deliver_webhooks");
  expect(received).toHaveLength(1);

  await mend();
  await shop.pass(minute, "deliver_webhooks");
  expect([received.length, await shop.database.count("webhook_deliveries WHERE state = 'pending'")]).toEqual([2, 0]);
});
