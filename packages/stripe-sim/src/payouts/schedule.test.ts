import { expect, test } from "vitest";
import { openSandbox } from "../sandbox.fixture.ts";
import { daySeconds } from "../world/world.ts";

test("the schedule is daily until it is made manual, and then nothing is paid out automatically", async () => {
  const { simulator, stripe } = await openSandbox();
  const intervals = async () => [
    (await stripe.accounts.retrieveCurrent()).settings?.payouts?.schedule.interval,
    (await stripe.balanceSettings.retrieve()).payments.payouts?.schedule?.interval,
  ];
  expect(await intervals()).toEqual(["daily", "daily"]);
  simulator.configure({ payoutSchedule: "manual" });
  simulator.topUp(1000);
  expect(await intervals()).toEqual(["manual", "manual"]);
  expect(() => simulator.payOut()).toThrow("manual");
});

test("an automatic payout leaves the minimum balance, by a hold among its lines and a release among the next one's", async () => {
  const { simulator, stripe } = await openSandbox({ minimumBalance: 300 });
  const lines = async () =>
    (await stripe.balanceTransactions.list({ payout: simulator.payOut().id })).data.map(({ type, net }) => [type, net]);
  expect((await stripe.balanceSettings.retrieve()).payments.payouts?.minimum_balance_by_currency).toEqual({ eur: 300 });
  simulator.topUp(1000);
  expect(await lines()).toEqual([
    ["payout", -700],
    ["payout_minimum_balance_hold", -300],
    ["topup", 1000],
  ]);
  expect(() => simulator.payOut()).toThrow("no available funds");
  simulator.configure({ minimumBalance: 0 });
  expect(await lines()).toEqual([
    ["payout", -300],
    ["payout_minimum_balance_release", 300],
  ]);
});

test("a manual payout needs available funds, has no lines, and can fail", async () => {
  const { simulator, stripe } = await openSandbox({ payoutSchedule: "manual" });
  simulator.topUp(1000);
  const payout = await stripe.payouts.create({ amount: 600, currency: "eur" });
  expect(payout).toMatchObject({ automatic: false, reconciliation_status: "not_applicable", status: "pending" });
  await expect(stripe.payouts.create({ amount: 401, currency: "eur" })).rejects.toMatchObject({
    code: "balance_insufficient",
  });
  await expect(stripe.balanceTransactions.list({ payout: payout.id })).rejects.toThrow("not manual");
  expect(simulator.events()).toMatchObject([{ type: "payout.created" }]);
  simulator.finishPayout(payout.id, "failed");
  expect(simulator.payOutManually(1000)).toMatchObject({ amount: 1000, currency: "eur", automatic: false });
});

test("a charge that has been paid out no longer funds a transfer that names it", async () => {
  const { simulator, stripe, sell } = await openSandbox();
  const destination = simulator.createConnectedAccount({ country: "FR" }).id;
  const source_transaction = await sell();
  await simulator.advance(2 * daySeconds);
  simulator.payOut();
  await expect(
    stripe.transfers.create({ amount: 1, currency: "eur", destination, source_transaction }),
  ).rejects.toMatchObject({ code: "balance_insufficient" });
});

test("the platform's balance in a seller's currency is not paid out automatically", async () => {
  const { simulator, sell } = await openSandbox();
  await sell({ payment_intent_data: { on_behalf_of: simulator.createConnectedAccount({ country: "CH" }).id } });
  await simulator.advance(2 * daySeconds);
  expect(() => simulator.payOut()).toThrow("no available funds");
  expect(simulator.payOutManually(1000, "chf").currency).toBe("chf");
});
