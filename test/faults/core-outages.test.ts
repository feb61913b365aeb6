import { hour } from "@harness/core.ts";
import { test } from "@harness/shop.ts";
import { expect } from "vitest";
import { startCores } from "./rig/cores.ts";
import { strikeMidWork } from "./rig/mid-work.ts";
import { expectRecovery } from "./rig/recovery.ts";
import { startTrade } from "./rig/trade.ts";

test("when one of two cores is killed under load, the other finishes its work", async ({ shop }) => {
  const cores = await startCores(shop, 2);
  const trade = await startTrade(shop);

  trade.admitNewcomers();
  await strikeMidWork(shop, trade, () => cores.killOneAtWork());

  await expectRecovery(shop, cores, trade);
  expect(await shop.database.count("stripe_events WHERE lapsed_claims > 0")).toBeGreaterThan(0);
});

test("a core that was down for a day catches up, though Stripe has given up and forgotten its keys", async ({
  shop,
  stripe,
}) => {
  const cores = await startCores(shop, 1);
  const trade = await startTrade(shop);

  await strikeMidWork(shop, trade, () => cores.killOneAtWork());
  for (const hours of [0, 1, 2, 3, 19]) {
    cores.advance(hours * hour);
    await trade.redeliver();
  }
  expect(stripe.pending()).toEqual([]);
  expect(await shop.database.count("orders WHERE state = 'pending'")).toBe(3);
  await cores.start("next-day");
  trade.admitNewcomers();

  await expectRecovery(shop, cores, trade);
});
