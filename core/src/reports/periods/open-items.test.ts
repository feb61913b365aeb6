import { moveTo } from "@harness/books.ts";
import { runCommand } from "@harness/command.ts";
import { signInAs } from "@harness/console.ts";
import { sellElsewhere } from "@harness/servers.ts";
import { test } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

test("the command lists what is open, and the console asks before it closes over it", async ({ shop, stripe }) => {
  moveTo(shop, "2036-03-10T12:00:00Z");
  const refunded = await shop.buy();
  await sellElsewhere(shop, 7700);
  await shop.pass(3 * 3600);
  await shop.findings();
  stripe.forget();
  await stripe.pay((await shop.checkOut()).session, { deferCapture: true });
  await stripe.deliver({ types: ["checkout.session.completed"] });
  await shop.database.sql(`SET session_replication_role = replica;
    UPDATE ledger_entries SET amount_minor = amount_minor + 1 WHERE leg = 1 AND transaction_id IN (
      SELECT id FROM ledger_transactions WHERE reference_id = '${refunded.id}');
    INSERT INTO ledger_open_clearing SELECT id FROM ledger_transactions WHERE reference_id = '${refunded.id}' ON CONFLICT DO NOTHING`);
  moveTo(shop, "2036-04-02T12:00:00Z");

  const dryRun = async (through: string) =>
    (await runCommand(["books", "close", through, "--dry-run"], { DATABASE_URL: shop.database.url })).stdout;
  expect(await dryRun("2036-02")).toBe("Nothing is open.\n");
  expect(await dryRun("2036-03")).toMatch(
    /^Still open, breaks: 1\nch_\w+ +0.01 EUR\n\nStill open, suspense: 1\ntxn_\w+ +77.00 EUR\n\nStill open, unbooked fees: 1\nch_\w+ +50.00 EUR\n$/,
  );

  const { open, request } = await signInAs(shop, "ana");
  const send = await open("/actions/close-books");
  const form = { through: "2036-03", reason: "Filed" };
  expect((await send(form)).text).toContain("Breaks: 1. Suspense: 1. Unbooked fees: 1.");
  const preview = await send({ ...form, open_items: "close" });
  expect([preview.text, (await shop.call(api.listBooksCloses)).data]).toEqual([
    expect.stringMatching(/Suspense txn_\w+ €77.00/),
    [],
  ]);
  await request("/actions/close-books", preview.hidden);
  expect((await shop.call(api.listBooksCloses)).data).toMatchObject([{ through: "2036-03-31" }]);
});
