import { randomUUID } from "node:crypto";
import { day, minute } from "@harness/core.ts";
import { goods } from "@harness/marketplace.ts";
import { item, refused, test, times, type OrderRequest, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

type Difference = "wait" | "accept" | "return";

function transferOf(shop: Shop, order: { id: string; bank_transfer: { reference: string } | null }) {
  const params = { reference: String(order.bank_transfer?.reference) };
  const terms = (amountMinor: number, difference?: Difference) => ({
    currency: "EUR",
    amount_minor: amountMinor,
    difference,
    reason: "Statement",
  });
  return {
    order,
    params,
    approve: (amountMinor: number, difference?: Difference, idempotencyKey: string = randomUUID()) =>
      shop.call(api.approveManualPayment, { params, body: terms(amountMinor, difference), idempotencyKey }),
    correct: (amountMinor: number, difference?: Difference) =>
      shop.call(api.correctManualPayment, { params, body: terms(amountMinor, difference) }),
  };
}
const orderByTransfer = async (shop: Shop, request?: OrderRequest) =>
  transferOf(shop, await shop.order({ provider: "manual", ...request }));

async function sendRefunds(shop: Shop): Promise<number[]> {
  const { data } = await shop.call(api.listRefunds, { query: { state: "pending" } });
  for (const { id } of data)
    await shop.call(api.completeRefund, { params: { id }, body: { outcome: "succeeded", reason: "Sent" } });
  return data.map((refund) => refund.external_minor);
}

async function expectBooks(shop: Shop, balances: object, notices: string[] = []) {
  expect([await shop.balances(), await shop.notices(), await shop.findings()]).toEqual([balances, notices, []]);
}
const sold = { bank: 5000, sales: -5000 };

test("a transfer that comes in parts settles with the last, and a part that is sent again counts once", async ({
  shop,
}) => {
  const { approve, params } = await orderByTransfer(shop);
  await approve(2000, "wait");
  await shop.pass(day);
  expect((await shop.call(api.listManualPayments)).data).toMatchObject([
    { state: "awaited", awaits_rest: true, received: { amount_minor: 2000 } },
  ]);
  await expectBooks(shop, { bank: 2000, unapplied_payments: -2000 }, ["unapplied_payment"]);

  await expect(
    shop.call(api.approveManualPayment, { params, body: { currency: "EUR", amount_minor: 3000 } }),
  ).rejects.toMatchObject(refused("invalid_request", "Idempotency-Key"));
  await expect(approve(1500)).rejects.toMatchObject(refused("invalid_request", "difference"));
  for (const _ of times(2, String)) expect(await approve(1500, "wait", "second")).toMatchObject({ state: "pending" });
  expect(await approve(1500)).toMatchObject({ state: "paid", paid_minor: 5000 });
  await shop.pass(15 * day);
  await expectBooks(shop, sold);
});

test.for(["expires", "is rejected"])("a part goes back when its order %s", async (ending, { shop }) => {
  const { approve, params } = await orderByTransfer(shop);
  await approve(2000, "wait");
  if (ending === "expires") await shop.pass(14 * day);
  else await shop.call(api.rejectManualPayment, { params, body: { reason: "Gave up" } });
  expect(await sendRefunds(shop)).toEqual([2000]);
  await expectBooks(shop, {});
});

test("a part goes back when its order expires, also after an earlier part was refunded", async ({ shop }) => {
  const { approve } = await orderByTransfer(shop);
  const { payments } = await approve(2000, "wait");
  await shop.call(api.refundPayment, { params: { id: String(payments[0]?.id) }, body: {} });
  await sendRefunds(shop);
  await approve(1000, "wait");
  await shop.pass(14 * day);
  expect(await sendRefunds(shop)).toEqual([1000]);
  await expectBooks(shop, {});
});

test("an accepted shortfall costs the platform and not the seller, and a refund returns only what came", async ({
  shop,
}) => {
  await shop.seller("potter");
  const { order, approve, correct } = await orderByTransfer(shop, { lines: [goods("potter", 5000)] });
  expect(await approve(4800, "accept")).toMatchObject({ state: "paid", payments: [{ waived_minor: 200 }] });
  await expectBooks(shop, { bank: 4800, adjustments: 200, seller_payable: -4500, commission: -500 });

  expect(await shop.refund(order, { currency: "EUR", amount_minor: 1000 })).toMatchObject({ amount_minor: 1000 });
  expect(await shop.refund(order)).toMatchObject({ amount_minor: 3800, forfeited_minor: 200 });
  await sendRefunds(shop);
  await expectBooks(shop, {});
  await correct(5000);
  expect(await sendRefunds(shop)).toEqual([200]);
  await expectBooks(shop, {});
});

test.for([
  [5300, "accept", "paid", 300, sold],
  [5300, "return", "failed", 5300, {}],
  [4000, "return", "failed", 4000, {}],
] as const)("%i to %s leaves the order %s and sends %i back", async ([minor, choice, state, back, books], { shop }) => {
  const { approve, correct } = await orderByTransfer(shop);
  for (const say of [approve, approve, correct]) expect(await say(minor, choice)).toMatchObject({ state });
  expect((await shop.call(api.listRefunds)).data).toHaveLength(1);
  expect(await sendRefunds(shop)).toEqual([back]);
  await expectBooks(shop, books);
});

test.for([500, 50_000])(
  "a typo of %i that failed the order is corrected, and its refund withdrawn",
  async (typed, { shop }) => {
    const { approve, correct } = await orderByTransfer(shop);
    await approve(typed);
    await shop.pass(minute);
    expect([await correct(5000), await correct(5000)]).toMatchObject([{ state: "paid" }, { state: "paid" }]);
    expect(await sendRefunds(shop)).toEqual([]);
    await expectBooks(shop, sold);
  },
);

test("a transfer that was approved in the wrong currency, or rejected, is corrected", async ({ shop }) => {
  const [inDollars, rejected] = [await orderByTransfer(shop), await orderByTransfer(shop)];
  await shop.call(api.approveManualPayment, {
    params: inDollars.params,
    body: { currency: "USD", amount_minor: 5000 },
  });
  await shop.call(api.rejectManualPayment, { params: rejected.params, body: { reason: "Overlooked" } });
  await inDollars.correct(5000);
  await rejected.correct(5000);
  expect((await shop.call(api.listManualPayments, { query: { state: "approved" } })).data).toHaveLength(2);
  expect(await shop.balances("USD")).toEqual({});
  await expectBooks(shop, { bank: 10_000, sales: -10_000 });
});

test("money that was sent back does not also pay for the order", async ({ shop }) => {
  const { approve, correct } = await orderByTransfer(shop);
  await approve(500, "return");
  await sendRefunds(shop);
  await expect(correct(5000)).rejects.toThrow(/asks for 50.00 EUR and has 45.00 EUR/);
  await correct(5000, "wait");
  expect(await approve(500)).toMatchObject({ state: "paid" });
  await expectBooks(shop, sold);
});

test("a buyer who was sent back more than they paid owes the difference", async ({ shop }) => {
  const { approve, correct } = await orderByTransfer(shop);
  await approve(4500, "return");
  await sendRefunds(shop);
  await correct(450, "return");
  await expectBooks(shop, { bank: -4050, customer_debt: 4050 }, ["overpaid_buyer"]);
});

test("a paid order whose transfer was short holds the seller's share back until the rest comes", async ({ shop }) => {
  await shop.seller("potter");
  const tax = { percent: "25", country: "DE", inclusive: true };
  const { approve, correct } = await orderByTransfer(shop, { lines: [{ ...goods("potter", 5000), tax }] });
  await approve(5000);
  const whole = await shop.balances();
  expect(await correct(500, "wait")).toMatchObject({ state: "paid", disputed_minor: 4500 });
  await expectBooks(
    shop,
    { bank: 500, seller_payable: -360, tax_payable: -100, commission: -400, dispute_losses: 360 },
    ["payment_short"],
  );
  expect(await approve(4500)).toMatchObject({ disputed_minor: 0 });
  await expectBooks(shop, whole);
});

test.for([
  [500, "accept", [], { bank: 500, sales: -5000, adjustments: 4500 }],
  [500, "return", [500], { sales: -4500, dispute_losses: 4500 }],
  [0, "return", [], { sales: -5000, dispute_losses: 5000 }],
  [5500, "accept", [500], sold],
  [5500, "return", [5500], {}],
] as const)("a paid order is corrected to %i, to %s", async ([minor, choice, back, books], { shop }) => {
  const { approve, correct } = await orderByTransfer(shop);
  await approve(5000);
  await correct(minor, choice);
  await correct(minor, choice);
  expect(await sendRefunds(shop)).toEqual(back);
  await expectBooks(shop, books, minor === 0 ? ["payment_short"] : []);
});

test.for([
  [5000, 500, "pending", [500], {}],
  [5000, 500, "failed", [500], {}],
  [3000, 2000, "pending", [2000], { sales: -2000, adjustments: 2000 }],
  [1000, 2000, "pending", [1000], { bank: 1000, sales: -4000, adjustments: 3000 }],
] as const)(
  "a refund of %i pays no more than the %i that is then accepted, when it is %s",
  async ([refundMinor, cameMinor, state, back, books], { shop }) => {
    const { order, approve, correct } = await orderByTransfer(shop);
    await approve(5000);
    const { id } = await shop.refund(order, { currency: "EUR", amount_minor: refundMinor });
    if (state === "failed")
      await shop.call(api.completeRefund, { params: { id }, body: { outcome: state, reason: "Wrong account" } });
    await correct(cameMinor, "accept");
    await correct(cameMinor, "accept");
    expect(await sendRefunds(shop)).toEqual(back);
    await correct(cameMinor, "accept");
    await expectBooks(shop, books);

    await correct(5000);
    await sendRefunds(shop);
    const keptMinor = 5000 - refundMinor;
    await expectBooks(shop, keptMinor > 0 ? { bank: keptMinor, sales: -keptMinor } : {});
  },
);

test("a refund of a transfer that never came does not pay the order's credit out as cash", async ({ shop }) => {
  await shop.adjust(2500);
  const { order, approve, correct } = await orderByTransfer(shop);
  await approve(2500);
  await shop.refund(order, { currency: "EUR", amount_minor: 2500 });
  await correct(0, "return");
  expect(await sendRefunds(shop)).toEqual([]);
  await expectBooks(shop, { adjustments: 2500, customer_wallet: -2500 });
});

test("a surplus that was sent back and had never come leaves the order short", async ({ shop }) => {
  await shop.seller("potter");
  const { approve, correct } = await orderByTransfer(shop, { lines: [goods("potter", 5000)] });
  const shares = { seller_payable: -4500, commission: -500 };
  await approve(5300, "accept");
  await sendRefunds(shop);

  await expect(correct(5000)).rejects.toThrow(/asks for 50.00 EUR and has 47.00 EUR/);
  expect([await correct(5000, "wait"), await shop.notices()]).toMatchObject([
    { disputed_minor: 300 },
    ["payment_short"],
  ]);
  await correct(5000, "accept");
  await expectBooks(shop, { bank: 4700, adjustments: 300, ...shares });
  await correct(5000, "wait");
  await approve(300);
  await expectBooks(shop, { bank: 5000, ...shares });

  await correct(5300, "return");
  expect(await sendRefunds(shop)).toEqual([5000]);
  await expectBooks(shop, {});
});

test("a typo that went to the wallet is taken back before the customer's other credit", async ({ shop }) => {
  await shop.restart({ UNAPPLIED_PAYMENTS: "wallet" });
  const { approve, correct } = await orderByTransfer(shop);
  await shop.adjust(3000);
  await approve(50_000);
  await shop.pass(minute);
  await correct(5000, "return");
  expect([await shop.wallet(), await shop.findings()]).toMatchObject([{ bought_minor: 5000, granted_minor: 3000 }, []]);
});

async function topUpByTransfer(shop: Shop) {
  await shop.orderTopUp(100, "somebody");
  return transferOf(
    shop,
    await shop.call(api.createTopUp, {
      params: { external_id: "buyer" },
      body: { currency: "EUR", amount_minor: 5000, provider: "manual" },
    }),
  );
}

test("a mistyped top-up ends as the credit that really arrived", async ({ shop }) => {
  const { approve, correct } = await topUpByTransfer(shop);
  await approve(50_000);
  await correct(5000);
  await expectBooks(shop, { bank: 5000, customer_wallet: -5000 });
  await correct(60_000, "accept");
  await expectBooks(shop, { bank: 60_000, customer_wallet: -60_000 });
});

test("a top-up that was corrected upwards is refunded like any other", async ({ shop }) => {
  const { order, approve, correct } = await topUpByTransfer(shop);
  await approve(500);
  await correct(5000);
  const spending = await shop.order({ lines: [item(5001)] });
  await expect(shop.refund(order, { currency: "EUR", amount_minor: 1000 })).rejects.toMatchObject(
    refused("wallet_insufficient"),
  );
  await shop.call(api.cancelOrder, { params: { id: spending.id } });

  const { id } = await shop.refund(order, { currency: "EUR", amount_minor: 1000 });
  await shop.call(api.completeRefund, { params: { id }, body: { outcome: "failed", reason: "Wrong account" } });
  await expectBooks(shop, { bank: 5000, customer_wallet: -5000 });
  await shop.refund(order, { currency: "EUR", amount_minor: 1000 });
  await shop.refund(order);
  await correct(5000);
  expect(await sendRefunds(shop)).toEqual([4000, 1000]);
  await expectBooks(shop, {});
  await expect(shop.refund(order)).rejects.toMatchObject(refused("nothing_to_refund"));
});

test.for([6000, 3000])(
  "a top-up that was corrected upwards, and then to %i, is returned whole",
  async (minor, { shop }) => {
    const { approve, correct } = await topUpByTransfer(shop);
    await approve(500);
    await correct(5000);
    await correct(minor, "return");
    expect([await sendRefunds(shop), await shop.balances(), await shop.findings()]).toEqual([[minor], {}, []]);
  },
);

test("a choice that cannot be carried out is refused, and nothing is booked", async ({ shop }) => {
  const { order, approve, correct } = await orderByTransfer(shop);
  await expect(correct(5000)).rejects.toMatchObject(refused("order_not_paid"));
  await expect(approve(6000, "wait")).rejects.toMatchObject(refused("invalid_request", "difference"));
  await shop.call(api.cancelOrder, { params: { id: order.id } });
  for (const choice of ["wait", "accept"] as const)
    await expect(approve(4000, choice)).rejects.toMatchObject(refused("order_not_pending"));
  await expectBooks(shop, {});
});
