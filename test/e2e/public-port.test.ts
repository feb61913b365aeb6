/** `moneyspine serve` with `EDGE_PORT`, as real processes. */
import { runCommand, startCommand } from "@harness/command.ts";
import { shopOrigin, webhookSecret } from "@harness/edge.ts";
import { test, type Shop } from "@harness/shop.ts";
import { madeUpEvent, postWebhook, stripeSignature } from "@harness/webhooks.ts";
import * as api from "@moneyspine/contract/api";
import type { Environment } from "@moneyspine/core";
import { expect } from "vitest";

const settingsOf = (shop: Shop, changes: Environment = {}) => ({
  ...shop.environment,
  PORT: "0",
  EDGE_PORT: "0",
  STRIPE_WEBHOOK_SECRETS: webhookSecret,
  ...changes,
});

async function servePublicly(shop: Shop) {
  const command = startCommand(["serve"], settingsOf(shop));
  const [, url = ""] = await command.printed(/"edge_url":"([^"]+)"/);
  return { ...command, url };
}

/** An order that has been paid at Stripe, and the event that says so. */
async function payment(shop: Shop) {
  await shop.postponeJobs(...shop.core().jobs.map(({ name }) => name));
  const { order, session } = await shop.checkOut();
  return { order, event: madeUpEvent("checkout.session.completed", await shop.stripe.pay(session)) };
}

test("two copies on one database settle a payment once, serve its buyer, and store no key", async ({ shop }) => {
  const { order, event } = await payment(shop);
  const keys = await shop.database.count("api_keys");
  const copies = await Promise.all([servePublicly(shop), servePublicly(shop)]);
  const { token } = await shop.call(api.createCustomerToken, { params: { external_id: "buyer" } });

  expect((await postWebhook(copies[0], event)).body).toEqual({ duplicate: false, outcome: "applied" });
  expect((await postWebhook(copies[1], event)).body).toEqual({ duplicate: true });

  for (const { url } of copies) {
    const headers = { authorization: `Bearer ${token}`, origin: shopOrigin };
    const orders = await fetch(`${url}/v1/checkout/orders`, { headers });
    expect(await orders.json()).toMatchObject({ data: [{ id: order.id, state: "paid" }] });
  }
  expect(await shop.balances()).toMatchObject({ sales: -5000 });
  expect(await shop.database.count("api_keys")).toBe(keys);
});

test("SIGTERM closes the port, and a delivery under way is recorded, applied and answered", async ({ shop }) => {
  const { order, event } = await payment(shop);
  const served = await servePublicly(shop);

  const block = await shop.database.blockWrites("stripe_events");
  const delivering = postWebhook(served, event);
  await block.reached();
  const stopped = served.stop();
  await served.printed(/"stopping"/);
  await expect(fetch(`${served.url}/healthz`)).rejects.toThrow("fetch failed");
  await block.release();

  expect(await delivering).toEqual({ status: 200, body: { duplicate: false, outcome: "applied" } });
  const { exitCode, stdout, stderr } = await stopped;
  expect([exitCode, await shop.state(order)]).toEqual([0, "paid"]);
  expect(stdout + stderr).not.toMatch(/msk_|whsec_|sk_test|postgres:/);
});

test("SIGTERM also waits for a delivery whose sender has hung up", async ({ shop }) => {
  const { order, event } = await payment(shop);
  const served = await servePublicly(shop);
  const body = JSON.stringify(event);
  const sender = new AbortController();

  const block = await shop.database.blockWrites("stripe_events");
  const headers = { "stripe-signature": stripeSignature(body) };
  const delivering = fetch(`${served.url}/webhooks/stripe`, { method: "POST", headers, body, signal: sender.signal });
  await block.reached();
  sender.abort();
  await expect(delivering).rejects.toThrow("aborted");
  const stopped = served.stop();
  await served.printed(/"stopping"/);
  await block.release();

  expect([(await stopped).exitCode, await shop.state(order)]).toEqual([0, "paid"]);
});

test("the secrets alone open no port, and a port with no secrets, or one in use, stops start-up", async ({ shop }) => {
  const [released, noSecrets, inUse] = await Promise.all([
    startCommand(["serve"], settingsOf(shop, { EDGE_PORT: undefined })).printed(/.*"listening".*/),
    runCommand(["serve"], settingsOf(shop, { STRIPE_WEBHOOK_SECRETS: undefined })),
    runCommand(["serve"], settingsOf(shop, { EDGE_PORT: new URL(shop.edge.coreUrl).port })),
  ]);

  expect(released[0]).not.toContain("edge_url");
  expect(noSecrets).toMatchObject({ exitCode: 2, stderr: "STRIPE_WEBHOOK_SECRETS: is needed with EDGE_PORT\n" });
  expect(inUse).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("EADDRINUSE") });
});
