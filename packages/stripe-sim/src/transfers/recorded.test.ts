/** What recordings of real accounts show, and Stripe's reference does not. */
import { expect, test } from "vitest";
import { line, openSandbox, startedAt } from "../sandbox.fixture.ts";
import { daySeconds, hourSeconds } from "../world/world.ts";

async function openMarket(options: Parameters<typeof openSandbox>[0] = {}) {
  const sandbox = await openSandbox(options);
  return { ...sandbox, destination: sandbox.simulator.createConnectedAccount({ country: "GB" }).id };
}

test("a currency that the platform settles in is not converted, and becomes available at midnight UTC", async () => {
  const { simulator, stripe, sell, destination } = await openMarket({ settlementCurrencies: ["jpy"] });
  await simulator.advance(15 * hourSeconds);
  const charge = await sell({ line_items: [line(3000, "jpy")] });
  const terms = { amount: 2300, currency: "JPY", description: "March", destination, source_transaction: charge };
  expect(await stripe.transfers.create(terms)).toMatchObject({ currency: "jpy", description: "March" });

  const available_on = startedAt + 2 * daySeconds;
  expect(simulator.records().balance_transaction).toMatchObject([
    { amount: 3000, available_on, currency: "jpy", exchange_rate: null, fee_details: [{ currency: "jpy" }] },
    { amount: -2300, available_on, currency: "jpy" },
  ]);
  expect(simulator.records(destination).balance_transaction).toMatchObject([
    { amount: 1200, available_on, currency: "gbp" },
  ]);
  await simulator.advance(33 * hourSeconds);
  expect(simulator.payOut()).toMatchObject({ amount: 613, currency: "jpy" });
});

test("a transfer from a charge that has no group puts both in one named after the PaymentIntent", async () => {
  const { stripe, sell, destination } = await openMarket();
  const { id, payment_intent: intent } = await stripe.charges.retrieve(await sell());
  const transfer_group = `group_${intent as string}`;
  expect((await stripe.charges.list({ transfer_group })).data).toEqual([]);
  const transfer = await stripe.transfers.create({ amount: 700, currency: "eur", destination, source_transaction: id });
  expect(transfer).toMatchObject({ transfer_group });
  expect((await stripe.charges.list({ transfer_group })).data).toMatchObject([{ id }]);
});

test("a destination charge has that group from the start, and a reversal takes a description that it does not show", async () => {
  const { stripe, sell, destination } = await openMarket();
  const charge = await stripe.charges.retrieve(await sell({ payment_intent_data: { transfer_data: { destination } } }));
  const group = { transfer_group: `group_${charge.payment_intent as string}` };
  expect(await stripe.charges.retrieve(charge.id, { expand: ["payment_intent", "transfer"] })).toMatchObject({
    ...group,
    payment_intent: group,
    transfer: group,
  });
  const reversal = await stripe.transfers.createReversal(charge.transfer as string, { amount: 90, description: "Fee" });
  expect(reversal).not.toHaveProperty("description");
});

test("an unknown destination is a 400 that names the parameter", async () => {
  const { stripe } = await openMarket();
  await expect(stripe.transfers.create({ amount: 1, currency: "eur", destination: "acct_none" })).rejects.toMatchObject(
    {
      statusCode: 400,
      code: "resource_missing",
      doc_url: "https://stripe.com/docs/error-codes/resource-missing",
      message: expect.stringContaining("No such destination: 'acct_none'"),
      param: "destination",
    },
  );
});

test("a charge that succeeded has an outcome, and a card's refund says where it goes", async () => {
  const { stripe, sell } = await openMarket();
  expect(await stripe.refunds.create({ charge: await sell(), expand: ["charge"] })).toMatchObject({
    charge: { billing_details: { address: { country: null } }, outcome: { type: "authorized" } },
    destination_details: { type: "card", card: { reference_status: "pending", type: "refund" } },
  });
});
