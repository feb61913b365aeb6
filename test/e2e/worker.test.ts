import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { startOwnEdge } from "@harness/edge.ts";
import { test } from "@harness/shop.ts";
import { madeUpEvent, postWebhook } from "@harness/webhooks.ts";
import { rootDirectory, workerBundlePath } from "@moneyspine/cli/paths";
import { checkoutRequestsPerMinute, workerRuntime } from "@moneyspine/cli/stack/edge";
import { expect } from "vitest";

test("a bad checkout setting is named by /healthz, and does not stop events being recorded", async ({ shop }) => {
  const edge = await startOwnEdge(shop.edge, { variables: { ALLOWED_ORIGINS: "shop.example.com" } });

  expect(await (await fetch(`${edge.url}/healthz`)).json()).toMatchObject({
    detail: "ALLOWED_ORIGINS: must list origins",
  });
  expect((await postWebhook(edge, madeUpEvent("customer.updated", {}))).status).toBe(200);
});

test("the local Worker runs as wrangler.toml deploys it", () => {
  const deployed = readFileSync(join(rootDirectory, "wrangler.toml"), "utf8");

  expect(deployed).toContain(`compatibility_date = "${workerRuntime.compatibilityDate}"`);
  expect(deployed).toContain(`compatibility_flags = ${JSON.stringify(workerRuntime.compatibilityFlags)}`);
  expect(deployed).toContain(`limit = ${checkoutRequestsPerMinute}, period = 60`);
});

test("the bundle is under 120 kB gzipped", () => {
  expect(gzipSync(readFileSync(workerBundlePath)).byteLength).toBeLessThan(120_000);
});
