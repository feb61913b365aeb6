import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { at, day, hour, openBilling } from "../billing.fixture.ts";
import { openSandbox } from "../sandbox.fixture.ts";

test("periods follow the calendar, and return to the anchor's day", async () => {
  const { simulator, subscribe, advanceTo } = await openBilling();
  await advanceTo("2028-01-31T10:00Z");
  subscribe();
  await advanceTo("2028-04-01");
  expect(simulator.records().line_item.map(({ period }) => period.end)).toEqual(
    ["2028-02-29T10:00Z", "2028-03-31T10:00Z", "2028-04-30T10:00Z"].map(at),
  );
});

test("the period moves first, and its invoice is a draft for an hour", async () => {
  const { simulator, subscribe, advanceTo, latestInvoice, eventsOf } = await openBilling();
  subscribe();
  await advanceTo("2027-01-31");
  expect(await eventsOf(() => simulator.advance(day))).toEqual(["invoice.created", "customer.subscription.updated"]);
  expect(await latestInvoice()).toMatchObject({
    status: "draft",
    period_start: at("2027-01-01"),
    period_end: at("2027-02-01"),
    lines: { data: [{ period: { start: at("2027-02-01"), end: at("2027-03-01") } }] },
  });
  await simulator.advance(hour);
  expect(await latestInvoice()).toMatchObject({
    amount_paid: 3100,
    status_transitions: { paid_at: at("2027-02-01T01:00Z") },
  });
  expect(simulator.records().balance_transaction).toHaveLength(2);
});

test("a failing card is tried four times, and then the subscription is canceled", async () => {
  const { simulator, stripe, customer, subscribe, advanceTo, latestInvoice, statusOf } = await openBilling();
  const subscription = subscribe();
  simulator.setCard(customer, "declined");
  await advanceTo("2027-02-02");
  expect(await statusOf(subscription)).toBe("past_due");
  await advanceTo("2027-06-01");
  const failures = simulator.events().filter(({ type }) => type === "invoice.payment_failed");
  expect(failures.map(({ created }) => (created - at("2027-02-01T01:00Z")) / day)).toEqual([0, 3, 8, 15]);
  expect(await stripe.subscriptions.retrieve(subscription.id)).toMatchObject({
    status: "canceled",
    cancellation_details: { reason: "payment_failed" },
  });
  const invoice = await latestInvoice();
  expect(invoice).toMatchObject({ status: "open", attempt_count: 4, next_payment_attempt: null });
  expect(simulator.payInvoice(invoice.id).status).toBe("paid");
  expect(await statusOf(subscription)).toBe("canceled");
});

test("a retry that succeeds makes the subscription active again", async () => {
  const { simulator, customer, subscribe, advanceTo, latestInvoice, statusOf } = await openBilling();
  const subscription = subscribe();
  simulator.setCard(customer, "declined");
  await advanceTo("2027-02-02");
  simulator.setCard(customer, "ok");
  await advanceTo("2027-02-05");
  expect(await statusOf(subscription)).toBe("active");
  expect(await latestInvoice()).toMatchObject({ attempt_count: 2, payments: { data: [{ amount_paid: 3100 }] } });
});

test("a card that needs authentication waits for the customer on the invoice's page", async () => {
  const { simulator, customer, subscribe, advanceTo, latestInvoice, statusOf, eventTypes } = await openBilling();
  const subscription = subscribe();
  simulator.setCard(customer, "authentication_required");
  await advanceTo("2027-02-02");
  expect(eventTypes()).toContain("invoice.payment_action_required");
  expect(simulator.records().payment_intent.at(-1)).toMatchObject({ status: "requires_action", latest_charge: null });
  const page = await fetch(String((await latestInvoice()).hosted_invoice_url), { method: "POST" });
  expect(await page.text()).toContain("This invoice is paid.");
  await advanceTo("2027-02-28");
  expect(await statusOf(subscription)).toBe("active");
  expect(simulator.records().charge).toHaveLength(2);
});

test("a renewal with the card detached fails without a charge", async () => {
  const { simulator, stripe, subscribe, advanceTo, statusOf } = await openBilling();
  const subscription = subscribe();
  await stripe.paymentMethods.detach(subscription.default_payment_method as string);
  await advanceTo("2027-02-02");
  expect(await statusOf(subscription)).toBe("past_due");
  expect(simulator.records().charge).toHaveLength(1);
});

test("a seeded year ends the same in one jump as in many, and across a restart", async () => {
  const directory = mkdtempSync(join(tmpdir(), "stripe-sim-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const saved = { seed: 1, stateFile: join(directory, "state.json") };
  const [whole, first] = [await openBilling({ seed: 1 }), await openBilling(saved)];
  for (const { subscribe, changePrice } of [whole, first]) await changePrice(subscribe(), "pro");
  await first.simulator.close();
  const second = await openSandbox(saved);
  await whole.simulator.advance(370 * day);
  for (let step = 0; step < 37; step++) await second.simulator.advance(10 * day);

  const [jumped, stepped] = [whole, second].map(({ simulator }) =>
    simulator.records().invoice.map(({ id, created, amount_paid }) => [id, created, amount_paid]),
  );
  expect(jumped).toHaveLength(13);
  expect(stepped).toEqual(jumped);
});
