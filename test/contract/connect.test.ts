import { expect } from "vitest";
import { eventually, idOf, test as withAccount } from "./account.ts";

const test = withAccount.extend(
  "seller",
  ({ account, skip }) => account.seller ?? skip("Set STRIPE_SANDBOX_SELLER to an onboarded account of the sandbox."),
);

test("a transfer that names its charge needs no available funds, and cannot exceed it", async ({ account, seller }) => {
  const { stripe, currency, metadata, since } = account;
  const charge = await account.captured(await account.pay());
  const terms = { currency, destination: seller, source_transaction: charge.id, metadata };

  const transfer = await stripe.transfers.create({ ...terms, amount: 1800 });

  expect(transfer.transfer_group).toBe(`group_${idOf(charge.payment_intent)}`);
  expect(await account.movement(transfer.balance_transaction)).toMatchObject({ source: transfer.id, amount: -1800 });
  await expect(stripe.transfers.create({ ...terms, amount: 201 })).rejects.toMatchObject({ statusCode: 400 });
  const { data } = await stripe.transfers.list({ destination: seller, created: since, limit: 100 });
  expect(data.find(({ id }) => id === transfer.id)).toMatchObject({ metadata });
});

test("a refund leaves a separate transfer alone, and a reversal brings part of it back", async ({
  account,
  seller,
}) => {
  const { stripe, currency, metadata } = account;
  const charge = (await account.captured(await account.pay())).id;
  const { id } = await stripe.transfers.create({
    amount: 1800,
    currency,
    destination: seller,
    source_transaction: charge,
  });

  await stripe.refunds.create({ charge, amount: 1000 });
  expect((await stripe.transfers.retrieve(id)).amount_reversed).toBe(0);

  await stripe.transfers.createReversal(id, { amount: 900, metadata });
  expect((await stripe.transfers.listReversals(id, { expand: ["data.balance_transaction"] })).data).toMatchObject([
    { amount: 900, metadata, balance_transaction: { amount: 900 } },
  ]);
});

test("a destination charge transfers all and takes the fee back; a refund undoes both in part", async ({
  account,
  seller,
}) => {
  const { stripe } = account;
  const routing = { transfer_data: { destination: seller }, on_behalf_of: seller, application_fee_amount: 200 };
  const payment = await account.pay("pm_card_visa", routing);
  const charge = await eventually(async () => {
    const current = await account.captured(payment);
    return Boolean(current.transfer && current.application_fee) && current;
  });
  const both = async () => [
    await stripe.transfers.retrieve(idOf(charge.transfer)),
    await stripe.applicationFees.retrieve(idOf(charge.application_fee)),
  ];
  expect(await both()).toMatchObject([
    { amount: 2000, source_transaction: charge.id },
    { amount: 200, originating_transaction: charge.id },
  ]);

  await stripe.refunds.create({ charge: charge.id, amount: 500, reverse_transfer: true, refund_application_fee: true });

  await expect.poll(both, { interval: 1000 }).toMatchObject([{ amount_reversed: 500 }, { amount_refunded: 50 }]);
});
