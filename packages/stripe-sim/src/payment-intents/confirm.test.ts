import { expect, test } from "vitest";
import { openSandbox, startedAt } from "../sandbox.fixture.ts";

const setup = { mode: "setup", currency: "eur", line_items: undefined };

async function withSavedCard() {
  const sandbox = await openSandbox();
  const { simulator, stripe, checkout } = sandbox;
  const { id: customer } = await stripe.customers.create();
  const session = await simulator.pay((await checkout({ ...setup, customer })).id);
  const card = (await stripe.setupIntents.retrieve(session.setup_intent as string)).payment_method as string;
  const terms = { amount: 2000, currency: "eur", customer, payment_method: card, off_session: true, confirm: true };
  const charge = (idempotencyKey?: string) =>
    stripe.paymentIntents.create({ ...terms, metadata: { cycle: "2" }, expand: ["latest_charge"] }, { idempotencyKey });
  return { ...sandbox, customer, session, card, charge };
}

test("a card saved in setup mode is charged later", async () => {
  const { stripe, customer, session, card, charge, movements } = await withSavedCard();
  expect(session).toMatchObject({ status: "complete", payment_status: "no_payment_required", amount_total: null });
  const intent = await charge();
  expect(intent).toMatchObject({
    status: "succeeded",
    latest_charge: { payment_method: card, metadata: { cycle: "2" }, balance_transaction: null },
  });
  expect(movements()).toEqual([["charge", 1945]]);
  expect((await stripe.paymentIntents.list({ customer, created: { gte: startedAt } })).data).toMatchObject([
    { id: intent.id },
  ]);
  await expect(stripe.paymentIntents.cancel(intent.id)).rejects.toMatchObject({
    code: "payment_intent_unexpected_state",
  });
});

test.for([
  ["declined", "card_declined"],
  ["authentication_required", "authentication_required"],
] as const)("a card that is %s answers 402, and its key replays that", async ([behaviour, code]) => {
  const { simulator, stripe, customer, charge, movements } = await withSavedCard();
  const error = {
    type: "StripeCardError",
    statusCode: 402,
    code,
    payment_intent: { status: "requires_payment_method" },
  };
  simulator.setCard(customer, behaviour);
  await expect(charge("key")).rejects.toMatchObject(error);
  simulator.setCard(customer, "ok");
  await expect(charge("key")).rejects.toMatchObject(error);
  const intents = simulator.records().payment_intent;
  expect(intents).toMatchObject([{ last_payment_error: { code } }]);
  expect((await stripe.paymentIntents.cancel(String(intents[0]?.id))).status).toBe("canceled");
  expect(movements()).toEqual([]);
});

test("a detached card is not listed, and cannot be charged", async () => {
  const { stripe, customer, card, charge } = await withSavedCard();
  expect((await stripe.paymentMethods.list({ customer, type: "card" })).data).toMatchObject([
    { card: { last4: "4242" } },
  ]);
  await stripe.paymentMethods.detach(card);
  expect((await stripe.customers.listPaymentMethods(customer)).data).toEqual([]);
  expect((await stripe.paymentMethods.retrieve(card)).customer).toBeNull();
  await expect(charge()).rejects.toMatchObject({ statusCode: 400, param: "payment_method" });
  await expect(stripe.paymentMethods.detach(card)).rejects.toMatchObject({ statusCode: 400 });
});

test.for([
  ["always", expect.stringMatching(/^cus_/)],
  ["if_required", null],
] as const)("setup_future_usage with customer_creation %s", async ([customer_creation, customer]) => {
  const { simulator, stripe, checkout } = await openSandbox();
  const { id } = await checkout({ customer_creation, payment_intent_data: { setup_future_usage: "off_session" } });
  const intentId = (await simulator.decline(id)).payment_intent as string;
  await expect(stripe.paymentIntents.cancel(intentId)).rejects.toThrow("Checkout Session");
  await simulator.pay(id);
  expect(await stripe.paymentIntents.retrieve(intentId, { expand: ["payment_method"] })).toMatchObject({
    customer,
    payment_method: { customer },
  });
});

test("setup mode needs a currency, shows a decline, and cancels its SetupIntent on expiry", async () => {
  const { simulator, stripe, checkout } = await openSandbox();
  await expect(checkout({ ...setup, currency: undefined })).rejects.toMatchObject({ param: "currency" });
  const { id, url } = await checkout({ ...setup, setup_intent_data: { metadata: { consent: "1" } } });
  await simulator.decline(id);
  expect(await (await fetch(String(url))).text()).toMatch(/declined.*Save card/s);
  expect((await stripe.checkout.sessions.expire(id, { expand: ["setup_intent"] })).setup_intent).toMatchObject({
    status: "canceled",
    metadata: { consent: "1" },
  });
});

const guest = { amount: 2000, currency: "eur", confirm: true, payment_method: "pm_card_visa" };

test("a test card is charged with no customer, in a transfer group", async () => {
  const { stripe, movements } = await openSandbox();
  await stripe.paymentIntents.create({ ...guest, transfer_group: "order_1" });
  const declined = stripe.paymentIntents.create({ ...guest, payment_method: "pm_card_chargeCustomerFail" });
  await expect(declined).rejects.toMatchObject({ statusCode: 402 });
  expect((await stripe.charges.list({ transfer_group: "order_1" })).data).toMatchObject([{ customer: null }]);
  expect(movements()).toEqual([["charge", 1945]]);
});

test("transfer_data[amount] transfers that much and makes no fee, in Checkout too", async () => {
  const { simulator, stripe, sell, movements } = await openSandbox();
  const transfer_data = { destination: simulator.createConnectedAccount({ country: "FR" }).id, amount: 1700 };
  for (const wrong of [{ application_fee_amount: 300 }, { amount: 1699 }]) {
    const refused = stripe.paymentIntents.create({ ...guest, transfer_data, ...wrong });
    await expect(refused).rejects.toMatchObject({ param: "transfer_data[amount]" });
  }
  await stripe.paymentIntents.create({ ...guest, currency: "usd", transfer_data });
  const charge = await sell({ payment_intent_data: { transfer_data } });
  await stripe.refunds.create({ charge, amount: 1000, reverse_transfer: true });
  expect(await stripe.charges.retrieve(charge)).toMatchObject({ transfer_data, application_fee: null });
  expect(movements().map(([, net]) => net)).toEqual([1748, -1530, 1945, -1700, -1000, 850]);
});
