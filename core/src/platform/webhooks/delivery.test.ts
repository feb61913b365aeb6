import { day, minute } from "@harness/core.ts";
import { startReceiver } from "@harness/servers.ts";
import { refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { Webhook } from "standardwebhooks";
import { expect } from "vitest";

async function subscribe(shop: Shop) {
  const receiver = await startReceiver();
  const endpoint = await shop.call(api.createWebhookEndpoint, {
    body: { url: receiver.url, event_types: ["order.paid"] },
  });
  const verified = (secret = endpoint.secret) =>
    receiver.received.map(({ body, headers }) => new Webhook(String(secret)).verify(body, headers));
  return { receiver, endpoint, verified };
}

test("a paid order reaches the shop signed, with its reference and metadata and no contact details", async ({
  shop,
}) => {
  const { receiver, verified } = await subscribe(shop);
  const order = await shop.buy({ reference: "cart-7", metadata: { gift: "yes" }, buyer: { email: "a@example.com" } });

  await Promise.all(times(3, () => shop.runJobs("deliver_webhooks")));

  expect(verified().map((body) => api.webhookBody("order.paid").parse(body))).toMatchObject([
    {
      id: order.fulfilment?.event_id,
      data: { order: { id: order.id, reference: "cart-7", metadata: { gift: "yes" } } },
    },
  ]);
  expect(receiver.received[0]?.body).not.toMatch(/@|https?:/);
  expect((await shop.read(order)).fulfilment?.state).toBe("delivered");
});

test("a service that stays down is tried ten times under one id, then waits to be resent", async ({ shop }) => {
  const { receiver } = await subscribe(shop);
  receiver.status = 503;
  const order = await shop.buy();
  const params = { id: String(order.fulfilment?.event_id) };

  await shop.runJobs("deliver_webhooks");
  await shop.runJobs("deliver_webhooks");
  expect(receiver.received).toHaveLength(1);
  for (const _ of times(12, String)) await shop.pass(day, "deliver_webhooks");
  expect((await shop.read(order)).fulfilment?.state).toBe("failed");
  expect(await shop.notices()).toEqual(["delivery_failed"]);

  receiver.status = 200;
  await shop.call(api.resendWebhookEvent, { params });
  await shop.runJobs("deliver_webhooks");

  expect(receiver.received.map(({ headers }) => headers["webhook-id"])).toEqual(times(11, () => params.id));
  const { deliveries } = await shop.call(api.getWebhookEvent, { params });
  expect(deliveries[0]?.attempts.map(({ status }) => status)).toEqual([...times(10, () => 503), 200]);
  expect(await shop.notices()).toEqual([]);
});

test("a redirect is a failure and is not followed", async ({ shop }) => {
  const { receiver } = await subscribe(shop);
  receiver.status = 307;
  const order = await shop.buy();
  await shop.runJobs("deliver_webhooks");

  expect(receiver.received).toHaveLength(1);
  expect((await shop.read(order)).fulfilment?.state).toBe("pending");
});

test("an order paid while nobody listened is reported, and can be sent later", async ({ shop }) => {
  const order = await shop.buy();
  const params = { id: String(order.fulfilment?.event_id) };
  expect((await shop.call(api.listNotices)).data).toMatchObject([{ kind: "fulfilment_unsent" }]);
  await expect(shop.call(api.resendWebhookEvent, { params })).rejects.toMatchObject(refused("no_endpoint"));

  const { verified } = await subscribe(shop);
  const unsent = await shop.call(api.listWebhookEvents, { query: { type: "order.paid", delivery: "unsent" } });
  await shop.call(api.resendWebhookEvent, { params });
  await shop.runJobs("deliver_webhooks");

  expect(unsent.data).toMatchObject([params]);
  expect(verified()).toMatchObject([params]);
});

test("for a day after a rotation both secrets verify, and then only the new one", async ({ shop }) => {
  const { endpoint, verified } = await subscribe(shop);
  const { secret } = await shop.call(api.rotateWebhookSecret, { params: { id: endpoint.id } });
  await shop.buy();
  await shop.runJobs("deliver_webhooks");
  expect([verified().length, verified(secret).length]).toEqual([1, 1]);

  await shop.buy();
  await shop.pass(day + minute, "deliver_webhooks");
  expect(verified(secret)).toHaveLength(2);
  expect(() => verified()).toThrow("No matching signature");
});

test("a disabled endpoint is sent nothing more, and what it missed is reported", async ({ shop }) => {
  const { receiver, endpoint } = await subscribe(shop);
  await shop.buy();
  await shop.call(api.disableWebhookEndpoint, { params: { id: endpoint.id } });
  await shop.runJobs("deliver_webhooks");
  expect([receiver.received, await shop.notices()]).toEqual([[], ["delivery_failed"]]);
});

test("the wrong encryption key stops start-up", async ({ shop }) => {
  await subscribe(shop);
  await expect(shop.restart({ APP_DATA_ENCRYPTION_KEY: Buffer.alloc(32, 2).toString("base64") })).rejects.toThrow(
    /^APP_DATA_ENCRYPTION_KEY: /,
  );
});
