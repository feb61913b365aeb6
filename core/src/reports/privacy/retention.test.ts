import { day, hour } from "@harness/core.ts";
import { refused, test, type Shop } from "@harness/shop.ts";
import { postWebhook } from "@harness/webhooks.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const rowCounts = async ({ database }: Shop) => {
  const tables = await database.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  return new Map(
    await Promise.all(
      tables.map(async ({ tablename }) => [String(tablename), await database.count(String(tablename))] as const),
    ),
  );
};

test("after 30 days a processed event loses its body and is still a duplicate, and a dead letter keeps its own", async ({
  shop,
  stripe,
  edge,
}) => {
  await shop.buy();
  const [sent] = await shop.database.sql("SELECT body FROM stripe_events WHERE type = 'checkout.session.completed'");
  await stripe.pay((await shop.checkOut()).session);
  await shop.database.breakInserts("payments");
  await stripe.deliver({ types: ["checkout.session.completed"] });
  for (let step = 0; step < 4; step++) await shop.pass(7 * hour, "retry_events");

  await shop.pass(28 * day, "sweep_retention");
  expect(await shop.database.count("stripe_events WHERE body IS NULL")).toBe(0);
  await shop.pass(3 * day, "sweep_retention");
  expect(
    await shop.database.sql("SELECT dead_lettered_at IS NOT NULL AS dead FROM stripe_events WHERE body IS NOT NULL"),
  ).toEqual([{ dead: true }]);
  expect(await postWebhook(edge, String(sent?.body))).toMatchObject({ status: 200, body: { duplicate: true } });
  expect(await shop.database.count("stripe_events WHERE body IS NOT NULL")).toBe(1);
});

test("ten years on, the sweep has deleted operational rows and no others", async ({ shop }) => {
  const params = { external_id: "buyer" };
  await shop.plan("basic", 1000);
  await shop.refund(await shop.buy({ lines: [{ sku: "basic" }], consent_text: "Terms" }));
  await shop.adjust(100);
  const selection = { currency: "EUR", lines: [{ sku: "basic" }] };
  await shop.call(api.openCheckout, { body: { customer: "buyer", ...selection } });
  await shop.call(api.saveCart, { params, body: selection });
  await shop.call(api.saveCart, { params, body: { ...selection, consent_text: "Buy it for me" } });
  await expect(shop.call(api.redeemCode, { params, body: { code: "nope" } })).rejects.toMatchObject(
    refused("code_refused"),
  );
  const before = await rowCounts(shop);

  await shop.pass(3650 * day, "sweep_retention");
  const changed = [...(await rowCounts(shop))].filter(([table, rows]) => rows !== before.get(table));
  expect(Object.fromEntries(changed)).toEqual({ carts: 1, checkouts: 0, code_guesses: 0, idempotency_keys: 0 });
});
