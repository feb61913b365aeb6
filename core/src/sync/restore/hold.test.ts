import { runCommand } from "@harness/command.ts";
import { day, hour, minute } from "@harness/core.ts";
import { expectReceived, goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { renewByCard } from "@harness/renewals.ts";
import { loseToRestore } from "@harness/restore.ts";
import { chargeOf, item, returnUrls, sessionOf, test, type OrderRequest, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const resume = (shop: Shop) => shop.call(api.resumeAfterRestore, { body: { reason: "Checked" } });
const listed = async (shop: Shop) =>
  (await shop.call(api.getRestore)).data.map(({ type, state }) => `${type} ${state}`).toSorted();

/** Pays an order with no webhook, which would go to the database that the test began with. */
async function payUnheard(shop: Shop, order: { id: string }) {
  await shop.stripe.pay(await shop.openPage(order));
  return shop.call(api.refreshOrder, { params: { id: order.id } });
}
const sellUnheard = async (shop: Shop, request?: OrderRequest) => payUnheard(shop, await shop.order(request));

async function classifyLost(shop: Shop): Promise<void> {
  for (const { object_id: objectId } of (await shop.call(api.reconcile)).report?.breaks ?? []) {
    for (const { id } of (await shop.call(api.listBalanceTransactions, { query: { object_id: objectId } })).data)
      await shop.call(api.classifyBalanceTransaction, { params: { id }, body: { account: "sales", reason: "Lost" } });
  }
}

test("sellers who were paid after the backup are not paid again, and the rest wait for an operator", async ({
  shop,
  stripe,
}) => {
  const sellers = ["potter", "weaver", "joiner"];
  for (const seller of [...sellers, "later"]) {
    await shop.seller(seller, { hold_days: seller === "later" ? 1 : 0 });
    await shop.buy({ lines: [goods(seller, 5000)] });
  }
  stripe.topUp(50_000);
  await loseToRestore(shop, () => payOut(shop));

  shop.clock.advance(2 * day);
  expect((await payOut(shop)).map((result) => result.hold_reason)).toEqual(Array(4).fill("restored"));
  await shop.pass(minute);
  expect([stripe.records().transfer.length, await shop.notices()]).toEqual([3, ["database_behind"]]);
  expect(await listed(shop)).toEqual(Array(3).fill("transfer booked"));

  expect(await resume(shop)).toEqual({ holding: false, found_at: null });
  await shop.pass(5 * minute, "pay_due_sellers");
  for (const seller of [...sellers, "later"]) await expectReceived(shop, seller, 4500);
  expect(await shop.notices()).toEqual([]);
  expect((await shop.call(api.listAuditRecords)).data).toContainEqual(
    expect.objectContaining({ action: "restore.resumed" }),
  );
});

test("a core finds out as it starts, and the command lists what is lost and ends the hold", async ({ shop }) => {
  const restored = await loseToRestore(shop, () => sellUnheard(shop));
  await shop.runJobs("recover_from_restore");
  const run = (...args: string[]) => runCommand(args, { ...shop.environment, DATABASE_URL: restored.url });

  expect(await run("restore", "status")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/ch_\w+ +payment +ord_\w+ +50\.00 EUR +open/),
  });
  expect(await run("reconcile")).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("that a restore lost") });
  expect(await run("restore", "resume", "--reason", "Checked")).toMatchObject({ exitCode: 0 });
  expect(await run("restore", "status")).toMatchObject({ exitCode: 0 });
});

test("the money of a lost order stays out of suspense, as a break, until it is classified", async ({
  shop,
  stripe,
}) => {
  await shop.seller("potter", { hold_days: 0 });
  await publishGig(shop);
  let chargeId = "";
  await loseToRestore(shop, async () => {
    chargeId = chargeOf(await sellUnheard(shop, { lines: [goods("potter", 10_000)] }));
    await sellUnheard(shop, seats());
    await payOut(shop);
  });

  expect((await shop.call(api.reconcile)).report).toMatchObject({ clean: false, break_count: 5, suspense: [] });
  expect(await listed(shop)).toEqual([
    "consequence open",
    "consequence open",
    "payment open",
    "payment open",
    "transfer open",
  ]);
  await classifyLost(shop);
  await resume(shop);
  expect([await shop.findings(), await payOut(shop)]).toEqual([[], []]);
  expect(await shop.balances()).toMatchObject({ sales: -1199 });

  stripe.refundFromDashboard(chargeId, 500);
  expect(await shop.findings()).toEqual([expect.stringMatching(/^lost re_/)]);
  expect(await shop.call(api.getRestore)).toMatchObject({ holding: false });
});

test("an order that the backup has as unpaid is settled by its lost payment", async ({ shop }) => {
  const order = await shop.order();
  await loseToRestore(shop, () => payUnheard(shop, order));
  await shop.runJobs("recover_from_restore");
  expect([await shop.state(order), await listed(shop), await shop.findings()]).toEqual([
    "paid",
    ["payment booked"],
    [],
  ]);
});

test("a debt is not collected until the operator's go", async ({ shop, stripe }) => {
  await shop.seller("potter", { hold_days: 0 });
  const order = await shop.buy({ lines: [goods("potter", 10_000)] });
  await payOut(shop);
  await loseToRestore(shop, () => shop.refund(order, { currency: "EUR", amount_minor: 5000, goodwill: true }));
  await shop.pass(minute);
  await shop.pass(minute);
  expect([await listed(shop), stripe.records().transfer_reversal]).toEqual([["refund booked"], []]);

  // Stripe does not know that it was goodwill, so the seller's share is made up to them.
  const body = { currency: "EUR", amount_minor: 4500, reason: "The refund was ours to bear" };
  await shop.call(api.adjustSellerBalance, { params: { external_id: "potter" }, body });
  await resume(shop);
  await payOut(shop);
  await shop.pass(hour);
  await expectReceived(shop, "potter", 9000);
});

test("a transfer for a bank payment that is approved again after the go is not made twice", async ({
  shop,
  stripe,
}) => {
  await shop.seller("potter", { hold_days: 0 });
  stripe.topUp(50_000);
  const order = await shop.order({ provider: "manual", lines: [goods("potter", 10_000)] });
  const approve = () =>
    shop.call(api.approveManualPayment, {
      params: { reference: String(order.bank_transfer?.reference) },
      body: { currency: "EUR", amount_minor: 10_000 },
    });
  await loseToRestore(shop, () => approve().then(() => payOut(shop)));
  await shop.runJobs("recover_from_restore");
  await resume(shop);

  await approve();
  await payOut(shop);
  expect(stripe.records().transfer).toHaveLength(1);
  await expectReceived(shop, "potter", 9000);
});

test.for([
  ["transfer_write", "transfer"],
  ["charge_write", "refund"],
] as const)(
  "what waited for %s in the backup, and was sent since, is not sent again",
  async ([permission, type], { shop, stripe }) => {
    await shop.seller("potter", { hold_days: 0 });
    const order = await shop.buy({
      lines: [goods("potter", 10_000), { ...goods("potter", 30_000), seller: undefined }],
    });
    stripe.denyPermissions([permission]);
    await (type === "transfer" ? payOut(shop) : shop.refund(order, { currency: "EUR", amount_minor: 1000 }));
    stripe.grantPermissions();
    const finish = (seconds: number) => shop.pass(seconds, "finish_transfers", "finish_refunds");
    await loseToRestore(shop, () => finish(2 * minute));

    await finish(2 * day);
    await resume(shop);
    if (type === "transfer") await payOut(shop);
    expect([stripe.records()[type].length, await shop.findings()]).toEqual([1, []]);
  },
);

test("a renewal that was charged after the backup is held, and then paid by that charge", async ({ shop, stripe }) => {
  await renewByCard(shop);
  const charges = () => stripe.records().charge.filter(({ amount }) => amount === 900).length;
  await loseToRestore(shop, () => shop.pass(28 * day, "renew_plans"));

  await shop.pass(minute, "renew_plans");
  expect([charges(), await shop.daysLeft(), await shop.notices()]).toEqual([2, 2, ["database_behind"]]);
  await resume(shop);
  await shop.pass(10 * minute, "renew_plans");
  expect([charges(), await shop.daysLeft(), await shop.findings()]).toEqual([2, 32, []]);
});

test.for([
  ["that an operator has classified", 2],
  ["that was paid on its authentication page", 2],
  ["is not another purchase at its price", 3],
] as const)("a lost renewal %s comes to %i charges", async ([how, charges], { shop, stripe }) => {
  const cardholder = await renewByCard(shop);
  await loseToRestore(shop, async () => {
    shop.clock.advance(28 * day);
    if (how === "is not another purchase at its price") {
      await sellUnheard(shop, { lines: [item(900)] });
      return;
    }
    if (how === "that an operator has classified") return shop.pass(minute, "renew_plans");
    stripe.setCard(cardholder, "authentication_required");
    await shop.pass(minute, "renew_plans");
    const [order] = (await shop.call(api.listOrders, { query: { state: "pending" } })).data;
    stripe.setCard(cardholder, "ok");
    await stripe.pay(sessionOf(await shop.read({ id: String(order?.id) })));
  });
  await classifyLost(shop);
  await resume(shop);
  await shop.pass(10 * minute, "renew_plans");

  const paid = stripe.records().charge.filter((charge) => charge.paid && charge.amount === 900);
  expect([paid.length, await shop.daysLeft(), await shop.findings()]).toEqual([charges, 32, []]);
  expect(await shop.balances()).toMatchObject({ sales: -900 * charges });
});

test("a Billing subscription that was lost is listed, and adopting it books it", async ({ shop, stripe }) => {
  await shop.plan("basic", 900);
  stripe.createPrice({ id: "price_basic", unitAmount: 900, currency: "eur", interval: "month" });
  await shop.call(api.mapStripePrice, { params: { id: "price_basic" }, body: { plan: "basic" } });
  const params = { external_id: "buyer" };
  await loseToRestore(shop, async () => {
    const { url } = await shop.call(api.subscribe, { params, body: { price: "price_basic", ...returnUrls } });
    await stripe.pay(sessionOf({ payment_url: url }));
  });
  await shop.call(api.reconcile);
  expect([await listed(shop), await shop.notices()]).toEqual([["subscription open"], ["database_behind"]]);

  const [lost] = (await shop.call(api.getRestore)).data;
  await shop.call(api.saveCustomer, { params, body: { stripe_customer_id: String(lost?.stripe_customer_id) } });
  await shop.call(api.adoptSubscriptions, { body: {} });
  expect([await listed(shop), await shop.findings()]).toEqual([["subscription booked"], []]);
});

test("credit that was withdrawn at Stripe after the backup is not withdrawn again", async ({ shop, stripe }) => {
  await shop.plan("basic", 900);
  for (const [id, unitAmount, interval] of [
    ["price_year", 12_000, "year"],
    ["price_month", 1000, "month"],
  ] as const) {
    stripe.createPrice({ id, unitAmount, currency: "eur", interval });
    await shop.call(api.mapStripePrice, { params: { id }, body: { plan: "basic" } });
  }
  const subscribe = (price: string) =>
    shop.call(api.subscribe, { params: { external_id: "buyer" }, body: { price, ...returnUrls } });
  await stripe.pay(sessionOf({ payment_url: (await subscribe("price_year")).url }));
  await stripe.deliver();
  await subscribe("price_month");
  await stripe.deliver();
  const catchUp = () => shop.call(api.reconcile).then(() => shop.pass(hour, "sync_billing"));
  await loseToRestore(shop, async () => {
    stripe.refundFromDashboard(String(stripe.records().charge[0]?.id));
    await catchUp();
  });
  const balances = () => stripe.records().customer.map(({ balance }) => balance);
  const once = balances();

  await catchUp();
  expect([once, balances(), await shop.findings()]).toEqual([[0], [0], []]);
});

test("maintenance holds payouts and reversals only on request", async ({ shop, stripe }) => {
  await shop.seller("potter", { hold_days: 0 });
  const [first] = [
    await shop.buy({ lines: [goods("potter", 1000)] }),
    await shop.buy({ lines: [goods("potter", 2000)] }),
  ];
  const maintain = (body: { on: boolean; hold_payouts?: boolean }) =>
    shop.call(api.setMaintenance, { body: { ...body, reason: "Moving" } });
  await maintain({ on: true, hold_payouts: true });
  expect(await payOut(shop)).toMatchObject([{ hold_reason: "maintenance", transferred_minor: 0 }]);
  await maintain({ on: true });
  await shop.pass(5 * minute, "pay_due_sellers");

  await maintain({ on: true, hold_payouts: true });
  await shop.refund(first);
  await shop.pass(minute);
  expect([stripe.records().transfer.length, stripe.records().transfer_reversal]).toEqual([2, []]);
  await maintain({ on: false });
  await shop.pass(2 * minute);
  await expectReceived(shop, "potter", 1800);
});
