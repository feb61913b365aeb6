import { goods, publishGig, seats } from "@harness/marketplace.ts";
import { chargeOf, item, returnUrls, sessionOf, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";

/** Gives a shop one of most things, in several states. Returns the answers that no list repeats. */
export async function seedShop(shop: Shop): Promise<unknown[]> {
  const { call, stripe } = shop;
  const params = { external_id: "buyer" };
  await shop.restart({ BANK_TRANSFER_INSTRUCTIONS: "Pay to our account", MAX_PENDING_ORDERS: "1000" });
  await publishGig(shop);
  await shop.seller("potter", { hold_days: 0 });
  await shop.stock("poster", 1000);
  await shop.plan("club", 900);
  const price = stripe.createPrice({ id: "price_club", unitAmount: 900, currency: "eur", interval: "month" });
  await call(api.mapStripePrice, { params: { id: price.id }, body: { plan: "club" } });
  const { url } = await call(api.subscribe, { params, body: { price: price.id, ...returnUrls } });
  await stripe.pay(sessionOf({ payment_url: url }));

  await shop.refund(await shop.buy({ lines: [goods("potter", 3000), item(20_000)] }), {
    currency: "EUR",
    amount_minor: 500,
  });
  await shop.buy(seats(2));
  await shop.buy({ customer: "friend", lines: [{ sku: "club" }] });
  await shop.pay(await shop.orderTopUp(2000, "friend"));
  await shop.pay(await call(api.orderGift, { params, body: { currency: "EUR", plan: "club" } }));
  stripe.openDispute(chargeOf(await shop.buy()));
  await call(api.cancelOrder, { params: { id: (await shop.checkOut()).order.id } });
  for (let count = 0; count < 3; count++) await shop.checkOut();
  await shop.order({ provider: "manual" });
  await call(api.runPayouts);
  await stripe.deliver();

  return [
    await call(api.savePromotion, {
      params: { external_id: "spring" },
      body: { basis_points: 1000, codes: [{ code: "SPRING" }] },
    }),
    await call(api.createCodeBatch, { body: { name: "Fair", count: 2, currency: "EUR", amount_minor: 100 } }),
    await call(api.openCheckout, { body: { customer: "buyer", currency: "EUR", lines: [item(500)] } }),
    await call(api.getEntitlement, { params }),
  ];
}
