import { day, hour } from "@harness/core.ts";
import { listLeaks, otherIntegration, runImport } from "@harness/other-integration.ts";
import { loseToRestore } from "@harness/restore.ts";
import { chargeOf, refused, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const refund = (shop: Shop, { id }: { id: string }, amountMinor?: number, idempotencyKey?: string) =>
  shop.call(api.refundImportedSale, {
    params: { id },
    body: { amount_minor: amountMinor, reason: "Returned" },
    idempotencyKey,
  });

const reversals = ({ stripe }: Shop) => stripe.records().transfer_reversal.map(({ amount }) => amount);

async function importedSale(shop: Shop) {
  const other = otherIntegration(shop);
  const sale = await other.sell();
  await runImport(shop);
  return { ...other, sale };
}

test("refunds take back the seller's share in proportion, and the last takes exactly the rest", async ({ shop }) => {
  const { sale } = await importedSale(shop);
  await refund(shop, sale, 3333, "first");
  expect(await refund(shop, sale, 3333, "first")).toMatchObject({ refundable_minor: 6667 });
  await expect(refund(shop, sale, 6668)).rejects.toMatchObject(refused("refund_too_large"));
  expect(await refund(shop, sale)).toMatchObject({ refundable_minor: 0, leaks: [] });
  expect(reversals(shop)).toEqual([2999, 6001]);
  expect([await shop.balances(), await shop.findings()]).toEqual([{ stripe_fees: 175, stripe_balance: -175 }, []]);
});

test("what the other integration has just refunded is not refunded or reversed again", async ({ shop }) => {
  const { sale, ...other } = await importedSale(shop);
  await other.refund(sale, { amount: 4000, reverse_transfer: true, refund_application_fee: true });
  await refund(shop, sale);
  expect(reversals(shop)).toEqual([4000, 5400]);
  expect(await shop.balances()).toEqual({ stripe_fees: 175, stripe_balance: -175 });
});

test("refunds at once never pass the charge", async ({ shop, stripe }) => {
  const { sale } = await importedSale(shop);
  await Promise.allSettled([1, 2, 3].map(() => refund(shop, sale, 6000)));
  expect([stripe.records().refund.map(({ amount }) => amount), reversals(shop)]).toEqual([[6000], [5400]]);
});

test.for(["/v1/refunds", "/v1/transfers"])(
  "a call to %s that gets no answer is finished once",
  async (path, { shop, stripe }) => {
    const { sale } = await importedSale(shop);
    stripe.fail({ method: "POST", path, as: "error_before", times: 2 });
    await refund(shop, sale, 5000);
    for (const _ of [1, 2]) await shop.pass(2 * hour, "finish_imported_refunds");
    expect([stripe.records().refund.length, reversals(shop), await shop.findings()]).toEqual([1, [4500], []]);
  },
);

test("a reversal that Stripe refuses is the seller's debt, until they give the money back", async ({
  shop,
  stripe,
}) => {
  const { sale, destination, reverse } = await importedSale(shop);
  shop.clock.advance(3 * day);
  stripe.payOut(destination);
  expect(await refund(shop, sale)).toMatchObject({
    refunds: [{ state: "succeeded" }, { state: "refused" }],
    leaks: [{ debt_minor: 9000 }],
  });
  expect([await shop.balances(), await shop.findings()]).toEqual([
    { seller_payable: 9000, stripe_fees: 175, stripe_balance: -9175 },
    [],
  ]);

  stripe.adjustConnectedBalance(destination, 9000);
  await reverse(sale.transfer, 9000);
  await runImport(shop);
  expect(await shop.balances()).toEqual({ stripe_fees: 175, stripe_balance: -175 });
});

test("a seller never owes more than they were sent", async ({ shop, stripe }) => {
  const { charge, transfer, destination } = otherIntegration(shop);
  stripe.topUp(20_000);
  const sale = await charge({ transfer_group: "g" });
  for (const _ of [1, 2]) await transfer(9000, { transfer_group: "g" });
  await runImport(shop);
  await shop.call(api.chargeLeak, {
    params: { id: String((await listLeaks(shop))[0]?.id) },
    body: { reason: "Paid twice" },
  });
  shop.clock.advance(3 * day);
  stripe.payOut(destination);
  await refund(shop, sale);
  expect((await shop.balances()).seller_payable).toBe(18_000);
});

test("after a restore, a lost refund is not made again, and the next takes only its own share", async ({
  shop,
  stripe,
}) => {
  const { sale } = await importedSale(shop);
  await loseToRestore(shop, () => refund(shop, sale, 3000, "first"));
  await refund(shop, sale, 3000, "first");
  await refund(shop, sale, 3000, "second");
  expect([stripe.records().refund.map(({ amount }) => amount), reversals(shop)]).toEqual([
    [3000, 3000],
    [2700, 2700],
  ]);
});

test("a refund that fails is told of, and making it again takes nothing more from the seller", async ({
  shop,
  stripe,
}) => {
  const { sale } = await importedSale(shop);
  const { refunds } = await refund(shop, sale);
  stripe.finishRefund(String(refunds[0]?.provider_id), "failed");
  await runImport(shop);
  expect(await shop.notices()).toEqual(["buyer_owed"]);
  expect(await refund(shop, sale)).toMatchObject({
    refunds: [{ state: "refused" }, { state: "succeeded" }, { state: "succeeded" }],
  });
  expect([reversals(shop), await shop.notices()]).toEqual([[9000], []]);
});

test("a fee that an operator had classified still counts in its sale", async ({ shop, stripe }) => {
  const sale = await otherIntegration(shop).sell();
  await shop.findings();
  const id = String(stripe.records().balance_transaction.find(({ type }) => type === "application_fee")?.id);
  await shop.call(api.classifyBalanceTransaction, { params: { id }, body: { account: "sales", reason: "Ours" } });
  await runImport(shop);
  expect(await listLeaks(shop)).toEqual([]);
  await refund(shop, sale);
  expect([reversals(shop), (await shop.balances()).sales, await shop.findings()]).toEqual([[9000], -1000, []]);
});

test("a seller abroad gives back their share without the fee, which was taken in another currency", async ({
  shop,
  stripe,
}) => {
  stripe.configure({ settlementCurrencies: ["usd"] });
  const { sell, ...other } = otherIntegration(shop);
  const destination = stripe.createConnectedAccount({ country: "US" }).id;
  const abroad = { on_behalf_of: destination, transfer_data: { destination } };
  const sale = await sell(abroad);
  await other.refund(await sell(abroad));
  await runImport(shop);
  await refund(shop, sale);
  expect([stripe.records().transfer[0]?.amount, reversals(shop)]).toEqual([11_111, [10_000]]);
  expect(await listLeaks(shop)).toMatchObject([{ currency: "USD", amount_minor: 10_000 }]);
});

test("a disputed sale, and one of our own, are not refunded this way", async ({ shop, stripe }) => {
  const { sale } = await importedSale(shop);
  stripe.openDispute(sale.id, { amount: 100 });
  await expect(refund(shop, sale)).rejects.toMatchObject(refused("payment_disputed"));
  await expect(refund(shop, { id: chargeOf(await shop.buy()) })).rejects.toMatchObject(refused("not_found"));
});
