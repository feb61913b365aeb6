import { startOwnEdge } from "@harness/edge.ts";
import { serve } from "@harness/servers.ts";
import { test, type Shop } from "@harness/shop.ts";
import { madeUpEvent, postWebhook } from "@harness/webhooks.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

/** The statuses of a webhook and of a browser's call, for which the Worker also fetches the core's public keys. */
async function useBothDoors(shop: Shop, edge: { url: string }): Promise<number[]> {
  const { token } = await shop.call(api.createCustomerToken, { params: { external_id: "buyer" } });
  const browsing = await fetch(`${edge.url}/v1/checkout/orders`, { headers: { authorization: `Bearer ${token}` } });
  return [(await postWebhook(edge, madeUpEvent("customer.updated", {}))).status, browsing.status];
}

test("with a service binding, every call to the core goes through it", async ({ shop }) => {
  const edge = await startOwnEdge(shop.edge, {
    coreService: new URL(shop.edge.coreUrl).host,
    variables: { CORE_URL: await serve(() => new Response("The public route", { status: 403 })) },
  });

  expect(await useBothDoors(shop, edge)).toEqual([200, 200]);
});

test("with a service token, every call to the core carries it, and no log does", async ({ shop }) => {
  const secret = "the-access-secret";
  const access = await serve((request) =>
    request.headers.get("cf-access-client-id") === "worker.access" &&
    request.headers.get("cf-access-client-secret") === secret
      ? shop.core().app.fetch(request)
      : new Response("Sign in", { status: 403 }),
  );
  const edge = await startOwnEdge(shop.edge, {
    variables: { CORE_URL: access, CORE_ACCESS_CLIENT_ID: "worker.access", CORE_ACCESS_CLIENT_SECRET: secret },
  });

  expect(await useBothDoors(shop, edge)).toEqual([200, 200]);
  expect([...shop.edge.logs, ...shop.logs].join()).not.toContain(secret);
});
