import { day, minute } from "@harness/core.ts";
import { publishGig, seats } from "@harness/marketplace.ts";
import { eur, outcomesOf, refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

type Choice = { lines: { sku: string; quantity: number }[] };

const overLimit = refused("order_limit_reached", "lines");
const units = (quantity: number, sku = "poster"): Choice => ({ lines: [{ sku, quantity }] });

async function browserOf(shop: Shop, customer = "buyer") {
  const call = await shop.browser(customer);
  return {
    call,
    async order(choice: Choice) {
      const { id } = await call(api.buyerOpenCheckout, { body: { currency: "EUR", ...choice } });
      return call(api.buyerConfirmCheckout, { body: { checkout_id: id } });
    },
  };
}

test("a browser holds only so much stock, in one order and in all its unpaid ones", async ({ shop }) => {
  for (const sku of ["poster", "mug"]) await shop.stock(sku, 5000);
  const buyer = await browserOf(shop);
  await expect(buyer.order(units(5000))).rejects.toMatchObject(overLimit);
  await expect(buyer.order({ lines: [...units(200).lines, ...units(1, "mug").lines] })).rejects.toMatchObject(
    overLimit,
  );

  const [first, second] = [await buyer.order(units(200)), await buyer.order(units(200, "mug"))];
  await expect(buyer.order(units(1))).rejects.toMatchObject(overLimit);
  expect(await shop.call(api.getStock, { params: { sku: "poster" } })).toEqual({ on_hand: 5000, held: 200 });
  await (await browserOf(shop, "other")).order(units(200));

  await shop.pay(first);
  await buyer.call(api.buyerCancelOrder, { params: { id: second.id } });
  for (const sku of ["poster", "mug"]) expect(await buyer.order(units(200, sku))).toMatchObject({ state: "pending" });
});

test("a service's orders and unlimited products are neither limited nor counted", async ({ shop }) => {
  await shop.stock("poster", 5000);
  await publishGig(shop, { capacity: 500 });
  await shop.call(api.publishProduct, { params: { sku: "download" }, body: { name: "Download", prices: eur(100) } });
  const buyer = await browserOf(shop);

  await shop.order(units(2000));
  for (let order = 0; order < 3; order++) await shop.order(seats(20, "guest-list"));
  const { id } = await shop.call(api.openCheckout, { body: { customer: "buyer", currency: "EUR", ...units(2000) } });
  await buyer.call(api.buyerConfirmCheckout, { body: { checkout_id: id } });
  await buyer.order(units(5000, "download"));
  await buyer.order(seats(20));
  expect(await buyer.order(units(200))).toMatchObject({ state: "pending" });
});

test("free stock counts for a day", async ({ shop }) => {
  await shop.restart({ MAX_UNPAID_STOCK: "10" });
  await shop.stock("sample", 100);
  await shop.call(api.publishProduct, { params: { sku: "sample" }, body: { name: "Sample", prices: eur(0) } });
  const take = async (quantity: number) => (await browserOf(shop)).order(units(quantity, "sample"));

  await take(10);
  await expect(take(1)).rejects.toMatchObject(overLimit);
  shop.clock.advance(day);
  expect(await take(10)).toMatchObject({ state: "paid" });
});

test("unpaid and free seats count together, until they are paid for or given back", async ({ shop }) => {
  await publishGig(shop, { capacity: 500 });
  const buyer = await browserOf(shop);
  const [unpaid, free] = [await buyer.order(seats(20)), await buyer.order(seats(20, "guest-list"))];
  for (const sku of ["seat", "guest-list"]) await expect(buyer.order(seats(11, sku))).rejects.toMatchObject(overLimit);

  await shop.pay(unpaid);
  await buyer.order(seats(20, "guest-list"));
  await expect(buyer.order(seats(11))).rejects.toMatchObject(overLimit);
  await shop.refund(free, { lines: [{ position: 0, quantity: 1 }] });
  expect(await buyer.order(seats(11))).toMatchObject({ state: "pending" });
});

test("an event's own order size is allowed, and a late payment is not held to the limit", async ({ shop, stripe }) => {
  await shop.restart({ MAX_UNPAID_SEATS: "1" });
  await publishGig(shop, { capacity: 500 });
  const buyer = await browserOf(shop);
  const late = await buyer.order(seats(20));
  const session = await shop.openPage(late);
  await shop.pass(11 * minute);
  await buyer.order(seats(20));

  await stripe.pay(session, { force: true });
  await stripe.deliver();
  expect(await shop.state(late)).toBe("paid");
});

test("a browser's cart is limited too, also when it buys itself", async ({ shop }) => {
  await publishGig(shop, { capacity: 500 });
  const buyer = await browserOf(shop);
  const body = { currency: "EUR", ...seats(20, "guest-list"), consent_text: "Buy it" };
  for (let cart = 0; cart < 3; cart++) {
    await buyer.call(api.buyerSaveCart, { body });
    await shop.runJobs("buy_carts");
  }

  expect(await buyer.call(api.buyerGetCart)).toMatchObject({ state: "open", last_refusal: "order_limit_reached" });
  await expect(buyer.call(api.buyerBuyCart, { body: {} })).rejects.toMatchObject(overLimit);
  await shop.call(api.saveCart, { params: { external_id: "buyer" }, body });
  await shop.runJobs("buy_carts");
  expect(await shop.database.count("tickets")).toBe(60);
});

test.for(["read_committed", "serializable"])(
  "tabs that order at once share one limit, under %s",
  async (level, { shop }) => {
    await shop.restart({ TRANSACTION_ISOLATION: level, MAX_UNPAID_SEATS: "20" });
    await publishGig(shop, { capacity: 500 });

    for (const customer of times(4, (index) => `buyer${index}`)) {
      const { call } = await browserOf(shop, customer);
      const { id } = await call(api.buyerOpenCheckout, { body: { currency: "EUR", ...seats(20) } });
      await call(api.buyerSaveCart, { body: { currency: "EUR", ...seats(20, "guest-list") } });
      const tabs = [
        call(api.buyerConfirmCheckout, { body: { checkout_id: id } }),
        call(api.buyerBuyCart, { body: {} }),
      ];
      expect(await outcomesOf(tabs)).toEqual({ done: 1, order_limit_reached: 1 });
    }
  },
);
