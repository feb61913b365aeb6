import { expect, test } from "vitest";
import { at, openBilling } from "../billing.fixture.ts";
import { line } from "../sandbox.fixture.ts";

test("paying makes a customer, a subscription and a paid invoice", async () => {
  const { simulator, stripe, subscriptionCheckout, eventsOf } = await openBilling();
  const metadata = { order: "1" };
  const { id } = await subscriptionCheckout({ customer_email: "bo@example.com", subscription_data: { metadata } });
  expect(await eventsOf(() => simulator.pay(id))).toEqual([
    "customer.created",
    "payment_method.attached",
    "invoice.created",
    "customer.updated",
    "payment_intent.created",
    "invoice.finalized",
    "customer.subscription.created",
    "charge.succeeded",
    "payment_intent.succeeded",
    "invoice.updated",
    "invoice.paid",
    "invoice.payment_succeeded",
    "invoice_payment.paid",
    "customer.subscription.updated",
    "checkout.session.completed",
    "charge.updated",
  ]);
  expect(simulator.events().filter(({ type }) => type.startsWith("customer.subscription"))).toMatchObject([
    { data: { object: { status: "incomplete" } } },
    { data: { object: { status: "active" }, previous_attributes: { status: "incomplete" } } },
  ]);
  expect(
    await stripe.checkout.sessions.retrieve(id, { expand: ["customer", "subscription", "invoice"] }),
  ).toMatchObject({
    payment_status: "paid",
    payment_intent: null,
    customer: { email: "bo@example.com" },
    subscription: { metadata, items: { data: [{ price: { id: "basic" }, current_period_end: at("2027-02-01") }] } },
    invoice: {
      amount_paid: 3100,
      billing_reason: "subscription_create",
      parent: { subscription_details: { metadata } },
    },
  });
});

test("an invoice's charge has no metadata, and is refunded and disputed like any other", async () => {
  const { simulator, stripe, subscriptionCheckout, movements } = await openBilling();
  const { id } = await simulator.pay((await subscriptionCheckout({ subscription_data: { metadata: { a: "1" } } })).id);
  const charge = await stripe.charges.retrieve(simulator.chargeOf(id));
  expect(charge.metadata).toEqual({});
  await stripe.refunds.create({ charge: charge.id, amount: 100 });
  simulator.openDispute(charge.id, { amount: 3000 });
  expect(movements().map(([, net]) => net)).toEqual([3028, -100, -4500]);
});

test("a trial has a zero invoice, a warning, and then a first payment", async () => {
  const { simulator, subscriptionCheckout, latestInvoice, advanceTo, eventsOf } = await openBilling();
  const session = await simulator.pay(
    (await subscriptionCheckout({ subscription_data: { trial_period_days: 14 } })).id,
  );
  expect(session).toMatchObject({ payment_status: "no_payment_required", amount_total: 0 });
  expect(await latestInvoice()).toMatchObject({ status: "paid", total: 0, payments: { data: [] } });
  expect(simulator.records().subscription).toMatchObject([{ status: "trialing", trial_end: at("2027-01-15") }]);
  expect(await eventsOf(() => advanceTo("2027-01-12"))).toEqual(["customer.subscription.trial_will_end"]);
  await advanceTo("2027-01-16");
  expect(await latestInvoice()).toMatchObject({
    amount_paid: 3100,
    billing_reason: "subscription_cycle",
    lines: { data: [{ period: { start: at("2027-01-15"), end: at("2027-02-15") } }] },
  });
});

test("a decline makes no subscription, and two paid sessions make two", async () => {
  const { simulator, stripe, customer, subscriptionCheckout } = await openBilling();
  const sessions = [await subscriptionCheckout({ customer }), await subscriptionCheckout({ customer })];
  for (const { id, url } of sessions) {
    await simulator.decline(id);
    expect(await (await fetch(String(url))).text()).toMatch(/31\.00 EUR \/ month.*declined.*Subscribe/s);
  }
  expect(simulator.records().subscription).toEqual([]);
  for (const { url } of sessions) {
    await fetch(String(url), { method: "POST", body: new URLSearchParams({ action: "card" }), redirect: "manual" });
  }
  expect((await stripe.subscriptions.list({ customer })).data).toHaveLength(2);
});

test("a subscriber cannot be billed in a second currency", async () => {
  const { simulator, customer, subscribe, subscriptionCheckout } = await openBilling();
  const { id: price } = simulator.createPrice({ unitAmount: 900, currency: "usd", interval: "month" });
  subscribe();
  await expect(subscriptionCheckout({ customer, line_items: [{ price, quantity: 1 }] })).rejects.toThrow(
    "combine currencies",
  );
});

test.for<[string, object, string]>([
  ["an unknown price", { line_items: [{ price: "gone", quantity: 1 }] }, "line_items[0][price]"],
  ["a one-time price", { line_items: [line(2000)] }, "line_items[0][price]"],
  ["a recurring price in payment mode", { mode: "payment" }, "line_items[0][price]"],
  ["no lines", { line_items: undefined }, "line_items"],
  ["payment_intent_data", { payment_intent_data: { description: "x" } }, "payment_intent_data"],
  ["invoice_creation", { invoice_creation: { enabled: true } }, "invoice_creation"],
  ["a trial of no days", { subscription_data: { trial_period_days: 0 } }, "subscription_data[trial_period_days]"],
])("refuses %s", async ([, params, param]) => {
  const { subscriptionCheckout } = await openBilling();
  await expect(subscriptionCheckout(params)).rejects.toMatchObject({ statusCode: 400, param });
});
