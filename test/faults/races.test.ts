import { deploy, deployments } from "@harness/races.ts";
import { item, outcomesOf, test, times } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { describe, expect } from "vitest";

describe.for(deployments)("under %s", (deployment) => {
  test.beforeEach(async ({ shop, skip, onTestFinished }) => {
    await deploy(shop, deployment, { skip, onTestFinished });
  });

  test("the return page and three copies of every event, all at once, settle an order once", async ({
    shop,
    stripe,
  }) => {
    const { order, session } = await shop.checkOut();
    const browser = await shop.browser("buyer");
    await stripe.pay(session);

    const [returned, deliveries] = await Promise.all([
      browser(api.buyerRefreshOrder, { params: { id: order.id } }),
      stripe.deliver({ copies: 3, concurrent: true }),
    ]);

    expect(returned.state).toBe("paid");
    expect(deliveries.filter(({ status }) => status !== 200)).toEqual([]);
    expect(await shop.balances()).toMatchObject({ sales: -5000 });
    for (const table of ["payments", "fulfilments", "webhook_events WHERE type = 'order.paid'"]) {
      expect(await shop.database.count(table), table).toBe(1);
    }
  });

  test("a hundred settlements at once on one clearing account all go through", async ({ shop, stripe }) => {
    const checkouts = await Promise.all(times(100, (i) => shop.checkOut({ customer: `buyer-${i}` })));
    for (const { session } of checkouts) await stripe.pay(session);

    const settling = checkouts.map(({ order }) => shop.call(api.refreshOrder, { params: { id: order.id } }));

    expect(await outcomesOf(settling)).toEqual({ done: 100 });
    expect(await shop.balances()).toMatchObject({ sales: -500_000 });
  });

  test("fifty buyers of ten posters make ten orders", async ({ shop }) => {
    await shop.stock("poster", 10);
    const buying = times(50, (i) => shop.order({ customer: `buyer-${i}`, lines: [{ sku: "poster" }] }));

    expect(await outcomesOf(buying)).toEqual({ done: 10, out_of_stock: 40 });
  });

  test("a customer cannot race past the limit on pending orders", async ({ shop }) => {
    expect(await outcomesOf(times(25, () => shop.order()))).toEqual({ done: 10, too_many_pending_orders: 15 });
  });

  test("checkouts opened at once leave one open, and confirming it at once makes one order", async ({ shop }) => {
    const body = { customer: "buyer", currency: "EUR", lines: [item(500)] };
    expect(await outcomesOf(times(10, () => shop.call(api.openCheckout, { body })))).toEqual({ done: 10 });
    const { id } = await (await shop.browser("buyer"))(api.buyerGetCheckout);

    const orders = await Promise.all(times(10, () => shop.call(api.confirmCheckout, { params: { id } })));

    expect(new Set(orders.map((order) => order.id)).size).toBe(1);
  });

  test("a payment and a cancellation that cross never leave money unbooked", async ({ shop, stripe }) => {
    const { order, session } = await shop.checkOut();
    const hold = stripe.hold({ method: "POST", path: /expire$/ });
    const cancelling = outcomesOf([shop.call(api.cancelOrder, { params: { id: order.id } })]);
    await hold.reached;
    await stripe.pay(session);
    const delivering = stripe.deliver({ concurrent: true });
    hold.release();
    await delivering;

    expect([await cancelling, await shop.state(order)]).toEqual([{ order_not_pending: 1 }, "paid"]);
  });
});
