import type Stripe from "stripe";
import { expect, test } from "vitest";
import { openSandbox } from "../sandbox.fixture.ts";

async function withSeller(country = "FR") {
  const sandbox = await openSandbox();
  const seller = sandbox.simulator.createConnectedAccount({ country }).id;
  const asSeller = { stripeAccount: seller };
  const terms = { amount: 2000, currency: "eur", confirm: true, payment_method: "pm_card_visa" };
  const charge = (params: Partial<Stripe.PaymentIntentCreateParams> = {}) =>
    sandbox.stripe.paymentIntents.create({ ...terms, application_fee_amount: 200, ...params }, asSeller);
  return { ...sandbox, seller, asSeller, charge };
}

test("a direct charge leaves the platform only its fee, which a refund returns in proportion", async () => {
  const { simulator, stripe, seller, asSeller, charge, movements } = await withSeller();
  const intent = await charge();
  expect((await stripe.balanceTransactions.list({ expand: ["data.source"] })).data).toMatchObject([
    {
      reporting_category: "platform_earning",
      source: { account: seller, charge: intent.latest_charge, originating_transaction: null },
    },
  ]);
  expect(simulator.records()).toMatchObject({ charge: [], payment_intent: [] });
  expect(simulator.connectedBalance(seller)).toEqual({ eur: 1745 });

  await stripe.refunds.create({ payment_intent: intent.id, amount: 500, refund_application_fee: true }, asSeller);
  await stripe.refunds.create({ payment_intent: intent.id, amount: 500 }, asSeller);
  expect(movements()).toEqual([
    ["application_fee", 200],
    ["application_fee_refund", -50],
  ]);
  expect(simulator.connectedBalance(seller)).toEqual({ eur: 795 });
  const platformEvents = simulator.events().filter(({ account }) => !account);
  expect(platformEvents.map(({ type }) => type)).toEqual(["application_fee.created", "application_fee.refunded"]);
});

test("a fee is refunded by itself, in the seller's currency and no further than its amount", async () => {
  const { simulator, stripe, seller, charge, movements } = await withSeller("GB");
  await charge({ currency: "gbp" });
  const id = String(simulator.records().application_fee[0]?.id);
  const before = Number(simulator.connectedBalance(seller).gbp);
  expect(await stripe.applicationFees.createRefund(id, { amount: 80 })).toMatchObject({ amount: 80, currency: "gbp" });
  await expect(stripe.applicationFees.createRefund(id, { amount: 121 })).rejects.toMatchObject({ param: "amount" });
  await stripe.applicationFees.createRefund(id);
  await expect(stripe.applicationFees.createRefund(id)).rejects.toThrow("already been refunded");
  expect(movements().map(([, net]) => net)).toEqual([230, -92, -138]);
  expect(simulator.connectedBalance(seller)).toEqual({ gbp: before + 200 });
});

test("a direct charge's dispute is the seller's alone", async () => {
  const { stripe, asSeller, charge, movements } = await withSeller();
  await charge({ payment_method: "pm_card_createDispute" });
  expect((await stripe.disputes.list({}, asSeller)).data).toMatchObject([{ amount: 2000 }]);
  expect((await stripe.disputes.list()).data).toEqual([]);
  expect(movements()).toEqual([["application_fee", 200]]);
});

test("a direct charge cannot be passed on, or made by a restricted seller", async () => {
  const { simulator, seller, charge } = await withSeller();
  await expect(charge({ transfer_data: { destination: seller } })).rejects.toMatchObject({ param: "transfer_data" });
  simulator.restrict(seller);
  await expect(charge()).rejects.toThrow("card_payments");
  expect(simulator.records(seller)).toMatchObject({ payment_intent: [], payment_method: [] });
});
