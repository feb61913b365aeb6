import type Stripe from "stripe";
import { expect, test } from "vitest";
import { at, openBilling } from "../billing.fixture.ts";

const amounts = ({ lines }: Stripe.Invoice) => lines.data.map(({ amount }) => amount);

test.for<[string, number[][]]>([
  ["create_prorations", [[3100], [-2100, 6300, 9300]]],
  ["always_invoice", [[3100], [-2100, 6300], [9300]]],
  ["none", [[3100], [9300]]],
])("an upgrade after ten days with %s", async ([behaviour, invoices]) => {
  const { simulator, subscribe, changePrice, advanceTo } = await openBilling();
  const subscription = subscribe();
  await advanceTo("2027-01-11");
  await changePrice(subscription, "pro", behaviour);
  await advanceTo("2027-02-02");
  expect(simulator.records().invoice.map(amounts)).toEqual(invoices);
});

test("a downgrade's negative invoice is a credit that later invoices use up", async () => {
  const { simulator, subscribe, changePrice, advanceTo } = await openBilling();
  const subscription = subscribe("pro");
  await advanceTo("2027-01-11");
  await changePrice(subscription, "basic", "always_invoice");
  await advanceTo("2027-03-02");
  expect(simulator.records().invoice.slice(1)).toMatchObject([
    { status: "paid", total: -4200, starting_balance: 0, ending_balance: -4200, amount_due: 0, amount_paid: 0 },
    { status: "paid", total: 3100, starting_balance: -4200, ending_balance: -1100, amount_due: 0, amount_paid: 0 },
    { status: "paid", total: 3100, starting_balance: -1100, ending_balance: 0, amount_due: 2000, amount_paid: 2000 },
  ]);
  expect(simulator.records().charge.map(({ amount }) => amount)).toEqual([9300, 2000]);
});

test("a credit is for the price that was billed", async () => {
  const { subscribe, changePrice, latestInvoice } = await openBilling();
  const subscription = subscribe();
  await changePrice(subscription, "pro", "none");
  await changePrice(subscription, "basic", "always_invoice");
  expect(amounts(await latestInvoice())).toEqual([-3100, 3100]);
});

test("a new interval starts a new period, which is invoiced at once", async () => {
  const { subscribe, changePrice, advanceTo, latestInvoice } = await openBilling();
  const subscription = subscribe();
  await advanceTo("2027-01-11");
  expect((await changePrice(subscription, "yearly")).items.data[0]?.current_period_end).toBe(at("2028-01-11"));
  await advanceTo("2027-12-01");
  expect(await latestInvoice()).toMatchObject({ billing_reason: "subscription_update", amount_paid: 27_900 });
});

test("an upgrade stands although its invoice is declined", async () => {
  const { simulator, customer, subscribe, changePrice } = await openBilling();
  const subscription = subscribe();
  simulator.setCard(customer, "declined");
  expect(await changePrice(subscription, "pro", "always_invoice")).toMatchObject({
    status: "past_due",
    items: { data: [{ price: { id: "pro" } }] },
  });
});

test("a cancellation at the period's end can be withdrawn, and still collects prorations", async () => {
  const { stripe, subscribe, changePrice, advanceTo, latestInvoice } = await openBilling();
  const subscription = subscribe();
  const cancel = (cancels: boolean) => stripe.subscriptions.update(subscription.id, { cancel_at_period_end: cancels });
  expect(await cancel(true)).toMatchObject({
    status: "active",
    cancel_at: at("2027-02-01"),
    canceled_at: at("2027-01-01"),
  });
  expect(await cancel(false)).toMatchObject({ cancel_at: null, canceled_at: null });
  await cancel(true);
  await changePrice(subscription, "pro");
  await advanceTo("2027-04-01");
  expect(await stripe.subscriptions.retrieve(subscription.id)).toMatchObject({
    status: "canceled",
    ended_at: at("2027-02-01"),
  });
  expect((await latestInvoice()).amount_paid).toBe(6200);
});

test.for<[string, string, number[]]>([
  ["inside this period", "2027-01-21", [3100, -1100]],
  ["at its end", "2027-02-01", [3100]],
  ["inside the next", "2027-02-15", [3100, 1550]],
])("cancel_at %s bills only the time until then", async ([, date, totals]) => {
  const { simulator, subscribe, advanceTo } = await openBilling();
  const scheduled = simulator.changeFromDashboard(subscribe().id, { cancelAt: at(date) });
  expect(scheduled).toMatchObject({ cancel_at: at(date), cancel_at_period_end: false });
  await advanceTo("2027-04-01");
  expect(simulator.records().subscription).toMatchObject([{ ended_at: at(date) }]);
  expect(simulator.records().invoice.map(({ total }) => total)).toEqual(totals);
});

test("withdrawing cancel_at restores the period and its price", async () => {
  const { simulator, subscribe, advanceTo, latestInvoice } = await openBilling();
  const { id } = subscribe();
  simulator.changeFromDashboard(id, { cancelAt: at("2027-01-21") });
  simulator.changeFromDashboard(id, { cancelAt: null });
  await advanceTo("2027-02-02");
  expect(amounts(await latestInvoice())).toEqual([-1100, 1100, 3100]);
});

test("a canceled subscription is billed no more, and is listed only on request", async () => {
  const { simulator, stripe, customer, subscribe, changePrice, advanceTo } = await openBilling();
  const subscription = subscribe();
  simulator.changeFromDashboard(subscription.id, { priceId: "pro" });
  expect((await stripe.subscriptions.cancel(subscription.id)).status).toBe("canceled");
  await advanceTo("2027-04-01");
  expect(simulator.records().invoice).toHaveLength(1);
  expect((await stripe.subscriptions.list({ customer })).data).toEqual([]);
  expect((await stripe.subscriptions.list({ customer, status: "all" })).data).toHaveLength(1);
  expect((await stripe.subscriptions.update(subscription.id, { metadata: { a: "1" } })).metadata).toEqual({ a: "1" });
  await expect(changePrice(subscription, "basic")).rejects.toMatchObject({ statusCode: 400 });
  await expect(stripe.subscriptions.cancel(subscription.id)).rejects.toMatchObject({ code: "resource_missing" });
});

test.for<[string, Stripe.SubscriptionUpdateParams]>([
  ["a second item", { items: [{ price: "pro" }] }],
  ["another's item", { items: [{ id: "si_other", price: "pro" }] }],
  ["a date in the past", { cancel_at: 1 }],
  ["two ways to cancel", { cancel_at: "", cancel_at_period_end: false }],
  ["what is not modelled", { trial_end: "now" }],
])("refuses %s, and changes nothing", async ([, params]) => {
  const { simulator, stripe, subscribe } = await openBilling();
  const subscription = subscribe();
  await expect(stripe.subscriptions.update(subscription.id, { ...params, metadata: { a: "1" } })).rejects.toMatchObject(
    {
      statusCode: 400,
    },
  );
  expect(simulator.records().subscription).toEqual([subscription]);
});
