import { publishGig, seats } from "@harness/marketplace.ts";
import { chargeOf, test } from "@harness/shop.ts";
import { madeUpEvent, postWebhook } from "@harness/webhooks.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

test.for(["payment_intent.succeeded", "charge.updated"])(
  "another app's %s with our metadata copied is foreign, and settles nothing",
  async (type, { shop, stripe }) => {
    const { order, session } = await shop.checkOut();
    const { metadata } = await shop.sdk.v1.checkout.sessions.retrieve(session);
    const card = { amount: 5000, currency: "eur", confirm: true, payment_method: "pm_card_visa" };
    await shop.sdk.v1.paymentIntents.create({ ...card, metadata: metadata ?? {} });

    const [delivery] = await stripe.deliver({ types: [type] });

    expect([delivery?.body, await shop.state(order)]).toEqual([expect.stringContaining("foreign"), "pending"]);
    expect(await shop.database.count("leases")).toBe(0);
  },
);

test("a transfer that only claims to come from our charge is foreign", async ({ shop }) => {
  await publishGig(shop);
  const object = { id: "tr_other", object: "transfer", source_transaction: chargeOf(await shop.buy(seats())) };

  expect(await postWebhook(shop.edge, madeUpEvent("transfer.created", object))).toMatchObject({
    body: { outcome: "foreign" },
  });
});

test("a key that cannot read balance transactions still settles a sale", async ({ shop, stripe }) => {
  const { order, session } = await shop.checkOut();
  await stripe.pay(session);
  stripe.denyPermissions(["balance_read"]);

  expect(await stripe.deliver({ types: ["checkout.session.completed"] })).toMatchObject([{ status: 200 }]);
  expect([await shop.state(order), await shop.notices()]).toEqual(["paid", ["stripe_permission"]]);
});

test("a fee that cannot be booked holds up no sale", async ({ shop, stripe }) => {
  const { order, session } = await shop.checkOut();
  await stripe.pay(session);
  await shop.database.breakInserts("balance_transactions");

  expect(await stripe.deliver({ types: ["checkout.session.completed"] })).toMatchObject([{ status: 200 }]);
  expect(await shop.state(order)).toBe("paid");
});

test("an event that needed no read is in the order's history, and an operator's replay does read", async ({
  shop,
  stripe,
}) => {
  const { order, session } = await shop.checkOut();
  await stripe.pay(session);
  await stripe.deliver({ types: ["checkout.session.completed", "payment_intent.succeeded", "charge.updated"] });
  const { payment_events: history } = await shop.call(api.getOrderHistory, { params: { id: order.id } });
  expect(history.map(({ result }) => result)).toEqual(["settled", "unchanged"]);

  await shop.sdk.v1.refunds.create({ charge: stripe.chargeOf(session), amount: 700 });
  const id = String(stripe.events().find(({ type }) => type === "charge.updated")?.id);
  await shop.call(api.replayStripeEvent, { params: { id } });
  expect((await shop.read(order)).refunded_minor).toBe(700);
});

test("a charge with more refunds than it holds has them all read", async ({ shop, stripe }) => {
  const order = await shop.buy();
  for (let count = 0; count < 12; count++) await shop.sdk.v1.refunds.create({ charge: chargeOf(order), amount: 100 });

  await stripe.resend(String(stripe.pending().find(({ type }) => type === "charge.refunded")?.id));

  expect((await shop.read(order)).refunded_minor).toBe(1200);
});
