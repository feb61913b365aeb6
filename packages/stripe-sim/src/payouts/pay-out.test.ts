import { expect, test } from "vitest";
import { openSandbox } from "../sandbox.fixture.ts";
import { daySeconds } from "../world/world.ts";

test("a payout takes what is available, and lists its lines with their sources", async () => {
  const { simulator, stripe, sell } = await openSandbox();
  simulator.refundFromDashboard(await sell(), 500);
  expect(() => simulator.payOut()).toThrow("no available funds");
  await simulator.advance(2 * daySeconds);
  await sell();
  simulator.chargeFee(45);
  const payout = simulator.payOut();
  expect(payout).toMatchObject({ amount: 1400, status: "pending", automatic: true });
  const lines = stripe.balanceTransactions.list({ payout: payout.id, limit: 3, expand: ["data.source"] });
  expect(await lines.autoPagingToArray({ limit: 9 })).toMatchObject([
    { net: -1400, source: { object: "payout" } },
    { net: -45, source: null },
    { net: -500, source: { object: "refund" } },
    { net: 1945, source: { object: "charge" } },
  ]);
  expect(await stripe.balance.retrieve()).toMatchObject({ available: [{ amount: 0 }], pending: [{ amount: 1945 }] });
});

test("a paid payout can fail, and the next one carries its money", async () => {
  const { simulator, stripe } = await openSandbox();
  simulator.topUp(1000);
  const { id } = simulator.payOut();
  simulator.finishPayout(id, "paid");
  simulator.finishPayout(id, "failed");
  const { data } = await stripe.balanceTransactions.list({ payout: simulator.payOut().id });
  expect(data).toMatchObject([{ net: -1000 }, { type: "payout_failure", net: 1000, source: id }]);
  expect((await stripe.payouts.list({ status: "failed" })).data).toMatchObject([{ id }]);
});

test("tampering changes a transaction and the balance without an event", async () => {
  const { simulator, stripe } = await openSandbox();
  const { id } = simulator.topUp(1000);
  simulator.tamper(id, -1);
  expect(await stripe.balanceTransactions.retrieve(id)).toMatchObject({ amount: 999, net: 999 });
  expect((await stripe.balance.retrieve()).available).toMatchObject([{ amount: 999 }]);
  expect(simulator.events()).toEqual([]);
});
