import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { startOwnEdge } from "@harness/edge.ts";
import { onServe as test } from "@harness/hosts.ts";
import { times } from "@harness/shop.ts";
import { madeUpEvent, postWebhook } from "@harness/webhooks.ts";
import * as api from "@moneyspine/contract/api";
import { ownEdgeKey } from "@moneyspine/core/own-edge-key";
import { expect } from "vitest";

const inboxConnections = "pg_stat_activity WHERE datname = current_database() AND application_name = 'moneyspine-edge'";
const event = () => madeUpEvent("customer.updated", {});

/** Sends the path as it is written, which `fetch` would normalise first. */
async function statusOf(url: string, path: string, credential: string) {
  const request = get(url, { path, headers: { authorization: `Bearer ${credential}` } });
  const [response] = (await once(request, "response")) as [IncomingMessage];
  return response.resume().statusCode;
}

test("the public port has neither the service API nor the console, whatever the credential", async ({ shop }) => {
  const { token } = await shop.call(api.createCustomerToken, { params: { external_id: "buyer" } });
  const paths = ["/v1/orders", "/console", "/console/sign-in", "/openapi.json"];
  // The HTTP adapter refuses the last two outright.
  const prefixes = { "": 404, "/v1/checkout/../..": 404, "/v1/checkout/%2e%2e/%2E%2E": 400, "/v1/seller/..\\..": 400 };

  expect(await statusOf(shop.edge.url, "/v1/checkout/orders", token)).toBe(200);
  for (const [prefix, status] of Object.entries(prefixes)) {
    for (const path of paths.map((end) => prefix + end)) {
      const answers = [token, shop.apiKey].map((credential) => statusOf(shop.edge.url, path, credential));
      expect(await Promise.all(answers), path).toEqual([status, status]);
    }
  }
});

test("the app's key has the Worker's scope alone, and is in no log", async ({ shop }) => {
  expect((await postWebhook(shop.edge, event())).status).toBe(200);

  expect(await statusOf(shop.edge.coreUrl, "/v1/orders", ownEdgeKey)).toBe(403);
  await expect.poll(() => shop.edge.logs.join()).toContain("/webhooks/stripe");
  expect([...shop.logs, ...shop.edge.logs].join()).not.toMatch(/msk_|whsec_/);
});

test("deliveries share a connection, and one that is lost is replaced", async ({ shop }) => {
  for (const one of times(5, event)) await postWebhook(shop.edge, one);
  expect(await shop.database.count(inboxConnections)).toBe(1);

  const block = await shop.database.blockWrites("stripe_events");
  const cutOff = postWebhook(shop.edge, event());
  await block.reached();
  await block.cutWaiters();
  await block.release();

  expect(await cutOff).toMatchObject({ status: 500, body: { code: "event_not_recorded" } });
  expect((await postWebhook(shop.edge, event())).status).toBe(200);
});

test("an event is committed before the core hears of it, also on a connection that /readyz used", async ({ shop }) => {
  await fetch(`${shop.edge.url}/readyz`);
  shop.edge.routeTo(async () =>
    Response.json({ duplicate: false, outcome: await shop.database.count("stripe_events") }),
  );

  expect((await postWebhook(shop.edge, event())).body).toEqual({ duplicate: false, outcome: "1" });
});

test("a forwarding header names the client only behind a trusted proxy", async ({ shop }) => {
  async function statusesBehind(proxies: string) {
    const edge = await startOwnEdge(shop.edge, { requestsPerMinute: 1, variables: { EDGE_TRUSTED_PROXIES: proxies } });
    const from = (address: string) =>
      fetch(`${edge.url}/v1/checkout/orders`, { headers: { "x-forwarded-for": address, "cf-connecting-ip": address } });
    // Of three calls, at least two fall in one period.
    return new Set((await Promise.all(times(3, (i) => from(`192.0.2.${i}`)))).map(({ status }) => status));
  }

  expect(await statusesBehind("0")).toEqual(new Set([401, 429]));
  expect(await statusesBehind("1")).toEqual(new Set([401]));
});
