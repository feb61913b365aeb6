import { existsSync } from "node:fs";
import { shopOrigin } from "@harness/edge.ts";
import { item, returnUrls } from "@harness/shop.ts";
import { expect, onTestFinished, test, vi } from "vitest";
import { assertPortsFree, portsFrom } from "../../cli/src/stack/plan.ts";
import { createClient } from "./client.ts";
import { startTestStack } from "./testing.ts";

test("a test stack starts empty, ignores the shop's own settings, obeys its controls and leaves nothing", async () => {
  vi.stubEnv("DATABASE_URL", "the shop's own");
  vi.stubEnv("STRIPE_SECRET_KEY", "sk_live_1");
  const stack = await startTestStack({ origins: [shopOrigin] }).finally(() => vi.unstubAllEnvs());
  onTestFinished(() => stack.stop());
  const client = createClient({ url: stack.coreUrl, apiKey: stack.apiKey });
  const lists = await Promise.all([client.listProducts(), client.listWebhookEndpoints(), client.listOrders()]);
  expect(lists.flatMap(({ data }): unknown[] => data)).toEqual([]);

  const placed = await client.createOrder({ body: { currency: "EUR", lines: [item(5000)] } });
  const params = { id: placed.id };
  await expect(stack.pay(placed)).rejects.toThrow("Pass the answer of payOrder");
  const order = await client.payOrder({ params, body: returnUrls });
  await expect(stack.stripe("decline", { session: "cs_1" })).rejects.toThrow(
    /refused decline.*unknown parameter: session/,
  );
  await stack.pay(order);
  expect(await client.getOrder({ params })).toMatchObject({ state: "paid" });

  const chargeId = await stack.stripe("chargeOf", { sessionId: stack.sessionOf(order) });
  await stack.stripe("refundFromDashboard", { chargeId, amount: 500 });
  await expect.poll(() => client.getOrder({ params })).toMatchObject({ refunded_minor: 500 });

  expect(existsSync(stack.logPath)).toBe(true);
  await stack.stop();
  expect(existsSync(stack.logPath)).toBe(false);
  await assertPortsFree(portsFrom(Number(new URL(stack.edgeUrl).port)));
});

test("a setting that is wrong is named", async () => {
  await expect(startTestStack({ settings: { LOG_LEVEL: "loud" } })).rejects.toThrow(/did not start.*LOG_LEVEL/s);
  await expect(startTestStack({ settings: { STRIPE_SECRET_KEY: "" } })).rejects.toThrow("only to the simulator");
});
