import { minute } from "@harness/core.ts";
import { refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const poster = { lines: [{ sku: "poster" }] };
const cancel = (shop: Shop, { id }: { id: string }) => shop.call(api.cancelOrder, { params: { id } });
const sweep = (shop: Shop, minutes: number) => shop.pass(minutes * minute, "expire_orders", "finish_intents");

async function holdLastPoster(shop: Shop) {
  await shop.stock("poster", 1);
  return shop.checkOut(poster);
}

test("the sweep asks Stripe first, and settles what was paid at the last minute", async ({ shop, stripe }) => {
  const { order, session } = await shop.checkOut();
  await sweep(shop, 29);
  await stripe.pay(session);
  stripe.forget();
  await sweep(shop, 2);
  expect(await shop.state(order)).toBe("paid");
});

test("expiry closes the page at Stripe before it frees the stock", async ({ shop, stripe }) => {
  const { order, session } = await holdLastPoster(shop);
  stripe.fail({ method: "POST", path: /expire$/, times: 100, as: "unauthorized" });
  await sweep(shop, 31);
  await expect(shop.order(poster)).rejects.toMatchObject(refused("out_of_stock"));

  stripe.clearFaults();
  await sweep(shop, 2);

  expect(await shop.read(order)).toMatchObject({ state: "expired", payment_url: null });
  await expect(stripe.pay(session)).rejects.toThrow("expired");
  expect((await shop.order(poster)).state).toBe("pending");
});

test("an order that never had a page expires too, and says so", async ({ shop }) => {
  const order = await shop.order({ expires_in_seconds: 60, reference: "cart-1" });
  await sweep(shop, 1);

  await expect(shop.openPage(order)).rejects.toMatchObject(refused("order_not_pending"));
  const { data } = await shop.call(api.listWebhookEvents, { query: { reference: "cart-1" } });
  expect(data).toMatchObject([{ type: "order.expired", data: { order: { id: order.id, state: "expired" } } }]);
});

test("a late payment settles if the stock is still there", async ({ shop, stripe }) => {
  const { order, session } = await holdLastPoster(shop);
  await sweep(shop, 31);
  await stripe.pay(session, { force: true });
  await stripe.deliver();

  expect(await shop.state(order)).toBe("paid");
  expect(await shop.call(api.getStock, { params: { sku: "poster" } })).toEqual({ on_hand: 0, held: 0 });
});

test("a late payment for what was sold meanwhile is owed back, and nothing is oversold", async ({ shop, stripe }) => {
  const { order, session } = await holdLastPoster(shop);
  await sweep(shop, 31);
  await shop.buy({ ...poster, customer: "quicker" });
  await stripe.pay(session, { force: true });
  await stripe.deliver({ copies: 2 });

  expect(await shop.read(order)).toMatchObject({
    state: "expired",
    payments: [{ unapplied_reason: "no_longer_available" }],
  });
  expect(await shop.balances()).toMatchObject({ sales: -2000, unapplied_payments: -2000 });
});

test("cancelling closes the page and frees the stock, and a second click does no harm", async ({ shop, stripe }) => {
  const { order, session } = await holdLastPoster(shop);

  expect([(await cancel(shop, order)).state, (await cancel(shop, order)).state]).toEqual(["cancelled", "cancelled"]);
  await expect(stripe.pay(session)).rejects.toThrow("expired");
  expect((await shop.order(poster)).state).toBe("pending");
});

test("cancelling an order that turns out to be paid settles it instead", async ({ shop, stripe }) => {
  const { order, session } = await shop.checkOut();
  await stripe.pay(session);

  await expect(cancel(shop, order)).rejects.toThrow("The order is paid.");
  expect(await shop.balances()).toMatchObject({ sales: -5000 });
});

test("a cancellation that Stripe did not answer is finished by the job", async ({ shop, stripe }) => {
  const { order } = await shop.checkOut();
  stripe.fail({ method: "POST", path: /expire$/, as: "unauthorized" });
  await expect(cancel(shop, order)).rejects.toMatchObject(refused("provider_unavailable"));
  await expect(shop.openPage(order)).rejects.toThrow("being cancelled");

  await sweep(shop, 1);
  expect(await shop.state(order)).toBe("cancelled");
});

test("money for a cancelled order does not revive it", async ({ shop, stripe }) => {
  const { order, session } = await shop.checkOut();
  await cancel(shop, order);
  await stripe.pay(session, { force: true });
  await stripe.deliver();

  expect(await shop.read(order)).toMatchObject({
    state: "cancelled",
    payments: [{ unapplied_reason: "order_cancelled" }],
  });
});
