import { item, refused, returnUrls, sessionOf, test, times } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

test("one customer can never read, pay, refresh or cancel another's order", async ({ shop }) => {
  const params = { id: (await shop.order({ customer: "owner" })).id };
  const other = await shop.browser("other");

  await expect(other(api.buyerPayOrder, { params, body: returnUrls })).rejects.toMatchObject(refused("not_found"));
  for (const endpoint of [api.buyerGetOrder, api.buyerRefreshOrder, api.buyerCancelOrder]) {
    await expect(other(endpoint, { params })).rejects.toMatchObject(refused("not_found"));
  }
  expect((await other(api.buyerListOrders)).data).toEqual([]);
  expect(await shop.read(params)).toMatchObject({ state: "pending", payment_url: null });
});

test("a browser cannot name a price, and is not shown who gets what", async ({ shop }) => {
  const browser = await shop.browser("buyer");
  await shop.order({ metadata: { margin: "high" } });

  await expect(browser(api.buyerOpenCheckout, { body: { currency: "EUR", lines: [item(1)] } })).rejects.toMatchObject(
    refused("invalid_request", "lines.0.name", "lines.0.unit_amount_minor"),
  );
  expect(JSON.stringify(await browser(api.buyerListOrders))).not.toMatch(/legs|seller_minor|margin/);
});

test("a guest's token is good for one order, until it is attached to a customer", async ({ shop, stripe }) => {
  const [mine, theirs] = await Promise.all(times(2, () => shop.order({ customer: undefined })));
  const params = { id: String(mine?.id) };
  const guest = shop.holding((await shop.call(api.createOrderToken, { params })).token);

  await stripe.pay(sessionOf(await guest(api.buyerPayOrder, { params, body: returnUrls })));
  expect((await guest(api.buyerRefreshOrder, { params })).state).toBe("paid");
  await expect(guest(api.buyerGetOrder, { params: { id: String(theirs?.id) } })).rejects.toMatchObject(
    refused("not_found"),
  );
  await expect(guest(api.buyerGetCheckout)).rejects.toMatchObject(refused("forbidden"));

  await shop.call(api.attachOrder, { params, body: { customer: "member" } });
  await expect(guest(api.buyerGetOrder, { params })).rejects.toMatchObject(refused("not_found"));
  expect((await (await shop.browser("member"))(api.buyerListOrders)).data).toMatchObject([params]);
  await expect(shop.call(api.attachOrder, { params, body: { customer: "other" } })).rejects.toMatchObject(
    refused("order_already_attached"),
  );
});

test("orders page by cursor and filter by the shop's reference", async ({ shop }) => {
  for (const reference of ["a", "b", "a'; --", "a"]) await shop.order({ reference });
  const references = ({ data }: { data: { reference: string | null }[] }) => data.map(({ reference }) => reference);

  const first = await shop.call(api.listOrders, { query: { limit: 3 } });
  const rest = await shop.call(api.listOrders, { query: { cursor: String(first.next_cursor) } });

  expect([references(first), references(rest), rest.next_cursor]).toEqual([["a", "a'; --", "b"], ["a"], null]);
  expect(references(await shop.call(api.listOrders, { query: { reference: "a" } }))).toEqual(["a", "a"]);
});
