/**
 * Makes `released.json.gz`: a shop with history and with every kind of call to Stripe left unanswered. It runs in a
 * checkout of the release, as a test, and docs/testing.md says how.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { returnUrls, sessionOf, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

/** Lets a call run at Stripe, or not, and keeps the core from learning which. */
async function unanswered(shop: Shop, path: string, as: "lose_reply" | "error_before", act: () => Promise<unknown>) {
  const { stripe } = shop;
  stripe.fail({ method: "POST", path, as, times: 9 });
  const hold = stripe.hold({ method: "POST", path });
  const acting = act().catch(() => {});
  await hold.reached;
  stripe.fail({ method: "GET", path: "/v1", as: "unauthorized", times: 9 });
  hold.release();
  await acting;
  stripe.clearFaults();
}

test("fill", async ({ shop, stripe }) => {
  await shop.restart({ REFUND_KEEPS_FEE: "false" });
  await publishGig(shop, { country: "DE" });
  await shop.buy({ reference: "ticket", ...seats(2) });
  await shop.pay(await shop.orderTopUp(3000, "saver"));
  const params = { external_id: "renewer" };
  await stripe.pay(sessionOf({ payment_url: (await shop.call(api.saveCard, { params, body: returnUrls })).url }));
  await stripe.deliver();
  const [made, notMade] = [
    await shop.buy({ reference: "refund made" }),
    await shop.buy({ reference: "refund not made" }),
  ];
  for (const seller of ["potter", "weaver"]) {
    await shop.seller(seller, { hold_days: 0 });
    await shop.buy({ lines: [goods(seller, 4000)] });
  }
  stripe.topUp(20_000);
  expect(await shop.findings()).toEqual([]);
  await shop.runJobs("seal_ledger");

  await unanswered(shop, "/v1/refunds", "lose_reply", () => shop.refund(made, { currency: "EUR", amount_minor: 1000 }));
  await unanswered(shop, "/v1/refunds", "error_before", () =>
    shop.refund(notMade, { currency: "EUR", amount_minor: 700 }),
  );
  await unanswered(shop, "/v1/transfers", "lose_reply", () => payOut(shop, { seller: "potter" }));
  await unanswered(shop, "/v1/transfers", "error_before", () => payOut(shop, { seller: "weaver" }));
  await shop.call(api.saveSeller, { params: { external_id: "joiner" }, body: { commission_percent: "10" } });
  await unanswered(shop, "/v1/accounts", "lose_reply", () =>
    shop.call(api.createPayoutAccount, { params: { external_id: "joiner" }, body: { country: "DE" } }),
  );
  await unanswered(shop, "/v1/checkout/sessions", "lose_reply", () =>
    shop.checkOut({ reference: "session unanswered" }),
  );
  await unanswered(shop, "/v1/payment_intents", "lose_reply", () =>
    shop.call(api.testProvider, { body: { customer: "renewer" } }),
  );
  await stripe.pay((await shop.checkOut({ reference: "paid unheard" })).session);
  stripe.drop();

  const { sql } = shop.database;
  const tables: Record<string, unknown> = {};
  for (const { tablename: name } of await sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
    tables[String(name)] = (
      await sql(`SELECT coalesce(json_agg(t), '[]')::text AS rows FROM ${String(name)} AS t`)
    )[0]?.rows;
  const sequences = await sql(
    "SELECT sequencename AS name, last_value AS value FROM pg_sequences WHERE last_value > 0",
  );
  await expect.poll(() => readFileSync(String(process.env.STATE_FILE), "utf8")).toContain(stripe.events().at(-1)?.id);
  const stripeState = readFileSync(String(process.env.STATE_FILE), "utf8");
  writeFileSync(
    String(process.env.FIXTURE),
    gzipSync(JSON.stringify({ now: shop.clock.now(), tables, sequences, stripeState })),
  );
});
