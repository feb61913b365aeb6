import { runCommand } from "@harness/command.ts";
import { day } from "@harness/core.ts";
import { startReceiver } from "@harness/servers.ts";
import { test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

test("maintenance refuses new orders and holds provisioning back, while money still settles and goes back", async ({
  shop,
  stripe,
}) => {
  const receiver = await startReceiver();
  await shop.call(api.createWebhookEndpoint, {
    body: { url: receiver.url, event_types: ["order.paid", "refund.created"] },
  });
  const received = () => receiver.received.map(({ body }) => (JSON.parse(body) as { type: string }).type);
  const { order, session } = await shop.checkOut();
  await runCommand(["maintenance", "on", "--reason", "Back at noon"], shop.environment);

  await expect(shop.order()).rejects.toMatchObject({ status: 503, message: "maintenance: Back at noon" });
  await stripe.pay(session);
  await stripe.deliver();
  await shop.refund(order, { currency: "EUR", amount_minor: 100 });
  await shop.pass(5 * day);
  expect(received()).toEqual(["refund.created"]);

  await shop.call(api.setMaintenance, { body: { on: false, reason: "Done" } });
  await shop.runJobs();
  expect([received(), await shop.database.count("webhook_attempts")]).toEqual([["refund.created", "order.paid"], 2]);
});
