import { expect, test } from "vitest";
import { openSandbox } from "../sandbox.fixture.ts";

test("a transfer needs available funds or a source that covers it", async () => {
  const { simulator, stripe, sell } = await openSandbox();
  const terms = { amount: 1500, currency: "eur", destination: simulator.createConnectedAccount({ country: "FR" }).id };
  const sourced = { ...terms, source_transaction: await sell() };
  await expect(stripe.transfers.create(terms)).rejects.toMatchObject({ code: "balance_insufficient" });
  await expect(stripe.transfers.create({ ...sourced, currency: "usd" })).rejects.toThrow("currency");
  await stripe.transfers.create(sourced);
  await expect(stripe.transfers.create(sourced)).rejects.toThrow("must not exceed");
  simulator.topUp(1500);
  const { id } = await stripe.transfers.create({ ...terms, transfer_group: "march" });
  expect((await stripe.transfers.list({ transfer_group: "march" })).data).toMatchObject([{ id }]);
  expect(await stripe.balance.retrieve({}, { stripeAccount: terms.destination })).toMatchObject({
    available: [{ amount: 1500, currency: "eur" }],
    pending: [{ amount: 1500 }],
  });
  simulator.restrict(terms.destination);
  await expect(stripe.transfers.create(terms)).rejects.toMatchObject({
    code: "insufficient_capabilities_for_transfer",
  });
});

test("a reversal needs the seller's funds, and its balance transaction names the transfer", async () => {
  const { simulator, stripe } = await openSandbox();
  const destination = simulator.createConnectedAccount({ country: "FR" }).id;
  simulator.topUp(1000);
  const { id } = await stripe.transfers.create({ amount: 1000, currency: "eur", destination });
  simulator.adjustConnectedBalance(destination, -600);
  await expect(stripe.transfers.createReversal(id)).rejects.toMatchObject({ code: "balance_insufficient" });
  simulator.reverseFromDashboard(id, 400);
  expect((await stripe.transfers.listReversals(id, { expand: ["data.balance_transaction"] })).data).toMatchObject([
    { amount: 400, balance_transaction: { type: "transfer_refund", net: 400, source: id } },
  ]);
  expect(await stripe.transfers.update(id, { metadata: { a: "1" } })).toMatchObject({
    amount_reversed: 400,
    metadata: { a: "1" },
  });
});
