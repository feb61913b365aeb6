import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { eventually, test } from "./account.ts";

test("a key replays its first answer, and refuses other parameters", async ({ account: { stripe, metadata } }) => {
  const options = { idempotencyKey: randomUUID() };
  const first = await stripe.customers.create({ metadata }, options);
  const again = await stripe.customers.create({ metadata }, options);

  expect(again.id).toBe(first.id);
  expect(again.lastResponse.headers["idempotent-replayed"]).toBe("true");
  await expect(stripe.customers.create({ metadata, name: "Other" }, options)).rejects.toMatchObject({
    statusCode: 400,
    rawType: "idempotency_error",
  });
});

test("an object that the account never had is a 404", async ({ account: { stripe } }) => {
  await expect(stripe.paymentIntents.retrieve("pi_3NeverMadeNeverMade00000")).rejects.toMatchObject({
    statusCode: 404,
    code: "resource_missing",
  });
});

test("a list is newest first, and pages by its last id", async ({ account: { stripe, pay, customerWith } }) => {
  const payer = await customerWith("pm_card_visa");
  const first = await pay("pm_card_visa", payer);
  const second = await pay("pm_card_visa", payer);
  const list = (after?: string) =>
    stripe.paymentIntents.list({ customer: payer.customer, limit: 1, starting_after: after });

  expect(await list()).toMatchObject({ data: [{ id: second.id }], has_more: true });
  expect(await list(second.id)).toMatchObject({ data: [{ id: first.id }], has_more: false });
});

test("events are listed by type and time, and name their object", async ({ account: { stripe, pay, since } }) => {
  const payment = await pay();

  const event = await eventually(async () => {
    const { data } = await stripe.events.list({ types: ["payment_intent.succeeded"], created: since, limit: 100 });
    return data.find((candidate) => Reflect.get(candidate.data.object, "id") === payment.id);
  });

  expect(event).toMatchObject({ object: "event", livemode: false, data: { object: { object: "payment_intent" } } });
});
