import { expect, test } from "vitest";
import { line, openSandbox, startedAt } from "../sandbox.fixture.ts";

const expand = ["payment_intent.latest_charge.balance_transaction"];

test("a card payment gets its balance transaction only with charge.updated", async () => {
  const { simulator, checkout } = await openSandbox();
  const { id } = await checkout({ metadata: { on: "session" }, payment_intent_data: { metadata: { on: "intent" } } });
  await simulator.pay(id);
  expect(simulator.events().map(({ type, data }) => [type, data.object])).toMatchObject([
    ["payment_intent.created", { status: "requires_payment_method" }],
    ["charge.succeeded", { balance_transaction: null, metadata: { on: "intent" } }],
    ["payment_intent.succeeded", { amount_received: 2000, metadata: { on: "intent" } }],
    ["checkout.session.completed", { payment_status: "paid", url: null, metadata: { on: "session" } }],
    ["charge.updated", { balance_transaction: expect.stringMatching(/^txn_/) }],
  ]);
  await expect(simulator.pay(id, { force: true })).rejects.toThrow("complete");
});

test("a deferred capture finishes when told to, or after an hour", async () => {
  const { simulator, stripe, checkout } = await openSandbox();
  const booked = async () => (await stripe.balanceTransactions.list()).data.length;
  const { id } = await simulator.pay((await checkout()).id, { deferCapture: true });
  await simulator.pay((await checkout()).id, { deferCapture: true });
  expect(await booked()).toBe(0);
  await simulator.finishCapture(id);
  expect(await booked()).toBe(1);
  await simulator.advance(3600);
  expect(await booked()).toBe(2);
});

test("funds are pending, less the fee, until available_on", async () => {
  const { simulator, stripe, checkout } = await openSandbox();
  await simulator.pay((await checkout()).id);
  const [charge] = (await stripe.charges.list()).data;
  const [transaction] = (await stripe.balanceTransactions.list({ source: charge?.id, type: "charge" })).data;
  expect(transaction).toMatchObject({ amount: 2000, fee: 55, net: 1945, exchange_rate: null, status: "pending" });
  await simulator.advance(Number(transaction?.available_on) - startedAt - 1);
  expect(await stripe.balance.retrieve()).toMatchObject({ pending: [{ amount: 1945 }], available: [{ amount: 0 }] });
  await simulator.advance(1);
  expect(await stripe.balance.retrieve()).toMatchObject({ pending: [{ amount: 0 }], available: [{ amount: 1945 }] });
});

test("a wrong amount shows everywhere, and another currency settles in euros", async () => {
  const { simulator, stripe, checkout } = await openSandbox();
  simulator.setExchangeRate("JPY", 0.5);
  const { id } = await simulator.pay((await checkout()).id, { amount: 4000, currency: "jpy" });
  const settled = { amount: 2000, currency: "eur", exchange_rate: 0.5, fee: 55 };
  expect(await stripe.checkout.sessions.retrieve(id, { expand })).toMatchObject({
    amount_total: 4000,
    currency: "jpy",
    payment_intent: { amount_received: 4000, latest_charge: { currency: "jpy", balance_transaction: settled } },
  });
});

test("a declined buyer tries again on the same PaymentIntent", async () => {
  const { simulator, stripe, checkout } = await openSandbox();
  const { id, payment_intent: intentId } = await simulator.decline((await checkout()).id);
  expect(await stripe.checkout.sessions.retrieve(id, { expand })).toMatchObject({
    status: "open",
    payment_intent: { last_payment_error: { code: "card_declined" }, latest_charge: { status: "failed" } },
  });
  await simulator.pay(id);
  expect((await stripe.paymentIntents.list()).data).toMatchObject([{ id: intentId, last_payment_error: null }]);
  expect((await stripe.checkout.sessions.list({ payment_intent: intentId as string })).data).toMatchObject([{ id }]);
});

test.for([
  ["succeeded", "paid", "succeeded"],
  ["failed", "unpaid", "requires_payment_method"],
] as const)("a delayed payment completes unpaid, and has later %s", async ([outcome, paymentStatus, status]) => {
  const { simulator, stripe, checkout, eventTypes } = await openSandbox();
  const { id } = await checkout();
  expect(await simulator.pay(id, { method: "delayed" })).toMatchObject({
    status: "complete",
    payment_status: "unpaid",
  });
  await expect(stripe.checkout.sessions.expire(id)).rejects.toMatchObject({ statusCode: 400 });
  await simulator.finishDelayed(id, outcome);
  expect(eventTypes()).toContain(`checkout.session.async_payment_${outcome}`);
  expect(await stripe.checkout.sessions.retrieve(id, { expand })).toMatchObject({
    payment_status: paymentStatus,
    payment_intent: { status },
  });
  await expect(simulator.finishDelayed(id, outcome)).rejects.toThrow("no delayed payment");
});

test("a session expires when the base clock passes its time, and only force pays it then", async () => {
  let now = startedAt;
  const { simulator, stripe, checkout } = await openSandbox({ now: () => new Date(now * 1000) });
  const { id } = await checkout({ expires_at: startedAt + 1800 });
  now += 5000;
  expect((await stripe.checkout.sessions.retrieve(id)).status).toBe("expired");
  expect(simulator.events()).toMatchObject([{ type: "checkout.session.expired", created: startedAt + 1800 }]);
  await expect(simulator.pay(id)).rejects.toThrow("expired");
  expect(await simulator.pay(id, { force: true })).toMatchObject({ status: "complete", payment_status: "paid" });
});

test("expiring a session cancels its PaymentIntent", async () => {
  const { simulator, stripe, checkout } = await openSandbox();
  const { id } = await simulator.decline((await checkout()).id);
  expect(await stripe.checkout.sessions.expire(id, { expand })).toMatchObject({
    payment_intent: { status: "canceled" },
  });
});

test("a free session completes without a PaymentIntent", async () => {
  const { simulator, checkout } = await openSandbox();
  const { id } = await checkout({ line_items: [line(0)] });
  expect(await simulator.pay(id)).toMatchObject({ payment_status: "no_payment_required", payment_intent: null });
});

test("a paid session shows its customer, consent and invoice", async () => {
  const { simulator, stripe, checkout } = await openSandbox();
  const customer = await stripe.customers.create({ email: "ada@example.com" });
  const { id } = await checkout({
    customer: customer.id,
    consent_collection: { terms_of_service: "required" },
    invoice_creation: { enabled: true },
  });
  expect(await simulator.pay(id)).toMatchObject({
    customer_details: { email: "ada@example.com" },
    consent: { terms_of_service: "accepted" },
    invoice: expect.stringMatching(/^in_/),
  });
});
