import { test } from "@harness/shop.ts";
import { expect } from "vitest";
import { readingOnly, send } from "./client.ts";

test("a client that only reads sends GETs, and nothing else reaches Stripe", async ({ shop, stripe }) => {
  const { id } = await shop.sdk.v1.customers.create({});
  const client = readingOnly(shop.core().stripe);
  const before = stripe.requests().length;
  await expect(send(client, ({ v1 }) => v1.customers.update(id, { name: "Ada" }))).rejects.toMatchObject({
    code: "read_only",
  });
  await expect(send(client, ({ v1 }) => v1.customers.del(id))).rejects.toMatchObject({ code: "read_only" });
  await send(client, ({ v1 }) => v1.customers.retrieve(id));
  expect(stripe.requests().slice(before)).toMatchObject([{ method: "GET" }]);
});
