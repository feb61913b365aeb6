import { publishGig, seats } from "@harness/marketplace.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const asGuest = (shop: Shop, email: string) => shop.buy({ customer: undefined, buyer: { email } });
const keptEvents = (shop: Shop) => shop.database.count("stripe_events WHERE body IS NOT NULL");

test("an address that a customer types into an order does not make a guest's orders theirs", async ({ shop }) => {
  const [params, buyer] = [{ external_id: "buyer" }, { email: "Stranger@example.com" }];
  const strangers = await asGuest(shop, "stranger@example.com");
  const strangersEvents = await keptEvents(shop);
  await publishGig(shop);
  const call = await shop.browser("buyer");
  const checkout = await call(api.buyerOpenCheckout, { body: { currency: "EUR", ...seats(1, "guest-list"), buyer } });
  const free = await call(api.buyerConfirmCheckout, { body: { checkout_id: checkout.id } });
  const paid = await shop.buy({ buyer });

  expect((await shop.call(api.exportCustomer, { params })).orders.map(({ id }) => id)).toEqual([paid.id, free.id]);
  await shop.call(api.eraseCustomer, { params, body: { reason: "Asked" } });
  expect(await shop.read(strangers)).toEqual(strangers);
  const exported = await shop.call(api.exportGuest, { body: buyer });
  expect(exported.stripe_events).toHaveLength(strangersEvents);
});

test.for(["ann@example.com", '"a b"@example.com'])(
  "erasing %s leaves a longer address alone",
  async (email, { shop }) => {
    const other = await asGuest(shop, "joann@example.com");
    const before = await keptEvents(shop);
    await asGuest(shop, email);
    await shop.call(api.eraseGuest, { body: { email, reason: "Asked" } });
    expect([await keptEvents(shop), await shop.read(other)]).toEqual([before, other]);
  },
);
