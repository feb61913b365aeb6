import { expect, test } from "vitest";
import { openSandbox } from "../sandbox.fixture.ts";

test("a chargeback blocks refunds until it is won, and its fee is kept", async () => {
  const { simulator, stripe, sell, eventTypes } = await openSandbox();
  const charge = await sell();
  const { id } = simulator.openDispute(charge);
  await expect(stripe.refunds.create({ charge })).rejects.toMatchObject({ code: "charge_disputed" });
  simulator.closeDispute(id, "lost");
  simulator.closeDispute(id, "won");
  expect((await stripe.disputes.retrieve(id)).balance_transactions).toMatchObject([
    { type: "adjustment", reporting_category: "dispute", amount: -2000, fee: 1500, net: -3500, source: id },
    { type: "adjustment", reporting_category: "dispute_reversal", amount: 2000, fee: 0, source: id },
  ]);
  expect(eventTypes().slice(-5)).toEqual(
    ["created", "funds_withdrawn", "closed", "closed", "funds_reinstated"].map((name) => `charge.dispute.${name}`),
  );
  expect((await stripe.refunds.create({ charge })).amount).toBe(2000);
});

test("an inquiry moves no money until it is escalated, even after a full refund", async () => {
  const { simulator, stripe, sell, movements } = await openSandbox();
  const charge = await sell();
  simulator.closeDispute(simulator.openDispute(charge, { inquiry: true }).id, "warning_closed");
  const { id } = simulator.openDispute(charge, { inquiry: true, amount: 300, fee: 100 });
  simulator.refundFromDashboard(charge);
  expect(() => simulator.closeDispute(id, "won")).toThrow("cannot become");
  simulator.escalateDispute(id);
  expect(movements()).toEqual([
    ["charge", 1945],
    ["refund", -2000],
    ["adjustment", -400],
  ]);
  expect((await stripe.disputes.list({ charge })).data).toHaveLength(2);
});

test("a fraud warning is listed under its charge", async () => {
  const { simulator, stripe, sell } = await openSandbox();
  const charge = await sell();
  simulator.warnOfFraud(charge);
  simulator.warnOfFraud(await sell());
  expect((await stripe.radar.earlyFraudWarnings.list({ charge })).data).toMatchObject([{ charge, actionable: true }]);
});
