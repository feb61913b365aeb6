import { runCommand } from "@harness/command.ts";
import { day, minute } from "@harness/core.ts";
import { violating } from "@harness/database.ts";
import { publishGig, seats } from "@harness/marketplace.ts";
import { startReceiver } from "@harness/servers.ts";
import { chargeOf, item, refused, returnUrls, sessionOf, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const person = {
  external_id: "user-7f3a",
  email: "Quill.Person@example.com",
  guestEmail: "quill.other@example.com",
  note: "14 Quillmaker Lane",
};
const params = { external_id: person.external_id };
const erase = (shop: Shop, whom = params) =>
  shop.call(api.eraseCustomer, { params: whom, body: { reason: "Asked for it" } });

/** The tables, and the logs, in which this text stands anywhere. */
async function placesWith(shop: Shop, text: string): Promise<string[]> {
  const columns = await shop.database.sql(
    "SELECT table_name, string_agg(format(CASE data_type WHEN 'bytea' THEN 'encode(%I, ''escape'')' ELSE '%I' END, column_name), ', ') AS all FROM information_schema.columns WHERE table_schema = 'public' GROUP BY 1",
  );
  const searches = columns.map(
    ({ table_name: table, all }) =>
      `SELECT '${String(table)}' AS place FROM ${String(table)} WHERE strpos(lower(concat(${String(all)})), lower($1)) > 0`,
  );
  const found = await shop.database.sql(`${searches.join(" UNION ")} ORDER BY 1`, [text]);
  const logged = [...shop.logs, ...shop.edge.logs].some((line) => line.toLowerCase().includes(text.toLowerCase()));
  return [...found.map(({ place }) => String(place)), ...(logged ? ["logs"] : [])];
}

/** A customer who has used most of what there is, and has nothing open. */
async function liveALittle(shop: Shop) {
  const customer = person.external_id;
  const buyer = { email: person.email, country: "FR", vat_id: "FR12345678901" };
  await shop.call(api.saveCustomer, { params, body: { email: person.email, locale: "fr" } });
  const lines = [{ ...item(5000), tax: { percent: "20", country: "FR", inclusive: true } }];
  const request = {
    body: { customer, currency: "EUR", lines, buyer, metadata: { address: person.note } },
    idempotencyKey: "first",
  };
  const order = await shop.pay(await shop.call(api.createOrder, request));
  await shop.refund(order, { currency: "EUR", amount_minor: 1000 });
  const asGuest = await shop.buy({ customer: undefined, buyer: { email: person.guestEmail } });
  await shop.call(api.attachOrder, { params: { id: asGuest.id }, body: { customer }, idempotencyKey: "attach" });

  await publishGig(shop);
  await shop.buy({ customer, ...seats() });
  await shop.plan("basic", 1000);
  await shop.buy({ customer, lines: [{ sku: "basic" }] });
  await shop.stock("lamp", 5);
  const selection = { currency: "EUR", lines: [{ sku: "lamp" }], buyer };
  await (
    await shop.browser(customer)
  )(api.buyerOpenCheckout, { body: selection, idempotencyKey: "open" });
  await shop.call(api.saveCart, { params, body: selection });
  await shop.call(api.openReferrals, { params });
  await shop.stripe.pay(sessionOf({ payment_url: (await shop.call(api.saveCard, { params, body: returnUrls })).url }));
  await shop.stripe.deliver();
  await shop.call(api.refreshEntitlement, { params, idempotencyKey: "refresh" });
  return { order, request };
}

test("an export holds all of one customer, raw events included, and nothing of another", async ({ shop }) => {
  const { order } = await liveALittle(shop);
  const other = await shop.buy({ customer: "other", buyer: { email: "other@example.com" } });

  const { stdout } = await runCommand(["customers", "export", person.external_id], shop.environment);
  const exported = api.CustomerExport.parse(JSON.parse(stdout));
  expect(exported).toMatchObject({
    customer: { email: person.email },
    orders: [{}, {}, { buyer: { email: person.guestEmail } }, { id: order.id, metadata: { address: person.note } }],
    refunds: [{ amount_minor: 1000n }],
    tickets: [{ sku: "seat" }],
    subscriptions: [{ plan: "basic" }],
    carts: [{}],
    checkouts: [{}],
  });
  expect(
    exported.stripe_events.filter(
      ({ type, body }) => type === "checkout.session.completed" && body.includes("@example.com"),
    ),
  ).toHaveLength(5);
  expect(stdout).not.toMatch(new RegExp(`${other.id}|"other@example.com`));
});

test("after an erasure no table and no log knows the customer, and the books and the tax facts are whole", async ({
  shop,
}) => {
  const { order, request } = await liveALittle(shop);
  await shop.buy({ customer: "other", buyer: { email: "stays@example.com" } });
  await shop.findings();

  const traces = [...Object.values(person), String(order.receipt_url)];
  const books = () =>
    shop.database.sql(
      "SELECT (SELECT array_agg(e::text) FROM ledger_entries e), (SELECT array_agg(l::text) FROM order_lines l) AS lines",
    );
  const [booksBefore, othersBefore] = [await books(), await placesWith(shop, "stays@example.com")];
  expect(await placesWith(shop, person.email)).toEqual([
    "carts",
    "checkouts",
    "customers",
    "idempotency_keys",
    "orders",
    "payment_intents",
    "stripe_events",
  ]);
  expect(await placesWith(shop, person.external_id)).toEqual(["customers", "idempotency_keys", "webhook_events"]);

  const erased = await erase(shop);
  // Reading every object from Stripe again brings nothing back.
  for (const { stripe_event_id: id } of await shop.database.sql("SELECT stripe_event_id FROM stripe_events"))
    expect(await shop.call(api.replayStripeEvent, { params: { id: String(id) } })).toMatchObject({
      status: "processed",
    });

  for (const trace of traces) expect(await placesWith(shop, trace), trace).toEqual([]);
  expect([await books(), await placesWith(shop, "stays@example.com"), await shop.findings()]).toEqual([
    booksBefore,
    othersBefore,
    [],
  ]);
  expect([
    await shop.database.count("saved_cards"),
    await shop.database.count("customers WHERE stripe_customer_id IS NOT NULL"),
  ]).toEqual([0, 0]);
  expect(await shop.read(order)).toMatchObject({
    customer: erased.external_id,
    paid_minor: 5000,
    buyer: { email: null, country: "FR", vat_id: "FR12345678901" },
  });
  await expect(shop.call(api.createOrder, request)).rejects.toMatchObject(refused("not_found"));
});

test("an erased customer's order can still be refunded, and erasing again takes the events that this brought", async ({
  shop,
  stripe,
}) => {
  const order = await shop.buy({ customer: person.external_id, buyer: { email: person.email } });
  const { external_id: id } = await erase(shop);
  await shop.refund(order);
  await stripe.deliver();
  expect(await placesWith(shop, person.email)).toEqual(["stripe_events"]);

  expect(await runCommand(["customers", "erase", id, "--reason", "Again"], shop.environment)).toMatchObject({
    exitCode: 0,
  });
  expect([await placesWith(shop, person.email), await shop.findings()]).toEqual([[], []]);
});

test("a customer with open business is not erased, and the refusal names all of it", async ({ shop, stripe }) => {
  const customer = person.external_id;
  stripe.openDispute(chargeOf(await shop.buy({ customer })));
  await stripe.deliver();
  const pending = await shop.order({ customer });
  await shop.adjust(500, { customer });

  await expect(erase(shop)).rejects.toThrow(
    new RegExp(`customer_in_use.*unpaid orders \\(${pending.id}\\); undecided disputes .*; credit or debt \\(EUR\\)`),
  );
  expect(await shop.call(api.getCustomer, { params })).toMatchObject(params);
});

test("a webhook that the shop has yet to get holds an erasure back, be it forwarded or failed", async ({ shop }) => {
  await shop.restart({ FORWARD_STRIPE_EVENTS: "checkout.session.completed" });
  const receiver = Object.assign(await startReceiver(), { status: 500 });
  await shop.call(api.createWebhookEndpoint, { body: { url: receiver.url, event_types: ["stripe.forwarded"] } });
  await shop.buy({ customer: person.external_id });
  await expect(erase(shop)).rejects.toThrow(/still has undelivered webhooks/);

  for (let days = 0; days < 20; days++) await shop.pass(day, "deliver_webhooks");
  expect(await shop.database.sql("SELECT state FROM webhook_deliveries")).toEqual([{ state: "failed" }]);
  await expect(erase(shop)).rejects.toThrow(/still has undelivered webhooks/);

  for (const { id } of (await shop.call(api.listNotices)).data)
    await shop.call(api.resolveNotice, { params: { id }, body: { reason: "Not needed" } });
  expect((await erase(shop)).external_id).toMatch(/^erased:/);
});

test("no money goes to an erased customer's wallet, and credit that was granted to them lapses", async ({
  shop,
  stripe,
}) => {
  await shop.restart({ UNAPPLIED_PAYMENTS: "wallet" });
  const customer = person.external_id;
  await shop.call(api.setReferralRewards, {
    params: { currency: "EUR" },
    body: { inviter_minor: 500, invitee_minor: 300 },
  });
  const { code } = await shop.call(api.openReferrals, { params });
  await shop.call(api.attributeReferral, { params: { external_id: "friend" }, body: { code } });
  await shop.adjust(5000, { customer });
  const fromWallet = await shop.buy({ customer });
  const { order: abandoned, session } = await shop.checkOut({ customer });
  await shop.call(api.cancelOrder, { params: { id: abandoned.id } });
  const { external_id: erased } = await erase(shop);

  await shop.buy({ customer: "friend" });
  await stripe.pay(session, { force: true });
  await stripe.deliver();
  await shop.pass(minute, "resolve_unapplied_payments");
  expect([
    stripe.records().refund,
    await shop.wallet(erased),
    await shop.wallet("friend"),
    await shop.notices(),
  ]).toMatchObject([[{ amount: 5000 }], { total_minor: 0 }, { total_minor: 300 }, []]);

  expect(await shop.refund(fromWallet)).toMatchObject({ state: "succeeded", amount_minor: 0, forfeited_minor: 5000 });
  await stripe.deliver();
  await erase(shop, { external_id: erased });
  expect([await shop.wallet(erased), await shop.notices(), await shop.findings()]).toMatchObject([
    { total_minor: 0 },
    [],
    [],
  ]);
});

test("credit that an erased customer had bought goes back by bank transfer, however often that fails", async ({
  shop,
}) => {
  const customer = person.external_id;
  await shop.pay(await shop.orderTopUp(5000, customer));
  const order = await shop.buy({ customer });
  const { external_id: erased } = await erase(shop);
  for (const destination of ["wallet", "original"] as const)
    await expect(shop.refund(order, { destination })).rejects.toMatchObject(refused("customer_erased", "destination"));

  await shop.refund(order, { destination: "bank_transfer" });
  for (const outcome of ["failed", "succeeded"] as const) {
    const [refund] = (await shop.call(api.listRefunds, { query: { state: "pending" } })).data;
    expect([refund?.external_minor, await shop.notices(), await shop.findings()]).toEqual([
      5000,
      ["refund_to_send"],
      [],
    ]);
    await shop.call(api.completeRefund, { params: { id: String(refund?.id) }, body: { outcome, reason: "Bank" } });
  }
  expect([await shop.wallet(erased), await shop.notices(), await shop.findings(), await shop.balances()]).toMatchObject(
    [{ total_minor: 0 }, [], [], { bank: -5000 }],
  );
});

test("an erased customer's failed delivery refunds the card, and tells an operator of the wallet part", async ({
  shop,
  stripe,
}) => {
  const customer = person.external_id;
  await shop.pay(await shop.orderTopUp(2000, customer));
  const { id } = await shop.buy({ customer });
  await erase(shop);
  for (let reports = 0; reports < 2; reports++)
    await shop.call(api.reportFulfilment, { params: { id }, body: { outcome: "failed" } });
  expect([stripe.records().refund, await shop.notices()]).toMatchObject([[{ amount: 3000 }], ["buyer_owed"]]);
  expect(await shop.refund({ id }, { destination: "bank_transfer" })).toMatchObject({ external_minor: 2000 });
});

test("export and erasure cover the orders that a customer placed as a guest, and no stranger's", async ({ shop }) => {
  const asGuest = (email: string) => shop.buy({ customer: undefined, buyer: { email }, metadata: { to: email } });
  await shop.call(api.saveCustomer, { params, body: { email: person.email } });
  const own = await asGuest(person.email.toUpperCase());
  const strangers = await asGuest("stranger@example.com");
  const unpaid = await shop.order({ customer: person.external_id, buyer: { email: "stranger@example.com" } });
  await shop.call(api.cancelOrder, { params: { id: unpaid.id } });

  expect((await shop.call(api.exportCustomer, { params })).orders).toMatchObject([{ id: unpaid.id }, { id: own.id }]);
  await erase(shop);
  expect([await placesWith(shop, person.email), await shop.read(strangers)]).toEqual([[], strangers]);
});

test("somebody who was only ever a guest is exported and erased by their address", async ({ shop }) => {
  const { email, note } = person;
  const asGuest = { customer: undefined, buyer: { email }, metadata: { note } };
  const order = await shop.buy(asGuest);
  await shop.refund(order, { currency: "EUR", amount_minor: 1000 });
  await shop.stripe.deliver();
  const unpaid = await shop.order(asGuest);
  const eraseGuest = () => runCommand(["guests", "erase", email.toLowerCase(), "--reason", "Asked"], shop.environment);

  const exported = await shop.call(api.exportGuest, { body: { email }, idempotencyKey: "export" });
  expect(exported).toMatchObject({ orders: [{ id: unpaid.id }, { id: order.id }], refunds: [{ amount_minor: 1000 }] });
  expect(exported.stripe_events).not.toEqual([]);
  await expect(shop.call(api.eraseGuest, { body: { email, reason: "Asked" } })).rejects.toThrow(/unpaid orders/);
  expect(await shop.read(order)).toMatchObject({ customer: null });

  await shop.call(api.cancelOrder, { params: { id: unpaid.id } });
  expect(await eraseGuest()).toMatchObject({ exitCode: 0 });
  expect(await shop.findings()).toEqual([]);
  for (const trace of [email, note]) expect(await placesWith(shop, trace)).toEqual([]);
  await expect(shop.call(api.exportGuest, { body: { email } })).rejects.toMatchObject(refused("not_found"));
});

test("an outbound event's body allows no change but erasure", async ({ shop }) => {
  await shop.buy();
  await expect(
    shop.database.sql("UPDATE webhook_events SET body = replace(erased_event_body(body), '5000', '1')"),
  ).rejects.toMatchObject(violating("webhook_events_only_erased"));
});
