import { day, hour } from "@harness/core.ts";
import { refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const poster = { lines: [{ sku: "poster" }] };
const stock = (shop: Shop) => shop.call(api.getStock, { params: { sku: "poster" } });

async function payByDebit(shop: Shop) {
  await shop.stock("poster", 1);
  const checkout = await shop.checkOut(poster);
  await shop.stripe.pay(checkout.session, { method: "delayed" });
  await shop.stripe.deliver();
  return checkout;
}

test.for(["natural", "reverse"] as const)("a decline is history, with events in %s order", async (order, { shop }) => {
  const checkout = await shop.checkOut();
  await shop.stripe.decline(checkout.session);
  await shop.stripe.pay(checkout.session);
  await shop.stripe.deliver({ order });

  expect(await shop.state(checkout.order)).toBe("paid");
  const history = await shop.call(api.getOrderHistory, { params: { id: checkout.order.id } });
  expect(history.states.map(({ state }) => state)).toEqual(["pending", "paid"]);
  const [first, ...later] = history.payment_events.map(({ result }) => result);
  expect([first, new Set(later)]).toEqual(["settled", new Set(["unchanged"])]);
});

test("a decline frees nothing while the page is open", async ({ shop, stripe }) => {
  await shop.stock("poster", 1);
  const { order, session } = await shop.checkOut(poster);
  await stripe.decline(session);
  await stripe.deliver();

  expect([await shop.state(order), await stock(shop)]).toEqual(["pending", { on_hand: 1, held: 1 }]);
  const history = await shop.call(api.getOrderHistory, { params: { id: order.id } });
  expect(history.payment_events).toContainEqual(expect.objectContaining({ type: "declined" }));
});

test("a bank debit grants nothing for three days, outlives the sweep, then settles", async ({ shop, stripe }) => {
  const { order, session } = await payByDebit(shop);
  await shop.pass(3 * day);
  expect(await shop.read(order)).toMatchObject({ state: "processing", fulfilment: null });
  expect([await shop.balances(), await stock(shop)]).toEqual([{}, { on_hand: 1, held: 1 }]);
  await expect(shop.call(api.cancelOrder, { params: { id: order.id } })).rejects.toMatchObject(
    refused("order_not_pending"),
  );

  await stripe.finishDelayed(session, "succeeded");
  await stripe.deliver({ copies: 2 });

  expect([await shop.state(order), await stock(shop)]).toEqual(["paid", { on_hand: 0, held: 0 }]);
});

test("a bank debit that fails frees the stock", async ({ shop, stripe }) => {
  const { order, session } = await payByDebit(shop);
  await stripe.finishDelayed(session, "failed");
  await stripe.deliver();

  expect([await shop.state(order), await stock(shop)]).toEqual(["failed", { on_hand: 1, held: 0 }]);
  expect(await shop.balances()).toEqual({});
});

test("a bank debit whose event never comes is found by asking", async ({ shop, stripe }) => {
  const { order, session } = await payByDebit(shop);
  await stripe.finishDelayed(session, "succeeded");
  stripe.forget();
  await shop.pass(6 * hour, "finish_intents");
  expect(await shop.state(order)).toBe("paid");
});

test("an order can rule out slow methods", async ({ shop, stripe }) => {
  const { session } = await shop.checkOut({ allow_delayed_payment: false });
  await expect(stripe.pay(session, { method: "delayed" })).rejects.toThrow(/exclu|offer/i);
});

test.for([
  ["underpaid", { amount: 4999, currency: "eur" }],
  ["overpaid", { amount: 5001, currency: "eur" }],
  ["wrong_currency", { amount: 5000, currency: "usd" }],
] as const)("a payment that is %s grants nothing, and is owed back", async ([reason, paid], { shop, stripe }) => {
  const { order, session } = await shop.checkOut();
  await stripe.pay(session, paid);
  await stripe.deliver({ copies: 2 });

  expect(await shop.read(order)).toMatchObject({
    state: "pending",
    paid_minor: 0,
    fulfilment: null,
    payments: [{ amount_minor: paid.amount, unapplied_reason: reason }],
  });
  expect(await shop.balances(paid.currency.toUpperCase())).toMatchObject({ unapplied_payments: -paid.amount });
  expect(await shop.notices()).toEqual(["unapplied_payment"]);
});

test("a reader whose lease lapsed cannot put back what it read", async ({ shop, stripe }) => {
  const { order, session } = await payByDebit(shop);
  const hold = stripe.hold({ method: "GET", path: "/v1/checkout", when: "after" });
  const stale = shop.call(api.refreshOrder, { params: { id: order.id } }).catch((error: unknown) => error);
  await hold.reached;
  shop.clock.advance(hour);
  await stripe.finishDelayed(session, "failed");
  await stripe.deliver();
  hold.release();

  expect(await stale).toMatchObject(refused("unavailable"));
  expect(await shop.database.sql("SELECT state FROM payment_intents")).toEqual([{ state: "failed" }]);
});

test("a bank debit of the wrong amount fails its order", async ({ shop, stripe }) => {
  const { order, session } = await shop.checkOut();
  await stripe.pay(session, { method: "delayed", amount: 4000 });
  await stripe.deliver();
  await stripe.finishDelayed(session, "succeeded");
  await stripe.deliver();

  expect(await shop.read(order)).toMatchObject({ state: "failed", payments: [{ unapplied_reason: "underpaid" }] });
});

test("a delayed payment is given up after 30 days, and still settles if it comes", async ({ shop, stripe }) => {
  const { order, session } = await payByDebit(shop);
  await shop.pass(30 * day, "finish_intents");
  expect([await shop.state(order), await stock(shop)]).toEqual(["failed", { on_hand: 1, held: 0 }]);

  const before = shop.clock.now();
  await stripe.finishDelayed(session, "succeeded");
  await stripe.deliver();
  expect(new Date(String((await shop.read(order)).paid_at)) >= before).toBe(true);
});
