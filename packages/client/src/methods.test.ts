import { serve } from "@harness/servers.ts";
import { test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect, expectTypeOf } from "vitest";
import { createBrowserClient } from "./browser.ts";
import { createClient, InexactAmount } from "./client.ts";

test("every endpoint of the contract is a method of one client, under its OpenAPI name", async () => {
  const endpoints = Object.values<unknown>(api).filter((value): value is api.Endpoint => "access" in Object(value));
  const url = await serve(() => Response.json({}));
  const operationsOf = (client: object) => Object.keys(client).filter((name) => name !== "continueToPayment");
  const service = operationsOf(createClient({ url, apiKey: "msk_1" }));
  const browser = operationsOf(createBrowserClient({ url, token: () => "token" }));

  const prefixed = browser.map((name) =>
    name.startsWith("seller") ? name : `buyer${name.charAt(0).toUpperCase()}${name.slice(1)}`,
  );
  expect([...service, ...prefixed].toSorted()).toEqual(endpoints.map(({ name }) => name).toSorted());
});

test("the types are those of the JSON on the wire", async ({ shop }) => {
  const client = createClient({ url: shop.edge.coreUrl, apiKey: shop.apiKey });
  const order = await client.getOrder({ params: { id: (await shop.order()).id } });

  expectTypeOf(order).toExtend<{ total_minor: number; created_at: string }>();
  expectTypeOf(client.getOrder).not.toHaveProperty("all");
  expectTypeOf(client).not.toHaveProperty("buyerGetOrder");
  expect(order).toMatchObject({ total_minor: 5000, created_at: expect.any(String) });
  // @ts-expect-error An order needs its currency.
  const refused = client.createOrder({ body: { lines: [{ sku: "lamp" }] } });
  await expect(refused).rejects.toMatchObject({ code: "invalid_request", fields: ["currency"] });
});

test("all() keeps its filter through every page, and fetches no page that is not reached", async ({ shop }) => {
  for (const reference of ["1", "2", "3", "4", "5"]) {
    await shop.order({ reference });
    await shop.order({ customer: "other" });
  }
  let pages = 0;
  const url = await serve((request) => {
    pages++;
    return shop.core().app.fetch(request);
  });
  const orders = () =>
    createClient({ url, apiKey: shop.apiKey }).listOrders.all({ query: { customer: "buyer", limit: 2 } });

  const references = [];
  for await (const { reference } of orders()) references.push(reference);
  expect(references).toEqual(["5", "4", "3", "2", "1"]);
  expect(pages).toBe(3);

  for await (const { reference } of orders()) if (reference === "4") break;
  expect(pages).toBe(4);
});

test("all() stops at a cache that ignores the cursor", async () => {
  const url = await serve(() => Response.json({ data: [], next_cursor: "ord_1" }));
  const orders = createClient({ url, apiKey: "msk_1" }).listOrders.all()[Symbol.asyncIterator]();
  await expect(orders.next()).rejects.toThrow("same page twice");
});

test("a shop's own id may hold any character that means something in a URL", async ({ shop }) => {
  const client = createClient({ url: `${shop.edge.coreUrl}/`, apiKey: shop.apiKey });
  const id = "team/ü?a=1&b=%2F #2";
  await shop.order({ customer: id });
  expect(await client.getCustomer({ params: { external_id: id } })).toMatchObject({ external_id: id });
  expect((await client.listOrders({ query: { customer: id } })).data).toHaveLength(1);
});

test("a number past 2^53 is not rounded", async () => {
  const json = '{"debit_minor":9007199254740993}';
  const client = createClient({ url: await serve(() => new Response(json)), apiKey: "msk_1" });
  const error = await client.getTrialBalance().catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(InexactAmount);
  expect(error).toMatchObject({ json, message: expect.stringContaining("debit_minor") });
});
