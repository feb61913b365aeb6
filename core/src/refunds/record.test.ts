import { hour, minute } from "@harness/core.ts";
import { chargeOf, item, outcomesOf, refused, test, times, type Order, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import * as fc from "fast-check";
import { expect } from "vitest";

const part = (amountMinor: number) => ({ currency: "EUR", amount_minor: amountMinor });
const paymentOf = async (shop: Shop, order: Order) => ({ id: String((await shop.read(order)).payments[0]?.id) });

test("refunds from the Dashboard are adopted once each, and count against ours", async ({ shop, stripe }) => {
  const order = await shop.buy({ lines: [item(10_000)] });
  stripe.refundFromDashboard(chargeOf(order), 2000);
  stripe.refundFromDashboard(chargeOf(order), 3000);
  await expect(shop.refund(order, part(6000))).rejects.toMatchObject(refused("refund_too_large"));
  await stripe.deliver({ order: "reverse", copies: 2 });

  expect((await shop.call(api.listRefunds)).data).toMatchObject([
    { origin: "stripe", amount_minor: 3000 },
    { amount_minor: 2000 },
  ]);
  expect([(await shop.read(order)).refunded_minor, await shop.findings()]).toEqual([5000, []]);
});

test("one event about the charge brings in every page of its refunds", async ({ shop, stripe }) => {
  const order = await shop.buy();
  times(105, () => stripe.refundFromDashboard(chargeOf(order), 10));
  await stripe.resend(String(stripe.events().find(({ type }) => type === "charge.refunded")?.id));
  expect((await shop.read(order)).refunded_minor).toBe(1050);
});

test("a refund heard of before its payment records both", async ({ shop, stripe }) => {
  const { order, session } = await shop.checkOut();
  await stripe.pay(session);
  stripe.forget();
  stripe.refundFromDashboard(stripe.chargeOf(session));
  await stripe.deliver({ types: ["refund.created"] });
  expect(await shop.read(order)).toMatchObject({ state: "paid", refunded_minor: 5000 });
});

test.for([
  ["succeeded", "failed"],
  ["pending", "canceled"],
] as const)("a refund that was %s and is then %s leaves the buyer owed", async ([first, then], { shop, stripe }) => {
  const order = await shop.buy();
  stripe.setRefundOutcome(first);
  const refund = await shop.refund(order);
  stripe.finishRefund(String(refund.provider_refund_id), then);
  await stripe.deliver({ order: "reverse", copies: 2 });
  expect(await shop.balances()).toEqual({ refunds_payable: -5000, stripe_balance: 4900, stripe_fees: 100 });
  expect([(await shop.read(order)).payments, await shop.notices()]).toMatchObject([
    [{ owed_minor: 5000 }],
    ["refund_failed"],
  ]);

  expect(await shop.refund(order)).toMatchObject({ carried_minor: 5000, granted_minor: 0, lines: [] });
  expect([await shop.findings(), await shop.notices()]).toEqual([[], []]);
  expect(await shop.balances()).toEqual({ stripe_balance: -100, stripe_fees: 100 });
});

test("what a failed refund owes can go to the wallet instead", async ({ shop, stripe }) => {
  const order = await shop.buy();
  stripe.finishRefund(String((await shop.refund(order, part(1200))).provider_refund_id), "failed");
  await shop.call(api.refundPayment, { params: await paymentOf(shop, order), body: { destination: "wallet" } });
  expect([await shop.wallet(), await shop.findings()]).toMatchObject([{ bought_minor: 1200 }, []]);
});

test("a pending refund whose event never comes is found by asking", async ({ shop, stripe }) => {
  stripe.setRefundOutcome("pending");
  const { id, provider_refund_id: refundId } = await shop.refund(await shop.buy());
  stripe.finishRefund(String(refundId), "succeeded");
  stripe.forget();
  await shop.pass(6 * hour, "finish_refunds");
  expect(await shop.call(api.getRefund, { params: { id } })).toMatchObject({ state: "succeeded" });
});

test("a Dashboard refund that crosses ours pays the buyer once", async ({ shop, stripe }) => {
  const order = await shop.buy();
  const hold = stripe.hold({ method: "POST", path: "/v1/refunds" });
  const refunding = shop.refund(order);
  await hold.reached;
  stripe.refundFromDashboard(chargeOf(order));
  hold.release();
  expect(await refunding).toMatchObject({
    state: "failed",
    failure_message: expect.stringContaining("already been refunded"),
  });
  await stripe.deliver();

  expect([await shop.balances(), await shop.notices()]).toEqual([{ stripe_balance: -100, stripe_fees: 100 }, []]);
});

test("a refund at Stripe beyond what the order has left becomes the customer's debt", async ({ shop, stripe }) => {
  const order = await shop.buy();
  await shop.refund(order, { ...part(2000), destination: "wallet" });
  await shop.order({ lines: [item(1500)] });
  stripe.refundFromDashboard(chargeOf(order));
  await stripe.deliver();

  expect(await shop.wallet()).toMatchObject({ total_minor: 0, debt_minor: 1500 });
  expect([await shop.notices(), await shop.findings()]).toEqual([["overpaid_buyer"], []]);
});

test.for([
  ["refund", "buyer", { stripe_balance: -85, stripe_fees: 85 }],
  ["wallet", "buyer", { stripe_balance: 3915, stripe_fees: 85, customer_wallet: -4000 }],
  ["wallet", undefined, { stripe_balance: -85, stripe_fees: 85 }],
  ["operator", "buyer", { stripe_balance: 3915, stripe_fees: 85, unapplied_payments: -4000 }],
] as const)(
  "money that settles nothing goes by the setting %s, for %s",
  async ([setting, customer, balances], { shop, stripe }) => {
    await shop.restart({ UNAPPLIED_PAYMENTS: setting });
    const { order, session } = await shop.checkOut({ customer });
    await stripe.pay(session, { amount: 4000 });
    await stripe.deliver();
    await shop.pass(minute);
    await shop.pass(hour);

    expect([await shop.findings(), await shop.balances()]).toEqual([[], balances]);
    expect(await shop.notices()).toEqual(setting === "operator" ? ["unapplied_payment"] : []);
    expect(await shop.read(order)).toMatchObject({ paid_minor: 0, refunded_minor: 0 });
  },
);

test("an unapplied payment that was refunded at Stripe before we heard of it is not credited too", async ({
  shop,
  stripe,
}) => {
  await shop.restart({ UNAPPLIED_PAYMENTS: "wallet" });
  const { session } = await shop.checkOut();
  await stripe.pay(session, { amount: 4000 });
  await stripe.deliver();
  stripe.refundFromDashboard(stripe.chargeOf(session));
  await shop.pass(minute, "resolve_unapplied_payments");
  expect(await shop.balances()).toEqual({ stripe_balance: -85, stripe_fees: 85 });
});

test("any sequence of refunds and failures ends with every leg back and the buyer paid once", async ({
  shop,
  stripe,
}) => {
  await shop.restart({ WALLET_ON_SELLER_GOODS: "true" });
  await shop.seller("potter", { commission_percent: "12.5" });
  const tax = { percent: "19", country: "DE", inclusive: true };
  const step = fc.record({
    action: fc.constantFrom("card", "wallet", "fail", "dashboard"),
    amount: fc.integer({ min: 1, max: 1500 }),
  });
  const stories = await fc.sample(fc.array(step, { minLength: 3, maxLength: 8 }), { seed: 5, numRuns: 12 });

  for (const [index, story] of stories.entries()) {
    const customer = `buyer-${index}`;
    await shop.adjust(1000, { customer });
    const order = await shop.buy({
      customer,
      lines: [
        { ...item(3333), seller: "potter", tax, discount_minor: 101 },
        { ...item(1768), tax },
      ],
    });
    const paidOut = () =>
      stripe.records().refund.filter(({ charge, status }) => charge === chargeOf(order) && status === "succeeded");
    const cardMinor = () => paidOut().reduce((total, refund) => total + refund.amount, 0);
    for (const { action, amount } of story) {
      const [latest] = paidOut();
      if (action === "fail" && latest) stripe.finishRefund(latest.id, "failed");
      if (action === "dashboard" && cardMinor() + amount <= 4000) stripe.refundFromDashboard(chargeOf(order), amount);
      if (action === "card" || action === "wallet")
        await outcomesOf([
          shop.refund(order, { ...part(amount), destination: action === "card" ? "original" : action }),
        ]);
    }
    await outcomesOf([shop.refund(order)]);

    const wallet = await shop.wallet(customer);
    expect(cardMinor() + Number(wallet?.total_minor) - Number(wallet?.debt_minor), JSON.stringify(story)).toBe(5000);
  }
  expect(await shop.findings()).toEqual([]);
  const left = Object.keys(await shop.balances());
  expect(left.filter((type) => !/^(stripe_balance|stripe_fees|customer_\w+|adjustments)$/.test(type))).toEqual([]);
});

test("a failed refund of one unit cannot be mistaken for a refund of another", async ({ shop, stripe }) => {
  const order = await shop.buy({ lines: [{ ...item(1000), quantity: 3 }] });
  const oneUnit = () => shop.refund(order, { lines: [{ position: 0, quantity: 1 }] });
  stripe.finishRefund(String((await oneUnit()).provider_refund_id), "failed");
  await expect(oneUnit()).rejects.toMatchObject(refused("not_refundable_so", "lines"));
});
