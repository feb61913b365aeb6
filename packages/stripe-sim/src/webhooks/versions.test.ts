import type Stripe from "stripe";
import { expect, test } from "vitest";
import { at, openBilling } from "../billing.fixture.ts";
import { openReceiver } from "../sandbox.fixture.ts";

test("each endpoint gets a renewal in the shapes of its own version", async () => {
  const { simulator, customer, subscribe, advanceTo } = await openBilling();
  const [old, current] = [await openReceiver(), await openReceiver()];
  simulator.setEndpoint({ ...old.endpoint, apiVersion: "2025-02-24.acacia" });
  simulator.setEndpoint(current.endpoint);
  simulator.setTax(customer, { percentage: 20, country: "FR", inclusive: false });
  const { id } = subscribe();
  simulator.drop();
  await advanceTo("2027-02-02");
  await simulator.deliver();
  const got = ({ received }: typeof old, type: string) =>
    received.map(({ body }) => JSON.parse(body) as Stripe.Event).find((event) => event.type === type);

  const renewed = got(old, "customer.subscription.updated");
  expect(renewed).toMatchObject({
    api_version: "2025-02-24.acacia",
    data: {
      object: { current_period_end: at("2027-03-01") },
      previous_attributes: { current_period_end: at("2027-02-01") },
    },
  });
  expect(renewed).not.toHaveProperty("data.object.items.data.0.current_period_end");
  expect(got(current, "customer.subscription.updated")).not.toHaveProperty("data.object.current_period_end");

  const charge = simulator.records().charge.at(-1);
  expect(got(old, "invoice.created")?.data.object).toMatchObject({ paid: false, charge: null, payment_intent: null });
  expect(got(old, "invoice.paid")?.data.object).toMatchObject({
    subscription: id,
    paid: true,
    tax: 620,
    charge: charge?.id,
    payment_intent: charge?.payment_intent,
    lines: { data: [{ type: "subscription", proration: false, price: { id: "basic" } }] },
  });
  expect(got(old, "invoice.paid")).not.toHaveProperty("data.object.parent");
  expect(got(old, "charge.succeeded")).toHaveProperty("data.object.invoice", simulator.records().invoice.at(-1)?.id);
  expect(got(current, "invoice.paid")).not.toHaveProperty("data.object.subscription");
});
