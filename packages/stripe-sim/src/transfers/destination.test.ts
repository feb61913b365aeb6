import { expect, test } from "vitest";
import { openSandbox } from "../sandbox.fixture.ts";
import { daySeconds } from "../world/world.ts";

async function openMarket(country = "FR") {
  const sandbox = await openSandbox();
  const { simulator, movements } = sandbox;
  const seller = simulator.createConnectedAccount({ country }).id;
  const routing = { application_fee_amount: 199, on_behalf_of: seller, transfer_data: { destination: seller } };
  const balances = () => [
    movements().reduce((sum, [, net]) => sum + Number(net), 0),
    simulator.connectedBalance(seller).eur,
  ];
  return { ...sandbox, seller, ticket: { payment_intent_data: routing }, balances };
}

test.for([
  [{}, [-1856, 1801]],
  [{ reverse_transfer: true }, [144, -199]],
  [{ reverse_transfer: true, refund_application_fee: true }, [-55, 0]],
] as const)("a full refund with %o leaves the platform and the seller at %o", async ([flags, expected]) => {
  const { stripe, sell, ticket, balances, movements } = await openMarket();
  const charge = await sell(ticket);
  expect(movements()).toEqual([
    ["charge", 1945],
    ["transfer", -2000],
    ["application_fee", 199],
  ]);
  expect(balances()).toEqual([144, 1801]);
  await stripe.refunds.create({ charge, ...flags });
  expect(balances()).toEqual(expected);
});

test("partial refunds return the fee in shares that add up, and name their reversals", async () => {
  const { stripe, sell, ticket } = await openMarket();
  const charge = await sell(ticket);
  for (const amount of [667, 667, 666]) {
    const flags = { reverse_transfer: true, refund_application_fee: true };
    const refund = await stripe.refunds.create({ charge, amount, ...flags, expand: ["transfer_reversal"] });
    expect(refund.transfer_reversal).toMatchObject({ amount, source_refund: refund.id });
  }
  expect((await stripe.applicationFees.list({ charge })).data).toMatchObject([
    {
      originating_transaction: charge,
      refunded: true,
      refunds: { data: [{ amount: 66 }, { amount: 67 }, { amount: 66 }] },
    },
  ]);
});

test("a seller who has been paid out cannot fund a reversal, and no refund is made", async () => {
  const { simulator, stripe, sell, ticket, seller } = await openMarket();
  const charge = await sell(ticket);
  await simulator.advance(2 * daySeconds);
  expect(simulator.payOut(seller).amount).toBe(1801);
  await expect(stripe.refunds.create({ charge, reverse_transfer: true })).rejects.toMatchObject({
    code: "balance_insufficient",
  });
  expect(simulator.records().refund).toEqual([]);
});

test("the transfer waits for the capture, and is skipped if the seller is restricted by then", async () => {
  const { simulator, stripe, sell, ticket, seller, movements } = await openMarket();
  const charge = await sell(ticket, { deferCapture: true });
  expect(movements()).toEqual([]);
  simulator.restrict(seller);
  await simulator.advance(daySeconds);
  expect(await stripe.charges.retrieve(charge)).toMatchObject({ transfer_data: null, application_fee: null });
  expect(movements()).toEqual([["charge", 1945]]);
  await expect(sell(ticket)).rejects.toThrow("card_payments");
});

test("a seller outside the region must be the merchant", async () => {
  const { checkout, seller } = await openMarket("JP");
  await expect(checkout({ payment_intent_data: { transfer_data: { destination: seller } } })).rejects.toMatchObject({
    code: "transfers_not_allowed",
  });
});
