import { day, hour, minute } from "@harness/core.ts";
import { violating } from "@harness/database.ts";
import { expectReceived, gig, payOut, publishGig, saveGig, seats } from "@harness/marketplace.ts";
import { chargeOf, item, outcomesOf, refused, test, times, type Order, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const seatsNow = async (shop: Shop) => (await shop.call(api.getTicketedEvent, { params: gig })).ticket_types[0];
const ticketsOf = async (shop: Shop, { id }: Order) =>
  (await shop.call(api.listTickets, { query: { order_id: id } })).data;
const admit = (shop: Shop, code: unknown) => shop.call(api.checkIn, { params: gig, body: { code: String(code) } });

test("a ticket of 20.00 leaves the creator 18.01 and the platform its fee, and checks in once", async ({
  shop,
  stripe,
}) => {
  const account = await publishGig(shop);
  await shop.adjust(500);
  const order = await shop.buy(seats());

  expect(order).toMatchObject({
    wallet_minor: 0,
    lines: [{ tax: { amount_minor: 131, liable: "seller", country: "DE" } }],
  });
  expect(stripe.records().charge).toMatchObject([{ on_behalf_of: account, application_fee_amount: 199 }]);
  expect(await shop.balances()).toEqual({
    stripe_balance: 144,
    stripe_fees: 55,
    commission: -199,
    customer_wallet: -500,
    adjustments: 500,
  });
  await expectReceived(shop, "band", 1801);

  const { data } = await (await shop.browser("buyer"))(api.buyerListTickets, { params: { id: order.id } });
  expect(await outcomesOf(times(5, () => admit(shop, data[0]?.code)))).toEqual({ done: 1, already_checked_in: 4 });
  await expect((await shop.browser("other"))(api.buyerListTickets, { params: { id: order.id } })).rejects.toMatchObject(
    refused("not_found"),
  );
});

test("a seller's own schedule applies, with its VAT, and an order keeps the fee that it was placed with", async ({
  shop,
}) => {
  await publishGig(shop);
  const setFee = (fixedMinor: number) =>
    shop.call(api.setFeeSchedule, {
      params: { currency: "EUR" },
      body: {
        seller: "band",
        percent: "0",
        fixed_minor: fixedMinor,
        cap_minor: 500,
        minimum_price_minor: 200,
        tax: { percent: "19", country: "DE" },
      },
    });
  await setFee(119);
  const order = await shop.order(seats(2));
  await setFee(400);
  await shop.pay(order);
  expect(await shop.balances()).toMatchObject({ commission: -200, tax_payable: -38 });

  await shop.refund(order);
  expect([await shop.balances(), await shop.findings()]).toMatchObject([{ commission: -200, tax_payable: -38 }, []]);
});

test("what cannot be sold is refused by name", async ({ shop }) => {
  await shop.seller("band");
  await expect(saveGig(shop, { currency: "CHF" })).rejects.toMatchObject(refused("currency_not_offered"));
  await expect(saveGig(shop, { price: 199 })).rejects.toMatchObject(
    refused("invalid_line", "ticket_types.0.unit_amount_minor"),
  );
  await saveGig(shop);
  await expect(shop.order(seats())).rejects.toMatchObject(refused("unknown_product"));
  await shop.call(api.publishTicketedEvent, { params: gig });

  await expect(shop.order({ lines: times(11, () => ({ sku: "seat" })) })).rejects.toMatchObject(
    refused("out_of_stock"),
  );
  await expect(shop.order({ lines: [{ sku: "seat", discount_minor: 1 }] })).rejects.toMatchObject(
    refused("invalid_line"),
  );
  await expect(shop.order({ lines: [{ sku: "seat" }, item(100)] })).rejects.toMatchObject(refused("invalid_line"));
  await shop.order(seats(3));
  await expect(saveGig(shop, { capacity: 2 })).rejects.toMatchObject(refused("stock_below_held"));
  await expect(shop.database.sql("UPDATE ticket_types SET sold = 8")).rejects.toMatchObject(
    violating("ticket_types_never_oversold"),
  );
  shop.clock.advance(90 * day);
  await expect(shop.order(seats())).rejects.toMatchObject(refused("event_not_on_sale"));
});

test("a hold ends at Stripe before its seat is sold again, and a payment that slips through goes back whole", async ({
  shop,
  stripe,
}) => {
  await publishGig(shop, { capacity: 1 });
  const { session } = await shop.checkOut(seats());
  await expect(stripe.pay(session, { method: "delayed" })).rejects.toThrow(/exclu|offer/i);
  await shop.pass(11 * minute);
  await shop.buy({ customer: "second", ...seats() });
  await expect(stripe.pay(session)).rejects.toThrow(/expired/);

  await stripe.pay(session, { force: true });
  await stripe.deliver();
  await shop.pass(minute);
  await shop.pass(5 * minute);
  expect(stripe.records().application_fee).toMatchObject([{ amount_refunded: 0 }, { amount_refunded: 199 }]);
  await expectReceived(shop, "band", 1801);
  expect([await seatsNow(shop), await shop.notices()]).toMatchObject([{ sold: 1, held: 0 }, []]);
});

test.for([
  ["true", 1602, -398],
  ["false", 1801, -199],
] as const)(
  "with REFUND_KEEPS_FEE=%s a single ticket is refunded and voided",
  async ([keeps, received, commission], { shop }) => {
    await shop.restart({ REFUND_KEEPS_FEE: keeps });
    await publishGig(shop);
    const order = await shop.buy(seats(2));
    const [kept, returned] = await ticketsOf(shop, order);
    const refund = () =>
      shop.call(api.refundTickets, { params: { id: order.id }, body: { tickets: [String(returned?.id)] } });
    expect(await refund()).toMatchObject({ amount_minor: 2000, state: "succeeded" });
    await expect(refund()).rejects.toMatchObject(refused("nothing_to_refund"));
    await shop.pass(minute);

    await expectReceived(shop, "band", received);
    expect([await seatsNow(shop), await shop.balances()]).toMatchObject([{ sold: 1 }, { commission }]);
    expect(await outcomesOf([admit(shop, kept?.code), admit(shop, returned?.code)])).toEqual({
      done: 1,
      ticket_void: 1,
    });
  },
);

test("a creator who cannot cover a refund owes it, and pays it off in parts", async ({ shop, stripe }) => {
  const account = await publishGig(shop);
  const order = await shop.buy(seats());
  shop.clock.advance(3 * day);
  stripe.payOut(account);
  expect(await shop.refund(order)).toMatchObject({ state: "succeeded" });
  await shop.pass(minute);
  expect([stripe.records().refund, await shop.balances()]).toMatchObject([
    [{ transfer_reversal: null }],
    { seller_payable: 2000 },
  ]);

  for (const [arrives, debt] of [
    [1200, 800],
    [5000, undefined],
  ] as const) {
    stripe.adjustConnectedBalance(account, arrives);
    await shop.pass(6 * hour);
    expect((await shop.balances()).seller_payable).toBe(debt);
  }
  await expectReceived(shop, "band", -199);
});

test("a Dashboard refund books no reversal that Stripe did not make, and the debt is then collected", async ({
  shop,
  stripe,
}) => {
  await publishGig(shop);
  stripe.refundFromDashboard(chargeOf(await shop.buy(seats(2))), 1000);
  await stripe.deliver();
  expect([await shop.balances(), await seatsNow(shop)]).toMatchObject([{ seller_payable: 1000 }, { sold: 2 }]);
  await shop.pass(minute);
  await expectReceived(shop, "band", 2602);
});

test.for([
  ["DE", 0, 0, 1801],
  ["US", 0, 0, 2001],
  ["JP", 1801, 3001, 3001],
] as const)(
  "a dispute voids the ticket of a creator in %s, and a win makes all whole",
  async ([country, meanwhile, meanwhileTheirs, theirs], { shop, stripe }) => {
    await publishGig(shop, { country });
    const order = await shop.buy(seats());
    const { id } = stripe.openDispute(chargeOf(order));
    await stripe.deliver();
    await shop.pass(minute);
    await expectReceived(shop, "band", meanwhile, meanwhileTheirs);
    expect(await ticketsOf(shop, order)).toMatchObject([{ state: "void" }]);

    stripe.closeDispute(id, "won");
    stripe.topUp(10_000);
    await stripe.deliver();
    await shop.call(api.reconcile);
    await payOut(shop);
    await expectReceived(shop, "band", 1801, theirs);
    expect(await ticketsOf(shop, order)).toMatchObject([{ state: "valid" }]);
  },
);

test("with no event at all, a payout run does not pay what Stripe is about to transfer", async ({ shop, stripe }) => {
  await publishGig(shop, { currency: "USD" });
  stripe.topUp(10_000);
  const { order, session } = await shop.checkOut({ currency: "USD", ...seats() });
  await stripe.pay(session, { deferCapture: true });
  await shop.call(api.refreshOrder, { params: { id: order.id } });
  await shop.pass(5 * minute, "check_earnings", "pay_sellers");
  await shop.pass(hour, "check_earnings", "pay_sellers");
  expect([stripe.records().transfer.length, await shop.findings(), await shop.balances("USD")]).toEqual([
    1,
    [],
    { commission: -199, fx: 199 },
  ]);
});

test("cancelling an event previews, then undoes each order once, across a crash", async ({ shop, stripe }) => {
  await publishGig(shop);
  const [refunded, disputed] = [await shop.buy(seats(2)), await shop.buy(seats())];
  const [free, open] = [await shop.order(seats(1, "guest-list")), await shop.checkOut(seats())];
  const dispute = stripe.openDispute(chargeOf(disputed), { amount: 100 });
  expect(await shop.call(api.previewCancellation, { params: gig })).toMatchObject({
    paid_orders: 3,
    open_orders: 1,
    refundable_minor: 6000,
  });

  const cancel = () => shop.call(api.cancelTicketedEvent, { params: gig, body: { reason: "Rain" } });
  const results = async () =>
    Object.fromEntries(
      (await shop.call(api.listCancellationResults, { params: gig })).data.map((result) => [
        result.order_id,
        result.outcome,
      ]),
    );
  await cancel();
  await expect(shop.order(seats())).rejects.toMatchObject(refused("unknown_product"));
  const mend = await shop.database.breakInserts("cancellation_results");
  await shop.runJobs("cancel_events");
  await mend();
  await shop.runJobs("cancel_events");
  expect(await results()).toEqual({ [refunded.id]: "refunded", [disputed.id]: "refused", [free.id]: "refunded" });

  stripe.closeDispute(dispute.id, "won");
  await cancel();
  await shop.pass(minute);
  expect([await results(), await shop.state(open.order), await seatsNow(shop)]).toMatchObject([
    { [disputed.id]: "refunded" },
    "cancelled",
    { sold: 0, held: 0 },
  ]);
  expect([
    stripe.records().refund.length,
    await shop.call(api.previewCancellation, { params: gig }),
    await shop.findings(),
  ]).toMatchObject([2, { state: "cancelled" }, []]);
});

test("the collecting job does not take again what a refund in flight reverses", async ({ shop, stripe }) => {
  await publishGig(shop, { country: "JP" });
  const order = await shop.buy(seats(3));
  const hold = stripe.hold({ method: "POST", path: "/v1/refunds" });
  const refunding = shop.refund(order, { lines: [{ position: 0, quantity: 1 }] });
  await hold.reached;
  const feeRead = stripe.hold({ method: "GET", path: "/v1/charges", when: "after" });
  const collecting = shop.runJobs("check_earnings");
  await feeRead.reached;
  hold.release();
  await refunding;
  feeRead.release();
  await collecting;
  await expectReceived(shop, "band", 3403, 5672);
});

test("what a reversal by hand took beyond a wrong payment's share can be released, though the order was never paid", async ({
  shop,
  stripe,
}) => {
  await shop.restart({ UNAPPLIED_PAYMENTS: "operator" });
  stripe.adjustConnectedBalance(await publishGig(shop), 500);
  const { order, session } = await shop.checkOut(seats());
  const release = () => shop.call(api.releaseOrder, { params: { id: order.id }, body: {} });
  await expect(release()).rejects.toMatchObject({ code: "order_not_paid" });
  await stripe.pay(session, { amount: 1500 });
  await stripe.deliver();
  stripe.reverseFromDashboard(String(stripe.records().transfer[0]?.id), 1400);
  await stripe.deliver();
  expect((await shop.balances()).seller_payable).toBe(-99);

  expect(await release()).toEqual({ released: 1 });
  stripe.topUp(5000);
  await payOut(shop);
  await expectReceived(shop, "band", 0);
});
