import { connectWebhookSecret, webhookSecret } from "@harness/edge.ts";
import { returnUrls, test, type Shop } from "@harness/shop.ts";
import { madeUpEvent, postWebhook, stripeSignature } from "@harness/webhooks.ts";
import { describe, expect } from "vitest";

/** Another app on the same Stripe account takes a payment. */
async function sellElsewhere(shop: Shop, metadata: Record<string, string>) {
  const session = await shop.sdk.v1.checkout.sessions.create({
    mode: "payment",
    managed_payments: { enabled: false },
    line_items: [{ quantity: 1, price_data: { currency: "eur", unit_amount: 5000, product_data: { name: "Other" } } }],
    metadata,
    payment_intent_data: { metadata },
    ...returnUrls,
  });
  await shop.stripe.pay(session.id);
}

const outcomes = async ({ database }: Shop) =>
  (await database.sql("SELECT DISTINCT outcome FROM stripe_events")).map(({ outcome }) => outcome);

test.for(["no metadata", "a copy of ours"])("another app's payment with %s is foreign", async (kind, { shop }) => {
  const { order, session } = await shop.checkOut();
  const { metadata } = await shop.sdk.v1.checkout.sessions.retrieve(session);
  await sellElsewhere(shop, kind === "no metadata" ? {} : { ...metadata });

  const deliveries = await shop.stripe.deliver();

  expect(new Set(deliveries.map(({ status }) => status))).toEqual(new Set([200]));
  expect(await outcomes(shop)).toEqual(["foreign"]);
  expect([await shop.state(order), await shop.notices()]).toEqual(["pending", []]);
  expect(await shop.database.count("payments")).toBe(0);
});

test("events about what Stripe does not know, or about a connected account, are foreign", async ({ shop }) => {
  const { order, session } = await shop.checkOut();
  await shop.stripe.pay(session);

  for (const event of [
    madeUpEvent("checkout.session.completed", { object: "checkout.session", id: "cs_test_unknown" }),
    madeUpEvent("payment_intent.succeeded", { object: "payment_intent", id: "pi_unknown" }),
    madeUpEvent("charge.succeeded", { object: "charge", id: "ch_unknown" }),
    madeUpEvent("account.updated", { object: "account", id: "acct_unknown" }, { account: "acct_unknown" }),
    madeUpEvent("checkout.session.completed", { object: "checkout.session", id: session }, { account: "acct_1" }),
    madeUpEvent("something.new", {}),
  ]) {
    expect(await postWebhook(shop.edge, event)).toEqual({
      status: 200,
      body: { duplicate: false, outcome: "foreign" },
    });
  }
  expect(await shop.state(order)).toBe("pending");
});

test("an event is only a hint: one that says paid settles nothing that Stripe calls open", async ({ shop }) => {
  const { order, session } = await shop.checkOut();
  const claimed = { object: "checkout.session", id: session, payment_status: "paid", amount_total: 5000 };

  expect((await postWebhook(shop.edge, madeUpEvent("checkout.session.completed", claimed))).status).toBe(200);
  expect(await shop.state(order)).toBe("pending");
});

test("thin events settle an order as snapshots do", async ({ shop, stripe }) => {
  stripe.clearEndpoints();
  stripe.setEndpoint({ url: `${shop.edge.url}/webhooks/stripe`, secret: webhookSecret, payload: "thin" });

  expect((await shop.buy()).state).toBe("paid");
  expect(await shop.database.count("stripe_events WHERE type NOT LIKE 'v1.%'")).toBe(0);
});

describe("in live mode", () => {
  test.override("stripeKey", "sk_live_shop");

  test("a test-mode event is acknowledged and ignored, and both secrets verify", async ({ shop, stripe }) => {
    const { order, session } = await shop.checkOut();
    await stripe.pay(session);
    const send = async (livemode: boolean, secret: string) => {
      const event = madeUpEvent(
        "checkout.session.completed",
        { object: "checkout.session", id: session },
        { livemode },
      );
      const body = JSON.stringify(event);
      return (await postWebhook(shop.edge, body, { "stripe-signature": stripeSignature(body, { secret }) })).body;
    };

    expect(await send(false, webhookSecret)).toMatchObject({ outcome: "other_mode" });
    expect(await shop.state(order)).toBe("pending");
    expect(await send(true, webhookSecret)).toMatchObject({ outcome: "applied" });
    expect(await send(true, connectWebhookSecret)).toMatchObject({ outcome: "applied" });
    expect(await shop.state(order)).toBe("paid");
  });
});
