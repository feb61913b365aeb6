import { minute } from "@harness/core.ts";
import { chargeOf, item, refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const fee = { stripe_fees: 1600 };
const disputesOf = async (shop: Shop) => (await shop.call(api.listDisputes)).data.toReversed();

test("an inquiry moves no money, and its notice has the deadline until it closes", async ({ shop, stripe }) => {
  const dispute = stripe.openDispute(chargeOf(await shop.buy()), { inquiry: true });
  await stripe.deliver();
  const deadline = new Date(Number(dispute.evidence_details.due_by) * 1000).toISOString();
  expect((await shop.call(api.listNotices)).data[0]).toMatchObject({
    kind: "dispute_opened",
    message: expect.stringContaining(deadline),
  });

  stripe.closeDispute(dispute.id, "warning_closed");
  await stripe.deliver();
  expect([await shop.balances(), await shop.notices()]).toEqual([
    { sales: -5000, stripe_balance: 4900, stripe_fees: 100 },
    [],
  ]);
});

test.for([
  [["won"], { sales: -5000, stripe_balance: 3400, ...fee }],
  [["lost"], { sales: -5000, dispute_losses: 5000, stripe_balance: -1600, ...fee }],
  [["lost", "won"], { sales: -5000, stripe_balance: 3400, ...fee }],
] as const)(
  "a dispute that is %s is booked as its balance transactions say",
  async ([outcomes, balances], { shop, stripe }) => {
    const { id } = stripe.openDispute(chargeOf(await shop.buy()));
    for (const outcome of outcomes) {
      stripe.closeDispute(id, outcome);
      await stripe.deliver({ order: "reverse", copies: 2 });
    }
    expect([await shop.balances(), await shop.findings()]).toEqual([balances, []]);
    expect(await disputesOf(shop)).toMatchObject([{ state: outcomes.at(-1), fees: [{ amount_minor: 1500 }] }]);
  },
);

test("of two disputes on one charge, only the lost one is written off", async ({ shop, stripe }) => {
  const order = await shop.buy({ lines: [item(10_000)] });
  const won = stripe.openDispute(chargeOf(order), { amount: 3000 });
  const lost = stripe.openDispute(chargeOf(order), { amount: 4000, fee: 2000 });
  await stripe.deliver();
  stripe.closeDispute(won.id, "won");
  stripe.closeDispute(lost.id, "lost");
  await stripe.deliver();

  expect(await disputesOf(shop)).toMatchObject([
    { withheld_minor: 0 },
    { withheld_minor: 4000, fees: [{ amount_minor: 2000 }] },
  ]);
  expect([await shop.balances(), await shop.read(order), await shop.findings()]).toMatchObject([
    { dispute_losses: 4000 },
    { disputed_minor: 4000 },
    [],
  ]);
  await expect(shop.refund(order)).rejects.toMatchObject(refused("payment_disputed"));
  expect(await shop.refund(order, { destination: "wallet" })).toMatchObject({ wallet_minor: 6000 });
});

test("a disputed order cannot be refunded, even before the event has come", async ({ shop, stripe }) => {
  const order = await shop.buy();
  stripe.openDispute(chargeOf(order), { amount: 100 });
  await expect(shop.refund(order, { destination: "wallet" })).rejects.toMatchObject(refused("payment_disputed"));
});

test.for([true, false])(
  "a lost dispute and a refund that fails reverse the sale once (heard step by step: %s)",
  async (stepwise, { shop, stripe }) => {
    await shop.seller("potter");
    const order = await shop.buy({
      lines: [{ ...item(5000), seller: "potter", tax: { percent: "19", country: "DE", inclusive: true } }],
    });
    stripe.setRefundOutcome("pending");
    const refund = await shop.refund(order);
    const dispute = stripe.closeDispute(stripe.openDispute(chargeOf(order)).id, "lost");
    if (stepwise) await stripe.deliver();
    stripe.finishRefund(String(refund.provider_refund_id), "failed");
    await stripe.deliver();
    expect([await shop.balances(), await shop.notices(), await shop.findings()]).toEqual([
      { stripe_balance: -1600, ...fee },
      [],
      [],
    ]);

    stripe.closeDispute(dispute.id, "won");
    await stripe.deliver();
    expect([await shop.balances(), await shop.notices()]).toMatchObject([{ refunds_payable: -5000 }, ["buyer_owed"]]);
  },
);

test.for([
  ["buyer", "customer_debt"],
  [undefined, "dispute_losses"],
] as const)(
  "a dispute after a full refund to %s is recorded and flagged",
  async ([customer, account], { shop, stripe }) => {
    const order = await shop.buy({ customer });
    await shop.refund(order);
    const { id } = stripe.openDispute(chargeOf(order));
    await stripe.deliver();
    expect(await shop.balances()).toEqual({ [account]: 5000, stripe_balance: -6600, ...fee });
    expect(await shop.notices()).toEqual(["overpaid_buyer", "dispute_opened"]);

    await shop.call(api.attachOrder, { params: { id: order.id }, body: { customer: "buyer" } });
    stripe.closeDispute(id, "won");
    await stripe.deliver();
    expect([await shop.balances(), await shop.notices()]).toEqual([{ stripe_balance: -1600, ...fee }, []]);
  },
);

test("a disputed top-up takes what is left and books the rest as debt, and the win undoes both", async ({
  shop,
  stripe,
}) => {
  const topUp = await shop.pay(await shop.orderTopUp(10_000));
  await shop.buy({ lines: [item(7000)] });
  const { id } = stripe.openDispute(chargeOf(topUp));
  await stripe.deliver();
  expect(await shop.wallet()).toMatchObject({ total_minor: 0, debt_minor: 7000 });

  stripe.closeDispute(id, "won");
  await stripe.deliver();
  expect(await shop.wallet()).toMatchObject({ total_minor: 3000, debt_minor: 0 });
  await expect(shop.refund(topUp)).rejects.toMatchObject(refused("wallet_insufficient"));
  await shop.refund(topUp, { currency: "EUR", amount_minor: 3000 });
  expect([await shop.wallet(), await shop.findings()]).toMatchObject([{ total_minor: 0 }, []]);
});

test("a chargeback takes credit that an order holds, whose payment then goes back", async ({ shop, stripe }) => {
  const topUp = await shop.pay(await shop.orderTopUp(2000));
  const { order, session } = await shop.checkOut();
  stripe.openDispute(chargeOf(topUp));
  await stripe.deliver();
  await stripe.pay(session);
  await stripe.deliver();
  await shop.pass(minute);

  expect(await shop.read(order)).toMatchObject({
    state: "failed",
    payments: [{ unapplied_reason: "no_longer_available", owed_minor: 0 }],
  });
  expect([await shop.wallet(), await shop.findings()]).toMatchObject([{ total_minor: 0, debt_minor: 0 }, []]);
});

test("an early fraud warning raises one notice", async ({ shop, stripe }) => {
  stripe.warnOfFraud(chargeOf(await shop.buy()));
  await stripe.deliver({ copies: 2 });
  const [notice] = (await shop.call(api.listNotices)).data;
  expect(notice?.kind).toBe("fraud_warning");

  await shop.call(api.resolveNotice, { params: { id: String(notice?.id) }, body: { reason: "Known buyer" } });
  await shop.call(api.reconcile);
  expect(await shop.notices()).toEqual([]);
});

test("a converted dispute that is won in part gives back only that part", async ({ shop, stripe }) => {
  stripe.setExchangeRate("usd", 0.9);
  const order = await shop.buy({ currency: "USD", lines: [item(10_000)] });
  const won = stripe.closeDispute(stripe.openDispute(chargeOf(order)).id, "won");
  stripe.tamper(String(won.balance_transactions[1]?.id), -4500);
  await stripe.deliver();
  expect([(await shop.read(order)).disputed_minor, await shop.findings()]).toEqual([5000, []]);
});
