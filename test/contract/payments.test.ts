import { expect } from "vitest";
import { eventually, idOf, test } from "./account.ts";

test("a payment gets one balance transaction, which names its charge and is listed", async ({ account }) => {
  const { stripe, currency, metadata, since } = account;
  const payment = await account.pay();
  const charge = await account.captured(payment);
  const moved = await account.movement(charge.balance_transaction);

  expect(payment).toMatchObject({ status: "succeeded", amount_received: 2000, metadata });
  expect(charge).toMatchObject({ payment_intent: payment.id, amount_captured: 2000 });
  expect(moved).toMatchObject({ type: "charge", source: charge.id, currency, amount: 2000, net: 2000 - moved.fee });
  expect(new Date(moved.available_on * 1000).toISOString()).toContain("T00:00:00");
  expect(moved.fee).toBeGreaterThan(0);
  const { data } = await stripe.balanceTransactions.list({ created: since, limit: 100, expand: ["data.source"] });
  expect(data.filter(({ source }) => idOf(source) === charge.id)).toMatchObject([{ source: { object: "charge" } }]);
});

test("a declined card is a 402, and leaves a payment that can be found", async ({ account }) => {
  const payer = await account.customerWith("pm_card_chargeCustomerFail");

  await expect(account.pay("pm_card_visa", payer)).rejects.toMatchObject({ statusCode: 402, code: "card_declined" });

  const { data } = await account.stripe.paymentIntents.list({ customer: payer.customer, created: account.since });
  expect(data).toMatchObject([{ status: "requires_payment_method", metadata: account.metadata }]);
});

test("refunds keep their metadata, return no fee, and stop at the charge's amount", async ({ account }) => {
  const { stripe, metadata } = account;
  const charge = (await account.captured(await account.pay())).id;

  const refund = await stripe.refunds.create({ charge, amount: 1500, metadata });

  await expect(stripe.refunds.create({ charge, amount: 501 })).rejects.toMatchObject({ statusCode: 400 });
  expect((await stripe.refunds.list({ charge, expand: ["data.balance_transaction"] })).data).toMatchObject([
    { id: refund.id, status: "succeeded", metadata, balance_transaction: { source: refund.id, amount: -1500, fee: 0 } },
  ]);
});

test("a refund that succeeded can fail, and its money comes back in a second transaction", async ({ account }) => {
  const charge = await account.captured(await account.pay("pm_card_refundFail"));
  const refund = await account.stripe.refunds.create({ charge: charge.id });
  expect(refund.status).toBe("succeeded");

  const failed = await eventually(async () => {
    const current = await account.stripe.refunds.retrieve(refund.id);
    return Boolean(current.failure_balance_transaction) && current;
  });

  expect(failed.status).toBe("failed");
  expect(await account.movement(failed.balance_transaction)).toMatchObject({ amount: -2000 });
  expect(await account.movement(failed.failure_balance_transaction)).toMatchObject({ amount: 2000, source: refund.id });
});

test("a chargeback marks its charge, carries its own transactions, and stops refunds", async ({ account }) => {
  const { stripe } = account;
  const charge = (await account.captured(await account.pay("pm_card_createDispute"))).id;

  const dispute = await eventually(async () =>
    (await stripe.disputes.list({ charge })).data.find((found) => found.balance_transactions.length > 0),
  );

  expect(dispute).toMatchObject({
    status: "needs_response",
    evidence_details: { due_by: expect.any(Number) },
    balance_transactions: [{ source: dispute.id, amount: -2000 }],
  });
  expect((await stripe.charges.retrieve(charge)).disputed).toBe(true);
  await expect(stripe.refunds.create({ charge })).rejects.toMatchObject({ statusCode: 400, code: "charge_disputed" });
});
