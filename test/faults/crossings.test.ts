import { day, hour } from "@harness/core.ts";
import { expectReceived, gig, goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { sellElsewhere } from "@harness/servers.ts";
import { chargeOf, item, outcomesOf, returnUrls, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { allowCharging, pageOf, saveCard, yearlySubscriber } from "../../core/src/commerce/billing/billing.fixture.ts";
import { netDebts, undoNetting } from "../../core/src/marketplace/payouts/plan.ts";

type Call = () => Promise<unknown>;

/**
 * Stops the first call at its write to a table, and lets it go on once each of the others waits too. Without a lock, they
 * have by then decided on what the first is about to change. Calls that are merely sent together seldom meet in that gap.
 */
async function cross(shop: Shop, table: string, ...calls: Call[]): Promise<string[]> {
  const block = await shop.database.blockWrites(table);
  const outcomes = [];
  try {
    for (const call of calls) await block.reached(outcomes.push(outcomesOf([call()])));
  } finally {
    await block.release();
  }
  return (await Promise.all(outcomes)).flatMap((counts) => Object.keys(counts));
}

const redeeming = (shop: Shop, code: unknown, customer: string) => () =>
  shop.call(api.redeemCode, { params: { external_id: customer }, body: { code: String(code) } });

const batch = { name: "Launch", count: 1, currency: "EUR", amount_minor: 500 };

test("a request and its repeat run once", async ({ shop }) => {
  const issue = () => shop.call(api.createCodeBatch, { body: batch, idempotencyKey: "launch" });

  expect(await cross(shop, "code_batches", issue, issue)).toEqual(["done", "done"]);
  expect(await shop.database.count("code_batches")).toBe(1);
});

test("of two claims of a code, the second is refused", async ({ shop }) => {
  const { codes } = await shop.call(api.createCodeBatch, { body: batch });
  const [first, second] = [redeeming(shop, codes?.[0], "first"), redeeming(shop, codes?.[0], "second")];

  expect(await cross(shop, "codes", first, second)).toEqual(["done", "code_refused"]);
  expect(await shop.balances()).toEqual({ promotions: 500, customer_wallet: -500 });
});

test("a gift that is being claimed is not refunded", async ({ shop, stripe }) => {
  await shop.plan("basic", 2500);
  const browser = await shop.browser("buyer");
  const { id } = await shop.pay(await browser(api.buyerOrderGift, { body: { currency: "EUR", plan: "basic" } }));
  const { code } = await browser(api.buyerIssueGiftCode, { params: { id } });

  const outcomes = await cross(shop, "codes", redeeming(shop, code, "friend"), () => shop.refund({ id }));

  expect([outcomes, stripe.records().refund, await shop.findings()]).toEqual([["done", "gift_claimed"], [], []]);
});

test("a ticket at two doors admits one person", async ({ shop }) => {
  await publishGig(shop);
  const order = await shop.buy(seats());
  const { data } = await shop.call(api.listTickets, { query: { order_id: order.id } });
  const admit = () => shop.call(api.checkIn, { params: gig, body: { code: String(data[0]?.code) } });

  expect(await cross(shop, "tickets", admit, admit)).toEqual(["done", "already_checked_in"]);
});

test("of two debits that the wallet cannot both cover, the second is refused", async ({ shop }) => {
  await shop.adjust(1000);
  const debit = () => shop.adjust(-700);

  expect(await cross(shop, "wallet_credits", debit, debit)).toEqual(["done", "wallet_insufficient"]);
  expect([await shop.wallet(), await shop.findings()]).toMatchObject([{ total_minor: 300 }, []]);
});

test("credit that expires while an order spends it loses only the rest", async ({ shop }) => {
  await shop.adjust(1000, { expires_at: new Date(shop.clock.now().getTime() + hour * 1000).toISOString() });
  const spend = () => shop.order({ lines: [item(700)] });
  const expire = () => {
    shop.clock.advance(2 * hour);
    return shop.runJobs("expire_credit");
  };

  expect(await cross(shop, "wallet_credits", spend, expire)).toEqual(["done", "done"]);
  expect(await shop.balances()).toEqual({ adjustments: 1000, sales: -700, expired_credit: -300 });
});

test("two purchases do not pass a limit of one subscription", async ({ shop }) => {
  await shop.plan("basic", 1000);
  await shop.adjust(5000);
  const subscribe = () => shop.order({ lines: [{ sku: "basic" }] });

  expect(await cross(shop, "subscriptions", subscribe, subscribe)).toEqual(["done", "too_many_subscriptions"]);
});

test("a plan's end does not overwrite the plan that is being bought", async ({ shop }) => {
  await shop.plan("basic", 1000);
  await shop.plan("pro", 3000);
  await shop.adjust(5000);
  await shop.order({ lines: [{ sku: "basic" }] });
  shop.clock.advance(60 * day);
  const subscribe = () => shop.order({ lines: [{ sku: "pro" }] });

  await cross(shop, "entitlements", subscribe, () => shop.runJobs("update_entitlements"));

  const published = await shop.database.count("webhook_events WHERE type = 'entitlement.updated'");
  expect(await shop.entitlement()).toMatchObject({ tier: "pro", version: published });
});

test("an event that is being applied cannot be marked as ignored", async ({ shop, stripe }) => {
  await stripe.pay((await shop.checkOut()).session);
  const id = String(stripe.pending()[0]?.id);
  const ignore = () => shop.call(api.ignoreStripeEvent, { params: { id }, body: { reason: "Looks stuck" } });

  const outcomes = await cross(shop, "payment_events", () => stripe.deliver(), ignore);

  expect(outcomes).toEqual(["done", "event_already_processed"]);
});

test("a break is written off once", async ({ shop, stripe }) => {
  const { session } = await shop.checkOut();
  await stripe.pay(session);
  stripe.tamper(String(stripe.records().balance_transaction[0]?.id), -1);
  await shop.call(api.reconcile);
  const params = { object_id: stripe.chargeOf(session) };
  const writeOff = () => shop.call(api.writeOffBreak, { params, body: { reason: "Stripe confirmed it" } });

  expect(await cross(shop, "audit_records", writeOff, writeOff)).toEqual(["done", "not_found"]);
  expect(await shop.balances()).toMatchObject({ adjustments: 1 });
});

test("of two classifications of foreign money, the second stands", async ({ shop }) => {
  await sellElsewhere(shop, 2000);
  await shop.call(api.reconcile);
  const params = { id: String((await shop.call(api.listBalanceTransactions)).data[0]?.id) };
  const classify = (account: "sales" | "adjustments") => () =>
    shop.call(api.classifyBalanceTransaction, { params, body: { account, reason: "Workshop" } });

  expect(await cross(shop, "audit_records", classify("sales"), classify("adjustments"))).toEqual(["done", "done"]);
  expect([await shop.balances(), await shop.findings()]).toMatchObject([{ adjustments: -2000 }, []]);
});

test("two closes of a period make one", async ({ shop }) => {
  const through = String(shop.clock.now().getUTCFullYear());
  shop.clock.advance(400 * day);
  const close = () => shop.call(api.closeBooks, { body: { through, reason: "Filed" } });

  expect(await cross(shop, "ledger_closes", close, close)).toEqual(["done", "done"]);
  expect(await shop.database.count("ledger_closes")).toBe(1);
});

test("a seller's opening balance is loaded once", async ({ shop }) => {
  await shop.seller("potter");
  const body = { currency: "EUR", amount_minor: 700 };
  const load = () => shop.call(api.loadSellerBalance, { params: { external_id: "potter" }, body });

  expect(await cross(shop, "seller_earnings", load, load)).toEqual(["done", "done"]);
  expect([await shop.balances(), await shop.findings()]).toEqual([{ opening_balance: 700, seller_payable: -700 }, []]);
});

test("a debt that is being handed back is collected once", async ({ shop, stripe }) => {
  const account = await shop.seller("potter", { hold_days: 0 });
  const sell = () => shop.buy({ lines: [goods("potter", 10_000)] });
  const first = await sell();
  await payOut(shop);
  shop.clock.advance(3 * day);
  stripe.payOut(account);
  await shop.refund(first);
  const second = await sell();
  await payOut(shop);
  await sell();
  await shop.refund(second);
  const [earning] = await shop.database.sql("SELECT id, seller_id FROM seller_earnings WHERE netted_minor > 0");
  const { transact } = shop.core();
  const handBack = () => transact((tx) => undoNetting(tx, String(earning?.id)));
  const collect = () => transact((tx) => netDebts(tx, String(earning?.seller_id), "EUR"));

  expect(await cross(shop, "seller_earnings", handBack, collect)).toEqual(["done", "done"]);
  await payOut(shop);
  await expectReceived(shop, "potter", 9000);
});

const buyer = { external_id: "buyer" };

/** Holds the buyer's lock when it is stopped at `wallet_adjustments`, so that later calls queue in their order. */
const crediting = (shop: Shop) => () => shop.adjust(5000);

test("the sweep does not buy a cart that is being discarded", async ({ shop }) => {
  await shop.stock("mug", 5);
  await shop.call(api.saveCart, {
    params: buyer,
    body: { currency: "EUR", lines: [{ sku: "mug" }], consent_text: "Buy it" },
  });
  const discard = () => shop.call(api.discardCart, { params: buyer });

  await cross(shop, "wallet_adjustments", crediting(shop), discard, () => shop.runJobs("buy_carts"));

  expect([await shop.call(api.getCart, { params: buyer }), await shop.wallet()]).toMatchObject([
    { state: "discarded" },
    { total_minor: 5000 },
  ]);
});

test("the sweep does not expire a cart that is being bought", async ({ shop }) => {
  await shop.stock("mug", 5);
  await shop.adjust(5000);
  await shop.call(api.saveCart, { params: buyer, body: { currency: "EUR", lines: [{ sku: "mug" }] } });
  const sweep = () => {
    shop.clock.advance(31 * day);
    return shop.runJobs("buy_carts");
  };

  const outcomes = await cross(shop, "orders", () => shop.call(api.buyCart, { params: buyer, body: {} }), sweep);

  expect([outcomes, await shop.call(api.getCart, { params: buyer })]).toMatchObject([
    ["done", "done"],
    { state: "purchased" },
  ]);
});

test("credit for unused time sees the refund that is being granted", async ({ shop }) => {
  const { order, goMonthly } = await yearlySubscriber(shop);
  const subscription = String(shop.stripe.records().subscription[0]?.id);
  shop.stripe.changeFromDashboard(subscription, { priceId: "price_monthly" });

  expect(await cross(shop, "refunds", () => shop.refund(order), goMonthly)).toEqual(["done", "done"]);
  await shop.runJobs("sync_billing");
  expect([shop.stripe.records().customer[0]?.balance, (await shop.balances()).sales]).toEqual([0, undefined]);
});

test("late news of a saved card does not bring it back to a customer who is being erased", async ({ shop, stripe }) => {
  await stripe.pay(pageOf(await shop.call(api.saveCard, { params: buyer, body: returnUrls })));
  await shop.call(api.refreshEntitlement, { params: buyer });
  const erase = () => shop.call(api.eraseCustomer, { params: buyer, body: { reason: "Asked" } });
  const deliver = () => stripe.deliver({ types: ["checkout.session.completed"] });

  expect(await cross(shop, "audit_records", erase, deliver)).toEqual(["done", "done"]);
  expect(await shop.database.count("saved_cards")).toBe(0);
});

/** A prepaid plan with two days left, and the calls that change how it renews. */
async function nearItsEnd(shop: Shop) {
  await shop.plan("basic", 1000);
  const order = await shop.buy({ lines: [{ sku: "basic" }] });
  const params = { id: String((await shop.entitlement()).subscriptions[0]?.id) };
  shop.clock.advance(28 * day);
  return {
    order,
    renewBy: (method: "wallet" | "card") => () =>
      shop.call(api.setAutoRenewal, { params, body: { method, currency: "EUR", consent_text: "Renew" } }),
    stop: () => shop.call(api.setAutoRenewal, { params, body: { method: "off" } }),
    job: () => shop.runJobs("renew_plans"),
  };
}

test("the renewal job does not lose a consent that is being given", async ({ shop }) => {
  const { renewBy, stop, job } = await nearItsEnd(shop);
  await shop.adjust(1000);
  await stop();

  const block = await shop.database.blockWrites("audit_records");
  const consenting = renewBy("wallet")();
  await block
    .reached()
    .then(job)
    .finally(() => block.release());
  await consenting;

  await job();
  expect(await shop.daysLeft()).toBe(32);
});

test("nor a consent that is given while the job notes that there is none", async ({ shop }) => {
  const { renewBy, stop, job } = await nearItsEnd(shop);
  await shop.adjust(1000);
  await stop();

  expect(await cross(shop, "auto_renewals", job, renewBy("wallet"))).toEqual(["done", "done"]);

  await job();
  expect(await shop.daysLeft()).toBe(32);
});

test("a renewal that has begun buys nothing once it is switched off", async ({ shop }) => {
  const { renewBy, stop, job } = await nearItsEnd(shop);
  await shop.adjust(1000);
  await renewBy("wallet")();

  await crossMidway(shop, job, stop);

  expect([await shop.daysLeft(), await shop.wallet()]).toMatchObject([2, { total_minor: 1000 }]);
});

test("a renewal's failure is not held against the consent that replaces it", async ({ shop }) => {
  const { renewBy, job } = await nearItsEnd(shop);
  await saveCard(shop);
  await shop.call(api.testProvider, { body: { customer: "buyer" } });
  await allowCharging(shop);
  await renewBy("card")();
  await allowCharging(shop, false);

  await crossMidway(shop, job, renewBy("wallet"));

  expect(await shop.database.count("webhook_events WHERE type = 'renewal.failed'")).toBe(0);
});

/** Lets the job begin its attempt, and has a change of consent under way when it comes to its next transaction. */
async function crossMidway(shop: Shop, job: Call, consent: Call): Promise<void> {
  const consenting = await shop.database.blockWrites("audit_records");
  const crossed = cross(shop, "auto_renewals", job, consent);
  const isStopped = "pg_locks WHERE NOT granted AND relation = 'audit_records'::regclass";
  await expect.poll(() => shop.database.count(isStopped)).toBeGreaterThan(0);
  await consenting.reached(2).finally(() => consenting.release());
  expect(await crossed).toEqual(["done", "done"]);
}

test("nobody consents to renew time that is being refunded", async ({ shop }) => {
  const { order, renewBy } = await nearItsEnd(shop);

  expect(await cross(shop, "refunds", () => shop.refund(order), renewBy("wallet"))).toEqual(["done", "wrong_provider"]);
});

test("a chargeback of a gift that is being spent leaves the spent part as debt", async ({ shop, stripe }) => {
  await shop.orderTopUp(100, "other");
  const gift = await shop.call(api.orderGift, { params: buyer, body: { currency: "EUR", amount_minor: 1000 } });
  const paid = await shop.pay(gift);
  await redeeming(shop, (await shop.call(api.issueGiftCode, { params: { id: gift.id } })).code, "friend")();
  stripe.openDispute(chargeOf(paid));
  const spend = () => shop.order({ customer: "friend", lines: [item(700)] });

  await cross(shop, "wallet_credits", spend, () => stripe.deliver({ types: ["charge.dispute.funds_withdrawn"] }));

  expect([await shop.wallet("friend"), await shop.findings()]).toMatchObject([{ total_minor: 0, debt_minor: 700 }, []]);
});

test("a reward that is being spent is taken back only as far as it is left", async ({ shop }) => {
  const body = { inviter_minor: 500, invitee_minor: 0 };
  await shop.call(api.setReferralRewards, { params: { currency: "EUR" }, body });
  const { code } = await shop.call(api.openReferrals, { params: { external_id: "host" } });
  await shop.call(api.attributeReferral, { params: buyer, body: { code } });
  const order = await shop.buy();
  const spend = () => shop.order({ customer: "host", lines: [item(400)] });

  expect(await cross(shop, "wallet_credits", spend, () => shop.refund(order))).toEqual(["done", "done"]);
  expect([await shop.balances(), await shop.findings()]).toMatchObject([{ promotions: 400 }, []]);
});

test.for(["refund", "door"])(
  "one seat of two is refunded, and one person gets in, with the %s first",
  async (first, { shop }) => {
    await publishGig(shop);
    const order = await shop.buy(seats(2));
    const tickets = async () => (await shop.call(api.listTickets, { query: { order_id: order.id } })).data;
    const code = String((await tickets())[0]?.code);
    const calls = [
      () => shop.refund(order, { lines: [{ position: 0, quantity: 1 }] }),
      () => shop.call(api.checkIn, { params: gig, body: { code } }),
    ];

    const outcomes = await cross(shop, "tickets", ...(first === "refund" ? calls : calls.toReversed()));

    expect([outcomes, (await tickets()).map(({ state }) => state)]).toEqual(
      first === "refund"
        ? [
            ["done", "ticket_void"],
            ["void", "valid"],
          ]
        : [
            ["done", "done"],
            ["valid", "void"],
          ],
    );
  },
);
