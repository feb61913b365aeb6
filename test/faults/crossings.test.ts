import { day, hour } from "@harness/core.ts";
import { expectReceived, gig, goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { sellElsewhere } from "@harness/servers.ts";
import { item, outcomesOf, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { netDebts, undoNetting } from "../../core/src/marketplace/payouts/plan.ts";

type Call = () => Promise<unknown>;

/**
 * Stops `first` at its write to a table, and lets it go on once `second` waits too. Without a lock, `second` has by then
 * decided on what `first` is about to change. Calls that are merely sent together seldom meet in that gap.
 */
async function cross(shop: Shop, table: string, first: Call, second: Call): Promise<string[]> {
  const block = await shop.database.blockWrites(table);
  const outcomes = [outcomesOf([first()])];
  await block.reached(1);
  outcomes.push(outcomesOf([second()]));
  await block.reached(2).finally(() => block.release());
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
