import { day, hour } from "@harness/core.ts";
import { otherIntegration, runImport } from "@harness/other-integration.ts";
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

test("a reversal that Stripe refuses becomes the seller's debt, and no leak", async ({ shop, stripe }) => {
  const { sale, destination } = await importedSale(shop);
  shop.clock.advance(3 * day);
  stripe.payOut(destination);
  expect(await refund(shop, sale)).toMatchObject({
    refunds: [{ state: "succeeded" }, { state: "refused" }],
    leaks: [],
  });
  expect([await shop.balances(), await shop.findings()]).toEqual([
    { seller_payable: 9000, stripe_fees: 175, stripe_balance: -9175 },
    [],
  ]);
});

test("a disputed sale, and one of our own, are not refunded this way", async ({ shop, stripe }) => {
  const { sale } = await importedSale(shop);
  stripe.openDispute(sale.id, { amount: 100 });
  await expect(refund(shop, sale)).rejects.toMatchObject(refused("payment_disputed"));
  await expect(refund(shop, { id: chargeOf(await shop.buy()) })).rejects.toMatchObject(refused("not_found"));
});
