import { expect, test } from "vitest";
import { at, openBilling } from "../billing.fixture.ts";

test("an invoice and its PaymentIntent find each other through the invoice payment", async () => {
  const { stripe, customer, subscribe, advanceTo, latestInvoice } = await openBilling();
  subscribe("pro");
  const { id: subscription } = subscribe();
  await advanceTo("2027-02-01");
  expect((await stripe.invoices.list({ customer, status: "draft" })).data).toHaveLength(2);
  await advanceTo("2027-02-02");
  const { id, payments } = await latestInvoice();
  expect((await stripe.invoices.list({ subscription, created: { gte: at("2027-02-01") } })).data).toMatchObject([
    { id },
  ]);
  expect((await stripe.invoices.retrieve(id)).payments).toBeUndefined();

  const payment = { type: "payment_intent", payment_intent: payments?.data[0]?.payment.payment_intent as string };
  expect((await stripe.invoicePayments.list({ payment })).data).toMatchObject([{ invoice: id }]);
  expect(
    (await stripe.invoicePayments.list({ invoice: id, expand: ["data.payment.payment_intent"] })).data,
  ).toMatchObject([{ status: "paid", payment: { payment_intent: { amount_received: 3100 } } }]);
  await expect(stripe.paymentIntents.cancel(payment.payment_intent)).rejects.toMatchObject({ statusCode: 400 });
});

test("an invoice holds ten lines, and the rest are listed", async () => {
  const { stripe, subscribe, changePrice, advanceTo, latestInvoice } = await openBilling();
  const subscription = subscribe();
  for (const price of ["pro", "basic", "pro", "basic", "pro"]) await changePrice(subscription, price);
  await advanceTo("2027-02-02");
  const { id, lines } = await latestInvoice();
  expect(lines.has_more).toBe(true);
  expect((await stripe.invoices.listLineItems(id, { starting_after: lines.data.at(-1)?.id })).data).toMatchObject([
    { pricing: { price_details: { price: "pro" } }, parent: { subscription_item_details: { proration: false } } },
  ]);
});

test.for([
  { inclusive: false, total: 3720, net: 3100, tax: 620 },
  { inclusive: true, total: 3100, net: 2583, tax: 517 },
])("tax of 20%, inclusive: $inclusive", async ({ inclusive, total, net, tax }) => {
  const { simulator, stripe, customer, subscribe, advanceTo, latestInvoice } = await openBilling();
  simulator.setTax(customer, { percentage: 20, country: "FR", inclusive });
  subscribe();
  const invoice = await latestInvoice();
  expect(invoice).toMatchObject({
    subtotal: 3100,
    total,
    amount_paid: total,
    total_excluding_tax: net,
    total_taxes: [{ amount: tax, taxable_amount: net }],
    customer_address: { country: "FR" },
  });
  const rate = await stripe.taxRates.retrieve(String(invoice.total_taxes?.[0]?.tax_rate_details?.tax_rate));
  expect(rate).toMatchObject({ percentage: 20, country: "FR", inclusive });
  simulator.setTax(customer, null);
  await advanceTo("2027-02-02");
  expect((await latestInvoice()).total_taxes).toEqual([]);
});

test.for<[string, number, number, number]>([
  ["a debt is added to what is due", 500, 3600, 0],
  ["what is too small to charge is carried forward", -3070, 0, 30],
])("%s", async ([, balance, paid, left]) => {
  const { simulator, stripe, customer, subscribe, latestInvoice } = await openBilling();
  simulator.setCustomerBalance(customer, balance);
  expect(subscribe().status).toBe("active");
  expect(await latestInvoice()).toMatchObject({ status: "paid", total: 3100, amount_paid: paid, ending_balance: left });
  expect(await stripe.customers.retrieve(customer)).toMatchObject({ balance: left });
});

test("an invoice paid out of band is paid, and no money moves", async () => {
  const { simulator, stripe, customer, subscribe, advanceTo, latestInvoice, statusOf, eventsOf } = await openBilling();
  const subscription = subscribe();
  simulator.setCard(customer, "declined");
  await advanceTo("2027-02-02");
  const { id } = await latestInvoice();
  const events = await eventsOf(() => simulator.payOutOfBand(id));
  expect(events).toContain("invoice.paid");
  expect(events).not.toContain("invoice.payment_succeeded");
  await advanceTo("2027-02-28");
  expect(await stripe.invoices.retrieve(id, { expand: ["payments", "amount_paid_off_stripe"] })).toMatchObject({
    amount_paid: 3100,
    amount_paid_off_stripe: 3100,
    payments: { data: [{ status: "paid", payment: { type: "payment_record" } }, { status: "canceled" }] },
  });
  expect(await statusOf(subscription)).toBe("active");
  expect(simulator.records().balance_transaction).toHaveLength(1);
  expect(() => simulator.payInvoice(id)).toThrow("already paid");
});

test("a session's invoice records its one payment, once that has arrived", async () => {
  const { simulator, checkout, latestInvoice, eventsOf } = await openBilling();
  const { id } = await checkout({ invoice_creation: { enabled: true, invoice_data: { metadata: { order: "1" } } } });
  expect((await simulator.pay(id, { method: "delayed" })).invoice).toBeNull();
  expect(await eventsOf(() => simulator.finishDelayed(id, "succeeded"))).toContain("invoice.paid");
  const [session] = simulator.records()["checkout.session"];
  expect(await latestInvoice()).toMatchObject({
    id: session?.invoice,
    customer: expect.stringMatching(/^cus_/),
    parent: null,
    billing_reason: "manual",
    amount_paid: 2000,
    metadata: { order: "1" },
    payments: { data: [{ payment: { payment_intent: session?.payment_intent } }] },
  });
  expect(simulator.records().charge).toHaveLength(1);
});
