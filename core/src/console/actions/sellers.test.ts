import { signInAs } from "@harness/console.ts";
import { goods, payOut } from "@harness/marketplace.ts";
import { loseToRestore } from "@harness/restore.ts";
import { sellElsewhere } from "@harness/servers.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const params = { external_id: "potter" };
const audited = async (shop: Shop) =>
  (await shop.call(api.listAuditRecords)).data
    .filter(({ actor, reason }) => actor === "console:ana" && reason)
    .map(({ action }) => action)
    .toReversed();

test("a seller's balance and account are changed from their page, once for each form", async ({ shop, stripe }) => {
  await shop.seller("potter");
  await shop.buy({ lines: [goods("potter", 10_000)] });
  const { id } = await shop.call(api.getSeller, { params });
  const fresh = stripe.createConnectedAccount({ country: "DE" }).id;
  const ana = await signInAs(shop, "ana");
  const forms: [string, Record<string, string>][] = [
    ["outside-payout", { amount: "60", currency: "eur" }],
    ["adjust-seller", { direction: "less", account: "adjustments", amount: "12,50", currency: "EUR" }],
    ["write-off-debt", { amount: "2.50", currency: "EUR" }],
    ["replace-account", { account: fresh }],
  ];
  for (const [action, form] of forms) {
    expect((await ana.request(`/sellers/${id}`)).status).toBe(200);
    const send = await ana.open(`/actions/${action}?id=${id}`);
    expect([await send({ ...form, reason: "Agreed" }), await send({ ...form, reason: "Agreed" })]).toMatchObject([
      { status: 303 },
      { status: 303 },
    ]);
  }

  expect(await audited(shop)).toEqual([
    "seller.paid_outside",
    "seller.adjusted",
    "seller.debt_written_off",
    "seller.account_replaced",
  ]);
  expect(await shop.call(api.getSeller, { params })).toMatchObject({
    stripe_account_id: fresh,
    balances: [{ held_minor: 3000, debt_minor: 1000 }],
  });
});

test("the first page does not net one seller's debt against what another is owed", async ({ shop }) => {
  for (const seller of ["potter", "weaver"]) await shop.seller(seller);
  await shop.buy({ lines: [goods("weaver", 10_000)] });
  await shop.call(api.adjustSellerBalance, {
    params,
    body: { currency: "EUR", amount_minor: -4000, reason: "Penalty" },
  });
  const { text } = await (await signInAs(shop, "ana")).request("");
  expect(text).toMatch(/Sellers(&#39;|') debts \D*40\.00.*We owe \D*90\.00/);
});

test("the queue leads through a restore and through suspense", async ({ shop }) => {
  await shop.seller("potter", { hold_days: 0 });
  await shop.buy({ lines: [goods("potter", 10_000)] });
  await loseToRestore(shop, async () => {
    await shop.stripe.pay((await shop.checkOut()).session);
    await payOut(shop);
  });
  for (const amountMinor of [700, 800]) await sellElsewhere(shop, amountMinor);
  await shop.runJobs("recover_from_restore");
  const ana = await signInAs(shop, "ana");
  expect((await ana.request("")).text).toMatch(
    /Restored database.*Resume after restore.*Lost in a restore.*50\.00.*Classify.*In suspense/,
  );

  const { data } = await shop.call(api.listBalanceTransactions);
  for (const { id } of data.filter(({ amount_minor: amountMinor }) => [5000, 700, 800].includes(amountMinor)))
    await ana.submit(`/actions/classify?id=${id}`, { account: "sales", reason: "Sold" });
  await ana.submit("/actions/resume-after-restore", { reason: "Checked" });
  expect((await ana.request("")).text).not.toMatch(/Restored database|Lost in a restore|In suspense/);
  expect([await shop.findings(), await shop.notices()]).toEqual([[], []]);
});
