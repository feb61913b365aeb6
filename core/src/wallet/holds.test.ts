import { day, hour, minute } from "@harness/core.ts";
import { item, refused, test, type OrderRequest, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const inDays = (shop: Shop, days: number) => new Date(shop.clock.now().getTime() + days * day * 1000).toISOString();

test.for([
  [4970, { wallet_minor: 4900, external_minor: 100, state: "pending" }],
  [5000, { wallet_minor: 5000, external_minor: 0, state: "paid" }],
  [1234, { wallet_minor: 1234, external_minor: 3766, state: "pending" }],
] as const)(
  "a wallet of %i leaves the card nothing, or something that Stripe will charge",
  async ([creditMinor, split], { shop }) => {
    await shop.adjust(creditMinor, { currency: "USD" });
    const order = await shop.order({ currency: "USD" });
    expect(order).toMatchObject(split);
    expect([await shop.pay(order), await shop.findings()]).toMatchObject([{ paid_minor: 5000 }, []]);
  },
);

test("the wallet is left alone when the buyer says so, and on sellers' goods unless the shop says otherwise", async ({
  shop,
}) => {
  await shop.adjust(9000);
  await shop.seller("potter");
  const walletPart = async (request: OrderRequest) =>
    (
      await shop.call(api.createQuote, {
        body: {
          customer: "buyer",
          currency: "EUR",
          lines: [item(1000), { ...item(2000), seller: "potter" }],
          ...request,
        },
      })
    ).wallet_minor;

  expect([await walletPart({ use_wallet: false }), await walletPart({})]).toEqual([0, 1000]);
  await shop.restart({ WALLET_ON_SELLER_GOODS: "true" });
  expect(await walletPart({})).toBe(3000);
});

test("held credit is out of reach of other orders, debits and expiry, until its order closes", async ({ shop }) => {
  await shop.adjust(2000, { expires_at: inDays(shop, 0.01) });
  const [paid, cancelled] = [await shop.order(), await shop.order()];
  expect([cancelled.wallet_minor, await shop.wallet()]).toMatchObject([
    0,
    { total_minor: 2000, reserved_minor: 2000, available_minor: 0 },
  ]);
  await expect(shop.adjust(-1)).rejects.toMatchObject(refused("wallet_insufficient"));

  await shop.pass(20 * minute);
  expect(await shop.pay(paid)).toMatchObject({ state: "paid", paid_minor: 5000 });
  expect(await shop.balances()).not.toHaveProperty("expired_credit");
});

test("what expires soonest is spent first, and expiry takes only what is left", async ({ shop }) => {
  await shop.adjust(1000, { origin: "bought" });
  await shop.adjust(1000, { expires_at: inDays(shop, 30) });
  await shop.adjust(1000, { expires_at: inDays(shop, 10) });
  await shop.order({ lines: [item(1400)] });
  expect(await shop.wallet()).toMatchObject({
    bought_minor: 1000,
    granted_minor: 600,
    expiring: [{ amount_minor: 600 }],
  });

  shop.clock.advance(30 * day);
  expect([await shop.wallet(), await shop.order()]).toMatchObject([{ total_minor: 1000 }, { wallet_minor: 1000 }]);
  await shop.runJobs("expire_credit");
  await shop.runJobs("expire_credit");
  expect(await shop.balances()).toMatchObject({ expired_credit: -600, customer_wallet: -1000 });
});

test("a part-wallet order is refunded card first, and credit returns on the terms that it had", async ({ shop }) => {
  const expiry = inDays(shop, 10);
  await shop.adjust(1500, { expires_at: expiry });
  await shop.adjust(500, { origin: "bought" });
  const order = await shop.buy();

  expect(await shop.refund(order, { currency: "EUR", amount_minor: 3700 })).toMatchObject({
    external_minor: 3000,
    wallet_minor: 700,
  });
  expect(await shop.wallet()).toMatchObject({ bought_minor: 500, granted_minor: 200 });
  await shop.refund(order);
  expect(await shop.wallet()).toMatchObject({
    bought_minor: 500,
    granted_minor: 1500,
    expiring: [{ expires_at: expiry }, { expires_at: expiry }],
  });
  expect(await shop.findings()).toEqual([]);
});

test.for([
  [true, "paid"],
  [false, "expired"],
] as const)(
  "a late payment settles only if its wallet part is still there (%s)",
  async ([kept, state], { shop, stripe }) => {
    await shop.adjust(2000);
    const { order, session } = await shop.checkOut();
    await shop.pass(hour);
    if (!kept) await shop.adjust(-1);
    await stripe.pay(session, { force: true });
    await stripe.deliver();
    await shop.pass(minute);

    expect([await shop.state(order), await shop.wallet(), await shop.findings()]).toMatchObject([
      state,
      { total_minor: kept ? 0 : 1999 },
      [],
    ]);
  },
);
