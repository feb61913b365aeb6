import { expect, test } from "vitest";
import { line, openSandbox } from "../sandbox.fixture.ts";

test("refunds add up to the charge and no more, and Stripe keeps its fee", async () => {
  const { stripe, sell, movements, eventTypes } = await openSandbox();
  const charge = await sell();
  const first = await stripe.refunds.create({ charge, amount: 500, metadata: { ours: "1" } });
  expect(first).toMatchObject({ status: "succeeded", metadata: { ours: "1" } });
  expect(eventTypes().slice(-2)).toEqual(["refund.created", "charge.refunded"]);
  await expect(stripe.refunds.create({ charge, amount: 1501 })).rejects.toMatchObject({ param: "amount" });

  const second = await stripe.refunds.create({ payment_intent: first.payment_intent as string });
  await expect(stripe.refunds.create({ charge })).rejects.toMatchObject({ code: "charge_already_refunded" });
  expect(movements()).toEqual([
    ["charge", 1945],
    ["refund", -500],
    ["refund", -1500],
  ]);
  expect(await stripe.charges.retrieve(charge)).not.toHaveProperty("refunds");
  expect(await stripe.refunds.list({ charge, limit: 1 }).autoPagingToArray({ limit: 9 })).toEqual([second, first]);
});

test("a refund finishes a deferred capture, and converts at the rate of its own moment", async () => {
  const { simulator, sell, movements } = await openSandbox();
  const charge = await sell({ line_items: [line(10_000, "usd")] }, { deferCapture: true });
  simulator.refundFromDashboard(charge, 5000);
  simulator.setExchangeRate("usd", 0.94);
  simulator.refundFromDashboard(charge);
  expect(movements()).toEqual([
    ["charge", 8840],
    ["refund", -4500],
    ["refund", -4700],
  ]);
});

test("a bank debit is refundable only once it has succeeded", async () => {
  const { simulator, stripe, checkout, movements } = await openSandbox();
  const session = await simulator.pay((await checkout()).id, { method: "delayed" });
  const refund = () => stripe.refunds.create({ payment_intent: session.payment_intent as string });
  await expect(refund()).rejects.toMatchObject({ code: "charge_not_refundable" });
  await simulator.finishDelayed(session.id, "succeeded");
  await refund();
  expect(movements().at(-1)).toEqual(["payment_refund", -2000]);
});

test.for([
  ["succeeded", "failed"],
  ["pending", "failed"],
  ["pending", "canceled"],
] as const)("a refund that goes from %s to %s returns the money and can be made again", async ([start, end]) => {
  const { simulator, stripe, sell } = await openSandbox();
  const charge = await sell();
  simulator.setRefundOutcome(start);
  const { id } = simulator.refundFromDashboard(charge);
  simulator.finishRefund(id, end);
  expect(await stripe.refunds.retrieve(id, { expand: ["failure_balance_transaction"] })).toMatchObject({
    status: end,
    failure_balance_transaction: { type: "refund_failure", net: 2000, source: id },
  });
  expect(() => simulator.finishRefund(id, "failed")).toThrow("cannot become");
  expect(simulator.refundFromDashboard(charge).amount).toBe(2000);
});
