import { minute } from "@harness/core.ts";
import { expectReceived, goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { chargeOf, refused, test, type OrderRequest, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

async function payByDebit(shop: Shop, request: OrderRequest = {}) {
  const { order, session } = await shop.checkOut({ allow_delayed_payment: true, ...request });
  await shop.stripe.pay(session, { method: "delayed" });
  await shop.stripe.finishDelayed(session, "succeeded");
  await shop.stripe.deliver();
  return shop.read(order);
}

test.for(["its events", "reconciliation"])(
  "a bounce found by %s undoes the sale once",
  async (way, { shop, stripe }) => {
    await shop.seller("potter", { hold_days: 0 });
    const order = await payByDebit(shop, { lines: [goods("potter", 6000)] });
    await payOut(shop);
    stripe.bounceDebit(chargeOf(order));
    await (way === "its events" ? stripe.deliver({ order: "reverse", copies: 2 }) : shop.call(api.reconcile));

    expect(await shop.read(order)).toMatchObject({ state: "paid", disputed_minor: 6000 });
    expect((await shop.call(api.listDisputes)).data).toMatchObject([
      {
        state: "lost",
        reason: "payment_failed",
        withheld_minor: 6000,
        fees: [{ currency: "EUR", amount_minor: -115 }],
      },
    ]);
    await expect(shop.refund(order)).rejects.toMatchObject(refused("nothing_to_refund"));
    await shop.pass(minute);
    await expectReceived(shop, "potter", 0);
    expect(await shop.balances()).toEqual({ commission: -600, dispute_losses: 600 });
  },
);

test.for(["natural", "reverse"] as const)(
  "a bounced ticket is void, and its seller pays once (%s order)",
  async (order, { shop, stripe }) => {
    const account = await publishGig(shop, { country: "CA" });
    stripe.bounceDebit(chargeOf(await payByDebit(shop, seats())));
    await stripe.deliver({ order });
    await shop.pass(minute);

    expect((await shop.call(api.listTickets)).data).toMatchObject([{ state: "void" }]);
    expect([stripe.connectedBalance(account), await shop.findings(), await shop.notices()]).toEqual([
      { cad: 0 },
      [],
      [],
    ]);
    expect(await shop.balances()).toEqual({ commission: -199, dispute_losses: 199 });
  },
);

test("a debit that bounces before it is heard of as paid fails its order", async ({ shop, stripe }) => {
  const { order, session } = await shop.checkOut({ allow_delayed_payment: true });
  await stripe.pay(session, { method: "delayed" });
  await stripe.deliver();
  await stripe.finishDelayed(session, "succeeded");
  stripe.bounceDebit(stripe.chargeOf(session));
  await stripe.deliver();
  expect([await shop.state(order), await shop.findings(), await shop.balances()]).toEqual(["failed", [], {}]);
});

test("a Dashboard refund of a debit that bounces before it is heard of is a break until written off", async ({
  shop,
  stripe,
}) => {
  const { order, session } = await shop.checkOut({ allow_delayed_payment: true });
  await stripe.pay(session, { method: "delayed" });
  await stripe.deliver();
  await stripe.finishDelayed(session, "succeeded");
  const refund = stripe.refundFromDashboard(stripe.chargeOf(session), 774);
  stripe.bounceDebit(stripe.chargeOf(session));
  await stripe.deliver();

  expect((await shop.call(api.reconcile)).report?.breaks).toMatchObject([
    { object_id: refund.id, amount_minor: 774, detail: expect.stringContaining("never booked as a payment") },
  ]);
  await shop.call(api.writeOffBreak, { params: { object_id: refund.id }, body: { reason: "The buyer is gone" } });
  expect([await shop.state(order), await shop.findings()]).toEqual(["failed", []]);
  expect(await shop.balances()).toEqual({ adjustments: 774, stripe_balance: -774 });
});

test("a share that goodwill left a seller is paid from the balance once its charge has bounced", async ({
  shop,
  stripe,
}) => {
  await shop.seller("potter", { hold_days: 0 });
  const order = await payByDebit(shop, { lines: [goods("potter", 6000)] });
  await shop.refund(order, { currency: "EUR", amount_minor: 1000, goodwill: true, destination: "wallet" });
  stripe.bounceDebit(chargeOf(order));
  stripe.topUp(5000);
  expect(await payOut(shop)).toMatchObject([{ transferred_minor: 900, hold_reason: null }]);
  await expectReceived(shop, "potter", 900);
});

test("a ticket in another currency that bounces before it is heard of leaves clearing at zero", async ({
  shop,
  stripe,
}) => {
  await publishGig(shop, { currency: "USD" });
  const { session } = await shop.checkOut({ allow_delayed_payment: true, currency: "USD", ...seats() });
  await stripe.pay(session, { method: "delayed" });
  await stripe.finishDelayed(session, "succeeded");
  stripe.bounceDebit(stripe.chargeOf(session));
  await stripe.deliver();
  expect([await shop.findings(), await shop.balances("USD")]).toEqual([[], {}]);
});
