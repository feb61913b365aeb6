import type Stripe from "stripe";
import { expect, test } from "vitest";
import { openSandbox } from "../sandbox.fixture.ts";
import { daySeconds } from "../world/world.ts";

async function openDebits() {
  const sandbox = await openSandbox();
  const { simulator, checkout } = sandbox;
  const debit = async (params?: Stripe.Checkout.SessionCreateParams) =>
    simulator.pay((await checkout(params)).id, { method: "delayed" });
  const clearedDebit = async (params?: Stripe.Checkout.SessionCreateParams) =>
    simulator.chargeOf((await simulator.finishDelayed((await debit(params)).id, "succeeded")).id);
  return { ...sandbox, debit, clearedDebit, seller: simulator.createConnectedAccount({ country: "FR" }).id };
}

test("a debit that bounces after it succeeded is taken back with its fee, and a separate transfer stays", async () => {
  const { simulator, stripe, clearedDebit, seller, movements, eventTypes } = await openDebits();
  const id = await clearedDebit();
  await stripe.transfers.create({ amount: 1500, currency: "eur", destination: seller, source_transaction: id });

  simulator.bounceDebit(id);

  expect(
    await stripe.charges.retrieve(id, { expand: ["failure_balance_transaction", "payment_intent"] }),
  ).toMatchObject({
    status: "failed",
    paid: false,
    failure_code: "insufficient_funds",
    failure_balance_transaction: { amount: -2000, fee: -55, reporting_category: "charge_failure", source: id },
    payment_intent: { status: "requires_payment_method", amount_received: 0 },
  });
  expect(movements()).toEqual([
    ["payment", 1945],
    ["transfer", -1500],
    ["payment_failure_refund", -1945],
  ]);
  expect(eventTypes().slice(-2)).toEqual(["charge.failed", "payment_intent.payment_failed"]);
  await expect(stripe.refunds.create({ charge: id })).rejects.toMatchObject({ code: "charge_not_refundable" });
  expect(() => simulator.bounceDebit(id)).toThrow("already");
});

test("a destination charge's transfer and fee are undone, even if the seller has been paid out", async () => {
  const { simulator, clearedDebit, seller, movements } = await openDebits();
  const id = await clearedDebit({
    payment_intent_data: { application_fee_amount: 200, transfer_data: { destination: seller } },
  });
  await simulator.advance(2 * daySeconds);
  simulator.payOut(seller);

  simulator.bounceDebit(id);

  expect(movements().slice(3)).toEqual([
    ["payment_failure_refund", -1945],
    ["transfer_refund", 2000],
    ["application_fee_refund", -200],
  ]);
  expect(simulator.connectedBalance(seller)).toEqual({ eur: -1800 });
});

test("a debit that is still processing leaves both transactions and fails its session, and a card cannot bounce", async () => {
  const { simulator, debit, sell, movements, eventTypes } = await openDebits();
  simulator.bounceDebit((await debit()).payment_intent as string);
  expect(movements()).toEqual([
    ["payment", 1945],
    ["payment_failure_refund", -1945],
  ]);
  expect(eventTypes().at(-1)).toBe("checkout.session.async_payment_failed");
  const card = await sell();
  expect(() => simulator.bounceDebit(card)).toThrow("not a bank debit");
});
