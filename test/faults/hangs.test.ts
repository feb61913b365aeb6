import { startReceiver } from "@harness/servers.ts";
import { item, test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { startCores } from "./rig/cores.ts";
import { startLink } from "./rig/link.ts";
import { expectRecovery, ordersToldTo } from "./rig/recovery.ts";
import { startTrade } from "./rig/trade.ts";

test("calls that Stripe never answers hold no connection, and are given up and finished", async ({ shop, stripe }) => {
  const toStripe = await startLink(stripe.url);
  const cores = await startCores(shop, 1, { STRIPE_API_URL: toStripe.url, DATABASE_POOL_SIZE: "3" });
  const trade = await startTrade(shop);
  let hung = 0;
  toStripe.decide(() => {
    hung++;
    return "hung";
  });

  trade.refundThosePaid();
  trade.letThoseOnThePagePay();
  trade.admitNewcomers();
  await expect.poll(() => hung).toBeGreaterThanOrEqual(9);
  const quote = await shop.call(api.createQuote, { body: { currency: "EUR", lines: [item(700)] } });
  expect(quote.total_minor).toBe(700);
  toStripe.decide(() => "answered");

  await expectRecovery(shop, cores, trade);
});

test("a service that never answers keeps no webhook from the others, and gets its own once it is back", async ({
  shop,
}) => {
  const stuck = await startReceiver();
  const toStuck = await startLink(stuck.url);
  toStuck.decide(() => "hung");
  await shop.call(api.createWebhookEndpoint, { body: { url: toStuck.url, event_types: ["order.paid"] } });
  const cores = await startCores(shop, 2);
  const trade = await startTrade(shop);

  trade.refundThosePaid();
  trade.letThoseOnThePagePay();
  trade.admitNewcomers();
  await expect.poll(() => ordersToldTo(trade.receiver)).toHaveLength(9);
  await expect.poll(() => shop.database.count("webhook_attempts WHERE outcome = 'timeout'")).toBeGreaterThan(0);
  expect(await shop.database.count("webhook_deliveries WHERE state = 'pending'")).toBeGreaterThanOrEqual(9);
  toStuck.decide(() => "answered");

  await expectRecovery(shop, cores, trade);
  expect(await shop.database.count("webhook_deliveries WHERE state = 'delivered'")).toBe(18);
  expect(ordersToldTo(stuck)).toEqual(ordersToldTo(trade.receiver));
});
