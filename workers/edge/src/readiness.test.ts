import { startOwnEdge } from "@harness/edge.ts";
import { test } from "@harness/hosts.ts";
import { madeUpEvent, postWebhook } from "@harness/webhooks.ts";
import { expect } from "vitest";

async function readiness({ url }: { url: string }) {
  const response = await fetch(`${url}/readyz`);
  return [response.status, await response.json()];
}

test("/readyz tries both steps of a delivery, says which one fails, and stores nothing", async ({ shop }) => {
  expect(await readiness(shop.edge)).toMatchObject([200, { core: "ok", database: "ok" }]);
  expect(await shop.database.count("stripe_events")).toBe(0);

  const mend = await shop.database.breakInserts("stripe_events");
  expect(await readiness(shop.edge)).toEqual([503, { core: "ok", database: "P0001", connection_mark: null }]);
  await mend();

  shop.edge.routeTo(() => Response.json({ code: "not_found", detail: "Some other service" }, { status: 404 }));
  expect(await readiness(shop.edge)).toMatchObject([503, { core: "answered_404", database: "ok" }]);
});

test("/readyz is rate limited, and webhooks are not", async ({ shop }) => {
  const edge = await startOwnEdge(shop.edge, { requestsPerMinute: 1 });

  // Of three calls, at least two fall in one period.
  const statuses = [await readiness(edge), await readiness(edge), await readiness(edge)].map(([status]) => status);

  expect(statuses).toContain(429);
  expect((await postWebhook(edge, madeUpEvent("customer.updated", {}))).status).toBe(200);
});
