import { day, hour, minute } from "@harness/core.ts";
import { item, outcomesOf, refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const vat = { percent: "19", country: "DE", inclusive: true };
const part = (amountMinor: number) => ({ currency: "EUR", amount_minor: amountMinor });
const creating = { method: "POST", path: "/v1/refunds" } as const;
const states = async (shop: Shop) => (await shop.call(api.listRefunds)).data.map(({ state }) => state).toReversed();

async function buyFromSeller(shop: Shop) {
  await shop.seller("potter");
  return shop.buy({ lines: [{ ...item(5950), quantity: 2, seller: "potter", tax: vat }, item(3000)] });
}

test("refunds by line, by amount and of the rest return every leg exactly", async ({ shop }) => {
  const order = await buyFromSeller(shop);

  expect(await shop.refund(order, { lines: [{ position: 0, quantity: 1 }] })).toMatchObject({
    state: "succeeded",
    lines: [{ quantity: 1, amount_minor: 5950, legs: { tax_minor: 950, seller_minor: 4500, platform_minor: 500 } }],
  });
  expect((await shop.refund(order, part(1001))).lines).toMatchObject([
    { amount_minor: 665, quantity: 0 },
    { amount_minor: 336 },
  ]);
  expect(await shop.refund(order)).toMatchObject({ amount_minor: 7949, lines: [{ quantity: 1 }, { quantity: 1 }] });
  await expect(shop.refund(order)).rejects.toMatchObject(refused("nothing_to_refund"));

  expect(await shop.findings()).toEqual([]);
  expect(await shop.balances()).toEqual({ stripe_balance: -249, stripe_fees: 249 });
  expect(await shop.read(order)).toMatchObject({ paid_minor: 14_900, refunded_minor: 14_900 });
});

test("a preview shows the split and changes nothing", async ({ shop }) => {
  const order = await buyFromSeller(shop);
  const preview = await shop.call(api.previewRefund, { params: { id: order.id }, body: part(777) });
  expect(await states(shop)).toEqual([]);
  expect(await shop.refund(order, part(777))).toMatchObject(preview);
});

test("goodwill leaves the seller their share", async ({ shop }) => {
  await shop.refund(await buyFromSeller(shop), { goodwill: true });
  expect(await shop.balances()).toMatchObject({ seller_payable: -9000, adjustments: 9000 });
});

test("refunded units go back on sale only when asked", async ({ shop }) => {
  await shop.stock("poster", 5);
  const order = await shop.buy({ lines: [{ sku: "poster", quantity: 3 }] });
  await shop.refund(order, { lines: [{ position: 0, quantity: 1 }] });
  await shop.refund(order, { restock: true });
  expect(await shop.call(api.getStock, { params: { sku: "poster" } })).toEqual({ on_hand: 4, held: 0 });
});

test("part of one line is refunded by amount, and the answer and the preview say what is restocked", async ({
  shop,
}) => {
  await shop.stock("poster", 5);
  const order = await shop.buy({ lines: [{ sku: "poster", quantity: 3 }, item(1000)] });
  const cases = [
    [{ currency: "EUR", lines: [{ position: 0, amount_minor: 500 }] }, [0]],
    [part(100), [0, 0]],
    [{ lines: [{ position: 0, quantity: 1 }] }, [1]],
    [{}, [2, 0]],
  ] satisfies [object, number[]][];
  for (const [terms, restocked] of cases) {
    const body = { ...terms, restock: true };
    const preview = await shop.call(api.previewRefund, { params: { id: order.id }, body });
    expect(preview.lines.map((line) => line.restocked_quantity)).toEqual(restocked);
    expect(await shop.refund(order, body)).toMatchObject(preview);
  }
  expect(await shop.call(api.getStock, { params: { sku: "poster" } })).toEqual({ on_hand: 5, held: 0 });
});

test("a line that cost nothing reverses whole, with the order's last cent", async ({ shop }) => {
  const order = await shop.buy({ lines: [item(1000), { ...item(700), discount_minor: 700 }] });
  await shop.refund(order, part(999));
  expect(await shop.balances()).toMatchObject({ promotions: 700, sales: -701 });
  await shop.refund(order, part(1));
  expect(await shop.balances()).not.toHaveProperty("promotions");
});

test("what cannot be refunded is refused before Stripe is called", async ({ shop, stripe }) => {
  const order = await shop.buy();
  for (const [body, refusal] of [
    [part(5001), refused("refund_too_large", "amount_minor")],
    [{ currency: "USD", amount_minor: 100 }, refused("currency_mismatch", "currency")],
    [{ amount_minor: 100 }, refused("invalid_request", "currency")],
    [part(0), refused("invalid_request", "amount_minor")],
    [{ lines: [{ position: 1 }] }, refused("invalid_line", "lines.0.position")],
    [{ lines: [{ position: 0, quantity: 2 }] }, refused("refund_too_large", "lines.0.quantity")],
  ] satisfies [Parameters<Shop["refund"]>[1], object][]) {
    await expect(shop.refund(order, body)).rejects.toMatchObject(refusal);
  }
  await expect(shop.refund(await shop.order())).rejects.toMatchObject(refused("order_not_paid"));
  await expect(shop.refund(await shop.buy({ customer: undefined }), { destination: "wallet" })).rejects.toMatchObject(
    refused("customer_required"),
  );
  expect([stripe.records().refund, await states(shop)]).toEqual([[], []]);
});

test("events that come before Stripe's answer make no second refund", async ({ shop, stripe }) => {
  const order = await shop.buy();
  const hold = stripe.hold({ ...creating, when: "after" });
  const refunding = shop.refund(order, part(1000));
  await hold.reached;
  // Past the lease, so that the events get their turn while the call is still out.
  shop.clock.advance(2 * minute);
  await stripe.deliver({ copies: 2 });
  hold.release();
  await outcomesOf([refunding]);

  expect([await states(shop), await shop.findings()]).toEqual([["succeeded"], []]);
  expect(await shop.balances()).toMatchObject({ sales: -4000 });
});

test.for(["lose_reply", "error_after", "error_before", "rate_limit"] as const)(
  "a call that ends in %s refunds once",
  async (as, { shop, stripe }) => {
    const order = await shop.buy();
    stripe.fail({ ...creating, as, times: 10 });
    await shop.refund(order, part(1000));
    stripe.clearFaults();
    stripe.forget();
    await shop.pass(25 * hour, "finish_refunds");

    expect([await states(shop), stripe.records().refund.length, await shop.findings()]).toEqual([["succeeded"], 1, []]);
  },
);

test("a crash between Stripe's answer and its record refunds once, under the same key or with none", async ({
  shop,
  stripe,
}) => {
  const { id } = await shop.buy();
  const request = () => shop.call(api.refundOrder, { params: { id }, body: part(1000), idempotencyKey: "once" });
  const hold = stripe.hold({ ...creating, when: "after" });
  const first = outcomesOf([request()]);
  await hold.reached;
  const mend = await shop.database.breakInserts("ledger_transactions");
  hold.release();
  expect(await first).toEqual({ internal_error: 1 });
  await mend();

  expect(await request()).toMatchObject({ state: "succeeded" });
  await shop.pass(8 * day);
  expect(await request()).toMatchObject({ state: "succeeded" });
  expect(stripe.records().refund).toHaveLength(1);
});

test.for([
  ["JPY", 500, 500],
  ["UGX", 10_000, 1_000_000],
  ["ISK", 1000, 100_000],
] as const)("%s is refunded in Stripe's units", async ([currency, ours, theirs], { shop, stripe }) => {
  await shop.refund(await shop.buy({ currency, lines: [item(ours)] }));
  expect([stripe.records().refund, await shop.findings()]).toMatchObject([[{ amount: theirs }], []]);
});

test("a refund at a worse rate leaves an exchange loss", async ({ shop, stripe }) => {
  stripe.setExchangeRate("usd", 0.92);
  const order = await shop.buy({ currency: "USD", lines: [item(10_000)] });
  stripe.setExchangeRate("usd", 0.94);
  await shop.refund(order);

  expect(await shop.findings()).toEqual([]);
  expect([await shop.balances("USD"), await shop.balances("EUR")]).toEqual([
    {},
    { fx: 200, stripe_fees: 163, stripe_balance: -363 },
  ]);
});
