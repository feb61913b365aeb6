import { day, minute } from "@harness/core.ts";
import { violating } from "@harness/database.ts";
import { outcomesOf, refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

async function orderByTransfer(shop: Shop) {
  const order = await shop.order({ provider: "manual" });
  const params = { reference: String(order.bank_transfer?.reference) };
  return {
    order,
    params,
    approve: (amountMinor = 5000) =>
      shop.call(api.approveManualPayment, { params, body: { currency: "EUR", amount_minor: amountMinor } }),
    reject: () => shop.call(api.rejectManualPayment, { params, body: { reason: "Never came" } }),
  };
}

test("a transfer waits for days under a checked reference, and settles into the bank when approved", async ({
  shop,
  stripe,
}) => {
  const { order, params, approve } = await orderByTransfer(shop);
  expect(BigInt(`${params.reference.slice(4)}2715${params.reference.slice(2, 4)}`) % 97n).toBe(1n);
  await expect(shop.openPage(order)).rejects.toMatchObject(refused("wrong_provider"));
  await shop.pass(13 * day);
  const typed = params.reference.toLowerCase().replaceAll(/.{4}/g, "$& ");
  expect(
    (await shop.call(api.listManualPayments, { query: { reference: typed, state: "awaited" } })).data,
  ).toMatchObject([{ order_id: order.id }]);

  expect([await approve(), await approve()]).toMatchObject([{ state: "paid" }, { state: "paid" }]);
  expect([await shop.balances(), await shop.findings()]).toEqual([{ bank: 5000, sales: -5000 }, []]);
  expect(stripe.requests().filter(({ method }) => method === "POST")).toEqual([]);
});

test("of an approval and a rejection at once, one stands", async ({ shop }) => {
  const { approve, reject, order } = await orderByTransfer(shop);
  expect(await outcomesOf([approve(), reject()])).toEqual({ done: 1, already_decided: 1 });
  await expect(shop.database.sql("INSERT INTO manual_decisions SELECT * FROM manual_decisions")).rejects.toMatchObject(
    violating("manual_decisions_pkey"),
  );
  expect(["paid", "failed"]).toContain(await shop.state(order));
});

test("a transfer that comes after its window still settles", async ({ shop }) => {
  const { order, approve } = await orderByTransfer(shop);
  await shop.pass(14 * day);
  expect([await shop.state(order), (await approve()).state]).toEqual(["expired", "paid"]);
});

test("a wrong amount fails the order, and an operator sends it back", async ({ shop }) => {
  const { approve } = await orderByTransfer(shop);
  expect(await approve(4500)).toMatchObject({ state: "failed", payments: [{ unapplied_reason: "underpaid" }] });
  await shop.pass(minute);
  const [refund] = (await shop.call(api.listRefunds)).data;
  expect([refund?.state, await shop.notices(), await shop.balances()]).toEqual([
    "pending",
    ["refund_to_send"],
    { bank: 4500, refunds_payable: -4500 },
  ]);

  const complete = (outcome: "succeeded" | "failed") =>
    shop.call(api.completeRefund, { params: { id: String(refund?.id) }, body: { outcome, reason: "Bank statement" } });
  await complete("succeeded");
  expect([await shop.notices(), await shop.balances()]).toEqual([[], {}]);
  await complete("failed");
  expect([await shop.balances(), await shop.findings()]).toEqual([{ bank: 4500, unapplied_payments: -4500 }, []]);
  await expect(complete("succeeded")).rejects.toMatchObject(refused("already_decided"));
});

test("a browser can choose a transfer only where the shop has said how to make one", async ({ shop }) => {
  await shop.stock("poster", 5);
  const browser = await shop.browser("buyer");
  const open = () =>
    browser(api.buyerOpenCheckout, { body: { currency: "EUR", lines: [{ sku: "poster" }], provider: "manual" } });
  await expect(open()).rejects.toMatchObject(refused("wrong_provider"));

  await shop.restart({ BANK_TRANSFER_INSTRUCTIONS: "Pay to our account" });
  const order = await browser(api.buyerConfirmCheckout, { body: { checkout_id: (await open()).id } });
  expect(order.bank_transfer).toMatchObject({ instructions: "Pay to our account" });
  expect(await browser(api.buyerCancelOrder, { params: { id: order.id } })).toMatchObject({
    state: "cancelled",
    bank_transfer: null,
  });
});
