import { randomBytes } from "node:crypto";
import { hour, minute } from "@harness/core.ts";
import { startReceiver } from "@harness/servers.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { sql } from "drizzle-orm";
import { expect } from "vitest";
import { createApiKey } from "../../platform/auth/api-keys.ts";
import { runIfDue } from "../../platform/jobs/job.ts";

async function scrape(shop: Shop): Promise<Record<string, number>> {
  const samples = (await shop.call(api.getMetrics)).matchAll(/^moneyspine_(\S+) (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, name = "", value]) => [name, Number(value)] as const));
}

test("metrics need a key, and the scraper's key reads nothing else", async ({ shop }) => {
  const key = { name: "Prometheus", scopes: ["metrics:read" as const] };
  const { secret } = await shop.core().transact((tx) => createApiKey(tx, randomBytes, key, "cli:test"));
  const get = (path: string, bearer = secret) =>
    fetch(shop.edge.coreUrl + path, { headers: { authorization: `Bearer ${bearer}` } });

  expect((await get("/v1/metrics")).headers.get("content-type")).toBe("text/plain; charset=utf-8");
  expect((await get("/v1/metrics", "")).status).toBe(401);
  expect((await get("/v1/orders")).status).toBe(403);
});

test("an event that keeps failing shows as lag, then as a dead letter", async ({ shop, stripe }) => {
  await stripe.pay((await shop.checkOut()).session);
  await shop.database.breakInserts("payments");
  await stripe.deliver({ types: ["checkout.session.completed"] });
  shop.clock.advance(hour);

  const waiting = await scrape(shop);
  expect(waiting).toMatchObject({ inbox_pending_events: 1, 'job_backlog{name="retry_events"}': 1 });
  expect(waiting.inbox_lag_seconds).toBeGreaterThanOrEqual(hour);

  for (let step = 0; step < 4; step++) await shop.pass(6 * hour, "retry_events");
  expect(await scrape(shop)).toMatchObject({
    inbox_lag_seconds: 0,
    inbox_pending_events: 0,
    inbox_dead_letters: 1,
    'open_notices{kind="event_dead_lettered"}': 1,
    'open_notices{kind="refund_failed"}': 0,
  });
});

test("a break and maintenance show", async ({ shop, stripe }) => {
  await shop.buy();
  expect(await scrape(shop)).toMatchObject({ reconciliation_timestamp_seconds: 0, maintenance: 0 });
  await shop.call(api.reconcile);
  expect(await scrape(shop)).toMatchObject({ reconciliation_breaks: 0 });

  stripe.tamper(String(stripe.records().balance_transaction[0]?.id), 1);
  const run = await shop.call(api.reconcile);
  await shop.call(api.setMaintenance, { body: { on: true, reason: "Looking into it" } });

  expect(await scrape(shop)).toMatchObject({
    reconciliation_breaks: 1,
    reconciliation_timestamp_seconds: Math.floor(Date.parse(String(run.finished_at)) / 1000),
    maintenance: 1,
  });
});

test("work that is due shows as backlog until its job has run", async ({ shop }) => {
  await shop.call(api.createWebhookEndpoint, { body: { url: (await startReceiver()).url } });
  await shop.buy();
  await shop.order();
  await shop.order();
  const [expiry, delivery] = ['job_backlog{name="expire_orders"}', 'job_backlog{name="deliver_webhooks"}'];
  const overdue = 'job_overdue_seconds{name="expire_orders"}';
  expect(await scrape(shop)).toMatchObject({ [expiry]: 0, [delivery]: 1 });

  shop.clock.advance(hour);
  const behind = await scrape(shop);
  expect(behind[expiry]).toBe(2);
  expect(behind[overdue]).toBeGreaterThanOrEqual(hour);

  for (const job of shop.core().jobs) await runIfDue(shop.core(), job);
  const caughtUp = await scrape(shop);
  expect(caughtUp).toMatchObject({ [expiry]: 0, [delivery]: 0 });
  expect(caughtUp[overdue]).toBeLessThan(30 * minute);
});

test("each backlog is counted from an index", async ({ shop }) => {
  const { jobs, transact, clock } = shop.core();
  const backlogs = jobs.flatMap(({ name, due }) => (due ? { name, rows: due(clock.now()) } : []));
  expect(backlogs.length).toBeGreaterThan(12);
  for (const { name, rows } of backlogs) {
    const plan = await transact(async (tx) => {
      await tx.execute(sql`SET LOCAL enable_seqscan = off`);
      return JSON.stringify((await tx.execute(sql`EXPLAIN ${rows}`)).rows);
    });

    expect(plan, name).not.toContain("Seq Scan");
  }
});
