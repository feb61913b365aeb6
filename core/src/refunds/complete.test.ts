import { minute } from "@harness/core.ts";
import { expectReceived, publishGig, seats } from "@harness/marketplace.ts";
import { chargeOf, refused, test, type Order, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const byBank = { destination: "bank_transfer" } as const;
const payBack = (shop: Shop, order: Order) =>
  shop.call(api.refundPayment, { params: { id: String(order.payments[0]?.id) }, body: byBank });
const complete = (shop: Shop, { id }: { id: string }, outcome: "succeeded" | "failed" = "succeeded") =>
  shop.call(api.completeRefund, { params: { id }, body: { outcome, reason: "Bank statement" } });

test("a guest's failed card refund is paid by bank transfer, even at the second try", async ({ shop, stripe }) => {
  const order = await shop.buy({ customer: undefined });
  const toCard = await shop.refund(order);
  await expect(complete(shop, toCard, "failed")).rejects.toMatchObject(refused("wrong_provider"));
  stripe.finishRefund(String(toCard.provider_refund_id), "failed");
  await stripe.deliver();

  const bounced = await payBack(shop, order);
  expect([bounced, await shop.notices()]).toMatchObject([{ state: "pending", provider: "manual" }, ["refund_to_send"]]);
  await expect(shop.refund(order)).rejects.toMatchObject(refused("nothing_to_refund"));
  await complete(shop, bounced);
  await complete(shop, bounced, "failed");
  expect(await shop.notices()).toEqual(["refund_failed"]);

  await complete(shop, await payBack(shop, order));
  expect([await shop.findings(), await shop.notices(), await shop.balances()]).toEqual([
    [],
    [],
    { bank: -5000, stripe_balance: 4900, stripe_fees: 100 },
  ]);
  expect(stripe.records().refund).toHaveLength(1);
});

test("what a lost dispute leaves of a guest's order goes by bank transfer", async ({ shop, stripe }) => {
  const order = await shop.buy({ customer: undefined });
  stripe.closeDispute(stripe.openDispute(chargeOf(order), { amount: 2000 }).id, "lost");
  await expect(shop.refund(order)).rejects.toThrow(/payment_disputed.*by bank transfer/);
  await complete(shop, await shop.refund(order, byBank));
  expect([await shop.findings(), await shop.balances()]).toMatchObject([[], { bank: -3000 }]);
});

test("a card payment that settled nothing goes back by bank transfer", async ({ shop, stripe }) => {
  await shop.restart({ UNAPPLIED_PAYMENTS: "operator" });
  const { order, session } = await shop.checkOut({ customer: undefined });
  await stripe.pay(session, { amount: 4500 });
  await stripe.deliver();
  await complete(shop, await payBack(shop, await shop.read(order)));
  expect([await shop.findings(), await shop.notices(), await shop.balances()]).toMatchObject([[], [], { bank: -4500 }]);
});

test("a ticket that is refunded by bank transfer is still taken back from its seller", async ({ shop }) => {
  await publishGig(shop);
  await complete(shop, await shop.refund(await shop.buy(seats()), byBank));
  await shop.pass(minute);
  await expectReceived(shop, "band", 0);
});

test("a refund by bank transfer gives the wallet part back to the wallet", async ({ shop }) => {
  await shop.adjust(2000);
  expect(await shop.refund(await shop.buy(), byBank)).toMatchObject({ external_minor: 3000, wallet_minor: 2000 });
});
