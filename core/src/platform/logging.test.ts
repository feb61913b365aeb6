import { webhookSecret } from "@harness/edge.ts";
import { returnUrls, test } from "@harness/shop.ts";
import { madeUpEvent, postWebhook } from "@harness/webhooks.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

test("failures leave no secret, link or contact detail in logs or history", async ({ shop, stripe }) => {
  const email = "private@example.com";
  const buyer = { customer: email, buyer: { email } };
  const mendOrders = await shop.database.breakInserts("orders");
  await expect(shop.order(buyer)).rejects.toThrow("internal_error");
  await mendOrders();
  const { order, session } = await shop.checkOut(buyer);
  await (
    await shop.browser(email)
  )(api.buyerPayOrder, { params: { id: order.id }, body: returnUrls });
  await shop.database.breakInserts("payments");
  await stripe.pay(session);
  await stripe.deliver();
  stripe.fail({ method: "GET", path: "/v1/checkout", as: "unauthorized" });
  await expect(shop.call(api.refreshOrder, { params: { id: order.id } })).rejects.toThrow("provider_unavailable");
  await postWebhook(shop.edge, madeUpEvent("customer.updated", { email }), { authorization: "Basic cHJpdmF0ZQ" });
  await expect.poll(() => shop.edge.logs.join()).toContain("event_not_applied");

  const history = await shop.database.sql("SELECT to_jsonb(stripe_events) - 'body' FROM stripe_events");
  const written = [...shop.logs, ...shop.edge.logs, JSON.stringify(history)].join("\n");
  expect(written).toContain("planted fault");
  for (const secret of [email, shop.apiKey, "msk_", "sk_test", webhookSecret, "eyJ", "cHJpdmF0ZQ", stripe.url]) {
    expect(written).not.toContain(secret);
  }
});

test("one request id runs from the Worker's answer through both logs", async ({ shop }) => {
  const { token } = await shop.call(api.createCustomerToken, { params: { external_id: "buyer" } });
  const headers = { authorization: `Bearer ${token}`, "x-request-id": "chosen" };
  const id = (await fetch(`${shop.edge.url}/v1/checkout/orders`, { headers })).headers.get("x-request-id");

  const logged = (logs: string[]) => logs.map((line): unknown => JSON.parse(line));
  expect(id).toMatch(/^req_/);
  expect(logged(shop.logs)).toContainEqual(expect.objectContaining({ service: "core", request_id: id }));
  await expect
    .poll(() => logged(shop.edge.logs))
    .toContainEqual(expect.objectContaining({ service: "edge", request_id: id }));
});
