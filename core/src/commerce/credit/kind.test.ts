import { day } from "@harness/core.ts";
import { chargeOf, item, outcomesOf, refused, test, times } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const pack = {
  kind: "credit_pack" as const,
  name: "Pack",
  prices: [{ currency: "EUR", unit_amount_minor: 900, credit_minor: 1000 }],
};

test.for([4000, 5000, 6000])(
  "a top-up of 5000 that brings %i credits just that, once, and can be refunded",
  async (amount, { shop, stripe }) => {
    await shop.adjust(300);
    const order = await shop.orderTopUp(5000);
    await stripe.pay(await shop.openPage(order), { amount });
    await stripe.deliver({ copies: 2 });
    expect([await shop.read(order), await shop.wallet()]).toMatchObject([
      { wallet_minor: 0, paid_minor: amount },
      { bought_minor: amount },
    ]);

    await expect(shop.refund(order, { destination: "wallet" })).rejects.toMatchObject(refused("not_refundable_so"));
    await shop.refund(order);
    expect([await shop.wallet(), await shop.findings()]).toMatchObject([{ bought_minor: 0, granted_minor: 300 }, []]);
  },
);

test("top-ups keep to their range, and to a 24-hour limit that counts pending ones", async ({ shop }) => {
  const topUp = async (amountMinor: number) =>
    (await shop.browser("buyer"))(api.buyerCreateTopUp, { body: { currency: "EUR", amount_minor: amountMinor } });
  await expect(topUp(500)).rejects.toMatchObject(refused("currency_not_offered"));
  await shop.call(api.setTopUpLimits, {
    params: { currency: "EUR" },
    body: { minimum_minor: 500, maximum_minor: 5000, daily_minor: 8000 },
  });
  expect(await outcomesOf([topUp(499), topUp(5001)])).toEqual({ top_up_out_of_range: 2 });

  await shop.pay(await topUp(5000));
  expect(await outcomesOf(times(6, () => topUp(1000)))).toEqual({ done: 3, top_up_limit_reached: 3 });
  await shop.pass(day);
  expect(await outcomesOf([topUp(5000)])).toEqual({ done: 1 });
});

test("a pack's bonus is granted credit at the platform's cost, and goes back with a refund", async ({ shop }) => {
  await shop.call(api.publishProduct, { params: { sku: "pack" }, body: { ...pack, credit_expires_in_days: 90 } });
  const order = await shop.buy({ lines: [{ sku: "pack", quantity: 2 }] });
  expect(await shop.wallet()).toMatchObject({ bought_minor: 1800, granted_minor: 200, expiring: [{}, {}] });
  expect(await shop.balances()).toMatchObject({ promotions: 200 });

  await shop.refund(order, { lines: [{ position: 0, quantity: 1 }] });
  expect([await shop.balances(), await shop.findings()]).toMatchObject([
    { promotions: 100, customer_wallet: -1000 },
    [],
  ]);
});

test("credit is sold alone, to a customer, and never for credit", async ({ shop }) => {
  await shop.call(api.publishProduct, { params: { sku: "pack" }, body: pack });
  await shop.adjust(5000);
  await expect(shop.order({ lines: [item(100), { sku: "pack" }] })).rejects.toMatchObject(
    refused("invalid_line", "lines.1.sku"),
  );
  await expect(shop.order({ customer: undefined, lines: [{ sku: "pack" }] })).rejects.toMatchObject(
    refused("customer_required"),
  );
  expect(await shop.order({ lines: [{ sku: "pack" }] })).toMatchObject({ wallet_minor: 0, external_minor: 900 });
});

test("a chargeback makes debt only of credit that was spent, and a win after its expiry clears that", async ({
  shop,
  stripe,
}) => {
  await shop.call(api.publishProduct, { params: { sku: "pack" }, body: { ...pack, credit_expires_in_days: 30 } });
  const order = await shop.buy({ lines: [{ sku: "pack" }] });
  await shop.order({ lines: [item(300)] });
  shop.clock.advance(31 * day);
  const { id } = stripe.openDispute(chargeOf(order));
  await stripe.deliver();
  expect(await shop.wallet()).toMatchObject({ debt_minor: 300 });

  stripe.closeDispute(id, "won");
  await stripe.deliver();
  expect([await shop.wallet(), await shop.findings()]).toMatchObject([{ debt_minor: 0 }, []]);
});

test("granted credit cannot leave as the refund of a top-up that was spent", async ({ shop }) => {
  const topUp = await shop.pay(await shop.orderTopUp(5000));
  await shop.order();
  await shop.adjust(5000);
  await expect(shop.refund(topUp)).rejects.toMatchObject(refused("wallet_insufficient"));
});
