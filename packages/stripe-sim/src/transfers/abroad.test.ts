import type Stripe from "stripe";
import { expect, test } from "vitest";
import { line, openSandbox } from "../sandbox.fixture.ts";
import { daySeconds } from "../world/world.ts";

/** A Canadian dollar is half a euro. */
async function openMarket() {
  const sandbox = await openSandbox();
  const { simulator } = sandbox;
  simulator.setExchangeRate("cad", 0.5);
  const seller = simulator.createConnectedAccount({ country: "CA" }).id;
  const routing = { application_fee_amount: 200, transfer_data: { destination: seller } };
  const ledger = () => simulator.records().balance_transaction.map(({ type, net, currency }) => [type, net, currency]);
  return { ...sandbox, seller, asSeller: { stripeAccount: seller }, routing, ledger };
}

test("a transfer arrives in the seller's currency, is reversed at the later rate, and is paid out in it", async () => {
  const { simulator, stripe, seller, asSeller, ledger } = await openMarket();
  simulator.topUp(1000);
  const transfer = await stripe.transfers.create({ amount: 1000, currency: "eur", destination: seller });
  const payment = transfer.destination_payment as string;
  const expand = ["balance_transaction"];
  expect(await stripe.charges.retrieve(payment, { expand }, asSeller)).toMatchObject({
    amount: 1000,
    currency: "eur",
    source_transfer: transfer.id,
    balance_transaction: { amount: 2000, currency: "cad", exchange_rate: 2, source: payment, type: "payment" },
  });
  await expect(stripe.charges.retrieve(payment)).rejects.toMatchObject({ statusCode: 404 });

  simulator.setExchangeRate("cad", 0.4);
  await expect(stripe.transfers.createReversal(transfer.id)).rejects.toMatchObject({ code: "balance_insufficient" });
  const reversal = await stripe.transfers.createReversal(transfer.id, { amount: 200 });
  expect(
    await stripe.refunds.retrieve(reversal.destination_payment_refund as string, { expand }, asSeller),
  ).toMatchObject({
    amount: 200,
    charge: payment,
    source_transfer_reversal: reversal.id,
    balance_transaction: { amount: -500, currency: "cad" },
  });
  expect(ledger().at(-1)).toEqual(["transfer_refund", 200, "eur"]);
  expect(simulator.payOut(seller)).toMatchObject({ amount: 1500, currency: "cad" });
});

test("on behalf of a seller, all but the application fee settles in the seller's currency", async () => {
  const { simulator, stripe, sell, seller, routing, ledger } = await openMarket();
  const charge = await sell({ payment_intent_data: { ...routing, on_behalf_of: seller } });
  expect(simulator.connectedBalance(seller)).toEqual({ cad: 3600 });

  await stripe.refunds.create({ charge, amount: 500, reverse_transfer: true, refund_application_fee: true });

  expect(ledger()).toEqual([
    ["charge", 3890, "cad"],
    ["transfer", -4000, "cad"],
    ["application_fee", 200, "eur"],
    ["refund", -1000, "cad"],
    ["transfer_refund", 1000, "cad"],
    ["application_fee_refund", -50, "eur"],
  ]);
  const expand = ["transfer", "application_fee.refunds.data.balance_transaction"];
  const { transfer, application_fee: fee } = await stripe.charges.retrieve(charge, { expand });
  const source = (fee as Stripe.ApplicationFee).id;
  expect(transfer).toMatchObject({ amount: 4000, amount_reversed: 1000, currency: "cad" });
  expect(fee).toMatchObject({
    amount: 200,
    amount_refunded: 50,
    currency: "eur",
    refunds: {
      data: [{ amount: 100, currency: "cad", balance_transaction: { amount: -50, exchange_rate: 2, source } }],
    },
  });
  expect(simulator.connectedBalance(seller)).toEqual({ cad: 2700 });
  expect(simulator.openDispute(charge).balance_transactions).toMatchObject([
    { amount: -4000, fee: 3000, currency: "cad" },
  ]);
});

test("otherwise the platform's side stays in its own currency, and refunds in parts leave the seller nothing", async () => {
  const { simulator, stripe, sell, seller, routing, ledger } = await openMarket();
  simulator.setExchangeRate("cad", 0.67);
  const charge = await sell({ line_items: [line(2001, "usd")], payment_intent_data: routing });
  await simulator.advance(2 * daySeconds);
  for (const amount of [667, 667, 667]) {
    await stripe.refunds.create({ charge, amount, reverse_transfer: true, refund_application_fee: true });
  }
  expect(new Set(ledger().map(([, , currency]) => currency))).toEqual(new Set(["eur"]));
  expect(simulator.records()).toMatchObject({
    transfer: [{ amount: 1801, currency: "eur", reversed: true }],
    application_fee: [{ amount: 200, currency: "usd", refunded: true }],
  });
  expect(simulator.connectedBalance(seller)).toEqual({ cad: 0 });
});
