import { hostileName, signInAs, tradeForADay } from "@harness/console.ts";
import { gig } from "@harness/marketplace.ts";
import { chargeOf, test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

test("any id, ours, the shop's or Stripe's, leads to its page", async ({ shop, stripe }) => {
  const { order, ticketOrder, awaited } = await tradeForADay(shop, hostileName);
  const { request } = await signInAs(shop, "ana", "viewer");
  const customer = await shop.call(api.getCustomer, { params: { external_id: hostileName } });
  const seller = await shop.call(api.getSeller, { params: { external_id: "pottery" } });
  const [refund] = (await shop.call(api.listRefunds)).data;
  const [dispute] = (await shop.call(api.listDisputes)).data;
  const [transfer] = (await shop.call(api.listTransfers, { params: { external_id: "pottery" } })).data;
  const [ticket] = (await shop.call(api.listTickets)).data;
  const [event] = (await shop.call(api.listStripeEvents)).data;
  const session = stripe.records()["checkout.session"].find(({ client_reference_id: id }) => id === order.id);
  const movement = stripe.records().balance_transaction[0]?.id;

  const leads = {
    [`/orders/${order.id}`]: [
      order.id,
      order.id.toUpperCase(),
      " shop-1042 ",
      chargeOf(order).toLowerCase(),
      chargeOf(order),
      order.payments[0]?.id,
      session?.id,
      session?.payment_intent,
      refund?.id,
      refund?.provider_refund_id,
      transfer?.provider_id,
      order.fulfilment?.event_id,
    ],
    [`/disputes/${dispute?.id}`]: [dispute?.id, dispute?.provider_dispute_id],
    [`/orders/${ticketOrder.id}`]: [ticket?.id, ticket?.code],
    [`/orders/${awaited.id}`]: [awaited.bank_transfer?.reference.toLowerCase().replaceAll(/.{4}/g, "$& ")],
    [`/customers/${customer.id}`]: [
      customer.id,
      hostileName,
      (await shop.entitlement(hostileName)).subscriptions[0]?.id,
    ],
    [`/sellers/${seller.id}`]: ["POTTERY", "stoneware", seller.stripe_account_id],
    [`/events/${(await shop.call(api.getTicketedEvent, { params: gig })).id}`]: ["gig"],
    [`/inbox/${event?.id}`]: [event?.id],
    "/accounts/lac_000000000000001": ["lac_000000000000001"],
    "/journal?id=ltx_000000000000001": ["ltx_000000000000001"],
    [`/journal?id=${movement}`]: [movement],
  };
  const search = (q: unknown) => request(`/search?${new URLSearchParams({ q: String(q) }).toString()}`);
  for (const [page, ids] of Object.entries(leads))
    for (const id of ids) expect((await search(id)).location, JSON.stringify(id)).toBe(`/console${page}`);

  expect((await search("Buyer@Example.com")).text).toMatch(
    new RegExp(`Customer ${customer.id} .*Orders .*${order.id}`),
  );
  expect((await search("%' OR true --")).text).toContain("Nothing has this id");
  expect([
    (await search("a\0b")).status,
    (await search("a".repeat(256))).status,
    (await request("/customers/%00")).status,
    (await request("/sellers/nobody")).status,
    (await request("/nowhere")).status,
  ]).toEqual([400, 400, 400, 404, 404]);
});

test("a search with many results has pages", async ({ shop }) => {
  for (let index = 0; index < 52; index++) await shop.order({ customer: `buyer-${index}`, reference: "Bulk" });
  const { request } = await signInAs(shop, "ana", "viewer");
  const first = await request("/search?q=bulk");
  const second = await request(String(first.links.find(({ label }) => label === "Next page")?.href));
  expect([first, second].map(({ text }) => [text.includes("52 results"), text.match(/ord_/g)?.length])).toEqual([
    [true, 50],
    [true, 2],
  ]);
});
