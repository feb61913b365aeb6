import { hour, isolationLevels } from "@harness/core.ts";
import { goods } from "@harness/marketplace.ts";
import { item, outcomesOf, refused, test, times, type OrderRequest, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { z } from "zod";

const promote = (shop: Shop, terms: Partial<z.input<typeof api.savePromotion.body>> = {}) =>
  shop.call(api.savePromotion, {
    params: { external_id: "spring" },
    body: { ...(!terms.amounts && { basis_points: 1000 }), codes: [{ code: "Spring" }], ...terms },
  });
const code = { promotion_code: " sPRING " };
const saying = (why: string) => ({
  ...refused("promotion_refused", "promotion_code"),
  message: expect.stringContaining(why),
});

test("a discount is spread to the cent over the lines that it covers, at the platform's cost, and refunds cleanly", async ({
  shop,
}) => {
  await shop.seller("potter");
  await promote(shop, { amounts: [{ currency: "EUR", amount_minor: 100 }], skus: ["item"] });
  const order = await shop.buy({
    ...code,
    lines: [goods("potter", 1000), item(1000), item(1000), { ...item(1000), sku: "other" }],
  });

  expect(order.lines.map((line) => line.discount_minor)).toEqual([34, 33, 33, 0]);
  expect(await shop.balances()).toMatchObject({ promotions: 100, seller_payable: -900 });
  await shop.refund(order);
  expect([await shop.findings(), Object.keys(await shop.balances())]).toEqual([[], ["stripe_balance", "stripe_fees"]]);
});

test("each refusal says why", async ({ shop }) => {
  await shop.buy();
  for (const [terms, request, why] of [
    [{ active: false }, {}, "withdrawn"],
    [{ starts_at: "2999-01-01T00:00:00Z" }, {}, "not valid until"],
    [{ ends_at: "2020-01-01T00:00:00Z" }, {}, "ended"],
    [{ skus: ["other"] }, {}, "applies to nothing"],
    [{ amounts: [{ currency: "USD", amount_minor: 1 }] }, {}, "does not apply in EUR"],
    [{ new_customers_only: true }, {}, "new customers"],
    [{ max_uses_per_customer: 1 }, { customer: undefined }, "guests"],
  ] satisfies [Parameters<typeof promote>[1], OrderRequest, string][]) {
    await promote(shop, terms);
    await expect(shop.order({ ...code, ...request })).rejects.toMatchObject(saying(why));
  }
});

test.for(isolationLevels)(
  "under %s, fifty customers race for the last use, and a late payment cannot add another",
  async (isolation, { shop, stripe }) => {
    await shop.restart({ TRANSACTION_ISOLATION: isolation });
    await promote(shop, { codes: [{ code: "spring", max_uses: 1 }] });
    const late = await shop.checkOut(code);
    await shop.pass(hour, "expire_orders");
    expect(await outcomesOf(times(50, (index) => shop.order({ ...code, customer: `racer-${index}` })))).toEqual({
      done: 1,
      promotion_refused: 49,
    });

    await stripe.pay(late.session, { force: true });
    await stripe.deliver();
    expect([await shop.read(late.order), await shop.findings()]).toMatchObject([
      { state: "expired", payments: [{ unapplied_reason: "no_longer_available" }] },
      [],
    ]);
  },
);

test("an order waits for one that has counted the last use and not yet written it down", async ({ shop }) => {
  await promote(shop, { codes: [{ code: "spring", max_uses: 1 }] });
  const block = await shop.database.blockWrites("promotion_uses");
  const racing = outcomesOf(times(2, (index) => shop.order({ ...code, customer: `racer-${index}` })));
  await block.reached(2);
  await block.release();

  expect(await racing).toEqual({ done: 1, promotion_refused: 1 });
});

test("a code that runs out under a checkout can be taken off it", async ({ shop }) => {
  await shop.stock("poster", 5);
  await promote(shop, { max_uses: 1 });
  const browser = await shop.browser("buyer");
  const { id } = await browser(api.buyerOpenCheckout, { body: { currency: "EUR", lines: [{ sku: "poster" }] } });
  const confirm = () => browser(api.buyerConfirmCheckout, { body: { checkout_id: id } });
  await expect(browser(api.buyerSetCheckoutCode, { body: { code: "winter" } })).rejects.toMatchObject(
    saying("not known"),
  );
  expect(await browser(api.buyerSetCheckoutCode, { body: { code: "spring" } })).toMatchObject({
    id,
    quote: { total_minor: 1800 },
  });

  await shop.order({ ...code, customer: "quicker" });
  await expect(confirm()).rejects.toMatchObject(saying("used up"));
  await browser(api.buyerSetCheckoutCode, { body: { code: null } });
  expect(await confirm()).toMatchObject({ total_minor: 2000 });
});
