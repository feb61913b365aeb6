import { day } from "@harness/core.ts";
import { item, refused, test, times, type OrderRequest, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const order = (shop: Shop, request: OrderRequest = {}) =>
  shop.call(api.createOrder, { idempotencyKey: "key", body: { currency: "EUR", lines: [item(500)], ...request } });

test("twenty copies of one request at once all get the first answer", async ({ shop }) => {
  const answers = await Promise.all(times(20, () => order(shop, { customer: "buyer" })));

  expect(answers).toEqual(times(20, () => answers[0]));
  expect(await shop.database.count("orders")).toBe(1);
});

test("other parameters under the same key are refused, and another order of the fields is not", async ({ shop }) => {
  const first = await order(shop, { metadata: { a: "1", b: "2" } });

  expect(await order(shop, { metadata: { b: "2", a: "1" } })).toEqual(first);
  await expect(order(shop, { lines: [item(501)] })).rejects.toMatchObject(refused("idempotency_key_reused"));
});

test("a key belongs to its caller", async ({ shop }) => {
  await shop.stock("poster", 10);
  const sending = { idempotencyKey: "key", body: { currency: "EUR", lines: [{ sku: "poster" }] } };

  const mine = await (await shop.browser("first"))(api.buyerOpenCheckout, sending);
  const theirs = await (await shop.browser("second"))(api.buyerOpenCheckout, sending);

  expect(theirs.id).not.toBe(mine.id);
});

test("a refusal is repeated, but a server's failure is not", async ({ shop }) => {
  const mend = await shop.database.breakInserts("order_lines");
  await shop.stock("poster", 0);
  const poster = { lines: [{ sku: "poster" }] };
  await expect(order(shop, poster)).rejects.toMatchObject(refused("internal_error"));

  await mend();
  await expect(order(shop, poster)).rejects.toMatchObject(refused("out_of_stock"));
  await shop.stock("poster", 1);
  await expect(order(shop, poster)).rejects.toMatchObject(refused("out_of_stock"));
});

test.for([{ customer: "buyer" }, {}])("an order's key outlives its stored answer (%j)", async (request, { shop }) => {
  const first = await order(shop, request);
  await shop.pass(8 * day, "sweep_retention");

  expect(await shop.database.count("idempotency_keys")).toBe(0);
  expect((await order(shop, request)).id).toBe(first.id);
});

test("secrets are not stored for replay", async ({ shop }) => {
  const sending = { idempotencyKey: "key", body: { url: "http://127.0.0.1:1/hook" } };
  const endpoint = await shop.call(api.createWebhookEndpoint, sending);
  const { token } = await shop.call(api.createCustomerToken, { idempotencyKey: "key", params: { external_id: "a" } });

  expect(await shop.call(api.createWebhookEndpoint, sending)).toEqual({ ...endpoint, secret: null });
  const stored = JSON.stringify(await shop.database.sql("SELECT * FROM idempotency_keys, webhook_endpoints"));
  expect(stored).not.toContain(endpoint.secret);
  expect(stored).not.toContain(token);
});
