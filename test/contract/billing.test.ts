import { expect } from "vitest";
import { idOf, test } from "./account.ts";

test("a subscription, its invoice and its payment lead to each other", async ({ account }) => {
  const { stripe, currency } = account;
  const { customer, payment_method: card } = await account.customerWith("pm_card_visa");
  const subscription = await stripe.subscriptions.retrieve(
    await account.subscribe(customer, card, { currency, amount: 3000 }),
  );
  const [item] = subscription.items.data;

  const invoice = await stripe.invoices.retrieve(idOf(subscription.latest_invoice), { expand: ["payments"] });

  expect(subscription.status).toBe("active");
  expect(invoice).toMatchObject({
    status: "paid",
    amount_paid: 3000,
    parent: { subscription_details: { subscription: subscription.id } },
    lines: {
      data: [{ period: { end: item?.current_period_end }, pricing: { price_details: { price: item?.price.id } } }],
    },
    payments: { data: [{ status: "paid", amount_paid: 3000 }] },
  });
  const payment = { type: "payment_intent", payment_intent: idOf(invoice.payments?.data[0]?.payment.payment_intent) };
  expect((await stripe.invoicePayments.list({ payment })).data).toMatchObject([{ invoice: invoice.id }]);

  await stripe.subscriptions.cancel(subscription.id);
  expect((await stripe.subscriptions.retrieve(subscription.id)).status).toBe("canceled");
});
