import { moveTo } from "@harness/books.ts";
import { deadLetter, signInAs, tradeForADay } from "@harness/console.ts";
import { day, hour } from "@harness/core.ts";
import { startReceiver } from "@harness/servers.ts";
import { chargeOf, test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { expect } from "vitest";
import { formatAmount } from "../view/formats.ts";

test("the first page says yes only on a fresh, clean reconciliation and check", async ({ shop, stripe }) => {
  await shop.buy();
  const overview = async (name: string) => (await (await signInAs(shop, name)).request("")).text;
  expect(await overview("before")).toMatch(/Not known\..*Never reconciled/);
  await shop.findings();
  expect(await overview("after")).toMatch(
    /Yes\..*Stripe held €49\.00 and the ledger €49\.00.*Sales €50\.00 .*Refunds €0\.00 .*Stripe(&#39;|')s fees €1\.00/,
  );
  shop.clock.advance(13 * hour);
  expect(await overview("later")).toContain("Not known.");

  stripe.tamper(String(stripe.records().balance_transaction[0]?.id), -7);
  await shop.findings();
  expect(await overview("tampered")).toMatch(/No\. .*Break txn_\w+ Stripe has changed .*−€0\.07/);
});

test("the queue lists each sort of waiting work, and disputes by their deadline", async ({ shop, stripe }) => {
  const receiver = await startReceiver();
  receiver.status = 500;
  await shop.call(api.createWebhookEndpoint, { body: { url: receiver.url, event_types: ["order.paid"] } });
  const older = await shop.buy();
  for (let attempts = 0; attempts < 10; attempts++) await shop.pass(25 * hour, "deliver_webhooks");
  const { order } = await tradeForADay(shop, "buyer");
  shop.clock.advance(day);
  stripe.openDispute(chargeOf(older));
  stripe.warnOfFraud(chargeOf(order));
  await stripe.deliver();
  await deadLetter(shop);

  expect((await (await signInAs(shop, "ana")).request("")).text).toMatch(
    /Dispute .*€129\.00 Dispute .*€50\.00 Dead letter .*planted fault.* Unapplied money .*€45\.00 .*Bank transfer .*€1,240\.00 .*Failed delivery .*Resend Fraud warning/,
  );
});

test("the queue has the oldest bank transfers, with a count that leads to them all", async ({ shop }) => {
  const references = [];
  for (let index = 0; index < 12; index++)
    references.push((await shop.order({ provider: "manual", customer: `buyer-${index}` })).bank_transfer?.reference);
  const { request } = await signInAs(shop, "ana");
  const { text, links } = await request("");
  expect(text).toMatch(new RegExp(references.slice(0, 10).join(".*")));
  expect(text).not.toContain(references[10]);
  const all = links.find(({ label }) => label === "These are the first 10 of 12");
  expect((await request(String(all?.href))).text).toMatch(new RegExp(`12 bank transfers.*${references.join(".*")}`));
});

test("the charts can show a year by month", async ({ shop }) => {
  moveTo(shop, "2036-03-10T12:00:00Z");
  const order = await shop.buy();
  moveTo(shop, "2036-06-10T12:00:00Z");
  await shop.refund(order, { currency: "EUR", amount_minor: 700 });
  const { request } = await signInAs(shop, "ana");
  expect((await request("")).text).toMatch(/Sales €0\.00 .*Refunds €7\.00/);
  expect((await request("?by=month")).text).toContain(
    "2036-06 €0.00 €7.00 €0.00 €0.00 2036-03 €50.00 €0.00 €0.00 €1.00",
  );
});

test("amounts are written exactly, in each currency's own decimals", () => {
  expect(
    [
      money(-5n, "EUR"),
      money(1500n, "JPY"),
      money(1230n, "KWD"),
      money(12_345n, "HUF"),
      money(900_719_925_474_099_301n, "USD"),
    ].map(formatAmount),
  ).toEqual(["−€0.05", "¥1,500", "KWD\u00a01.230", "HUF\u00a0123.45", "$9,007,199,254,740,993.01"]);
});
