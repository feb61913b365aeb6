import { deadLetter, signInAs, tradeForADay } from "@harness/console.ts";
import { gig, publishGig, seats } from "@harness/marketplace.ts";
import { item, test, times, chargeOf } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { expect } from "vitest";
import { formatAmount } from "../view/formats.ts";

test("each action needs a reason, acts once however often its form is sent, and is audited under the person", async ({
  shop,
}) => {
  const { order, awaited } = await tradeForADay(shop, "buyer");
  const { eventId } = await deadLetter(shop);
  const { id: customerId } = await shop.call(api.getCustomer, { params: { external_id: "buyer" } });
  const { id: sellerId } = await shop.call(api.getSeller, { params: { external_id: "pottery" } });
  const { id: gigId } = await shop.call(api.getTicketedEvent, { params: gig });
  const { id: strangerId } = await shop.call(api.saveCustomer, { params: { external_id: "stranger" }, body: {} });
  const unapplied = (await shop.call(api.listPayments, { query: { state: "owed" } })).data[0];
  const unwanted = await shop.order({ provider: "manual" });
  const paidByBank = await shop.order({ provider: "manual" });
  await shop.call(api.approveManualPayment, {
    params: { reference: String(paidByBank.bank_transfer?.reference) },
    body: { currency: "EUR", amount_minor: 5000 },
  });
  const ofGuest = await shop.buy({ customer: undefined, buyer: { email: "guest@example.com" } });
  await shop.runJobs("deliver_webhooks");
  const ana = await signInAs(shop, "ana");

  const cases: [path: string, form: Record<string, string>, audited: string][] = [
    [`refund?id=${order.id}`, { line_1: "1" }, "refund.requested"],
    [`pay-back?id=${unapplied?.id}`, {}, "refund.requested"],
    [`complete-refund?id=${(await shop.refund(paidByBank)).id}`, {}, "refund.completed"],
    [`approve?id=${awaited.bank_transfer?.reference}`, { amount: "1.240,00" }, "manual_payment.approved"],
    [
      `correct?id=${awaited.bank_transfer?.reference}`,
      { amount: "1.200,00", difference: "accept" },
      "manual_payment.corrected",
    ],
    [`reject?id=${unwanted.bank_transfer?.reference}`, {}, "manual_payment.rejected"],
    [`adjust?id=${customerId}`, { amount: "5", currency: "usd" }, "wallet.adjusted"],
    [`ignore?id=${eventId}`, {}, "stripe_event.ignored"],
    [`replay?id=${eventId}`, {}, "stripe_event.replayed"],
    [`resend?id=${order.fulfilment?.event_id}`, {}, "webhook_event.resent"],
    [
      `dismiss?id=${(await shop.call(api.listNotices)).data.find(({ kind }) => kind === "dispute_opened")?.id}`,
      {},
      "notice.resolved",
    ],
    [`pause?id=${sellerId}`, {}, "seller.paused"],
    [`resume?id=${sellerId}`, {}, "seller.resumed"],
    [`cancel-event?id=${gigId}`, {}, "ticketed_event.cancelled"],
    [`erase?id=${strangerId}`, {}, "customer.erased"],
    [`erase-guest?id=${ofGuest.id}`, {}, "customer.erased"],
    ["reconcile", {}, "reconciliation.requested"],
    ["start-maintenance", {}, "maintenance.started"],
    ["end-maintenance", {}, "maintenance.ended"],
  ];
  for (const [path, form, audited] of cases) {
    const sendFirst = await ana.open(`/actions/${path}`);
    expect((await sendFirst({ ...form, reason: " " })).text, path).toContain("This is needed.");
    const preview = path.startsWith("refund") ? await sendFirst({ ...form, reason: path }) : undefined;
    const send = (filled: Record<string, string>) => sendFirst({ ...preview?.hidden, ...filled });
    const answers = await Promise.all(times(2, () => send({ ...form, reason: path })));
    expect(
      [...answers, await send({ ...form, reason: path })].map(({ status }) => status),
      path,
    ).toEqual([303, 303, 303]);
    expect(await shop.database.sql("SELECT actor, action FROM audit_records WHERE reason = $1", [path])).toEqual([
      { actor: "console:ana", action: audited },
    ]);
  }
  await shop.runJobs();
  expect([await shop.read(order), await shop.balances("USD"), await shop.findings()]).toMatchObject([
    { refunded_minor: 4380 },
    { customer_wallet: -500 },
    [],
  ]);
});

test.for([
  [{ amount: "1.599" }, 400, "Amount in EUR This is not a clear amount of EUR"],
  [{ amount: "50.01" }, 409, "Amount in EUR This is more than the 50.00 EUR left"],
  [{ amount: "0" }, 400, "Amount in EUR This must be more than 0"],
  [{ line_0: "0" }, 400, "1 bought This must be 1 or more"],
  [{ line_0: "one" }, 400, "1 bought This must be a whole number"],
  [{ line_0: "2" }, 409, "1 bought This is more than"],
  [{ amount: "1", line_0: "1" }, 400, "Amount in EUR This must be blank"],
  [{ amount_0: "1", line_0: "1" }, 400, "paid This must be blank"],
] as const)("a refund of %j is refused, and moves nothing", async ([form, status, complaint], { shop }) => {
  const order = await shop.buy();
  const answer = await (
    await signInAs(shop, "ana")
  ).confirm(`/actions/refund?id=${order.id}`, { ...form, reason: "Typo" });
  expect([answer.status, answer.text, (await shop.read(order)).refunded_minor]).toEqual([
    status,
    expect.stringContaining(complaint),
    0,
  ]);
});

test("part of one line is refunded, and the preview says that nothing goes back on sale", async ({ shop }) => {
  await shop.stock("poster", 5);
  const order = await shop.buy({ lines: [item(1000), { sku: "poster" }] });
  const ana = await signInAs(shop, "ana");
  const path = `/actions/refund?id=${order.id}`;
  const preview = await ana.submit(path, { amount_1: "5", restock: "yes", reason: "Creased" });
  expect(preview.text).toContain("Back on sale Nothing");
  await ana.request(path, preview.hidden);
  expect((await shop.call(api.listRefunds)).data).toMatchObject([{ lines: [{ position: 1, amount_minor: 500 }] }]);
});

test("a transfer of another amount asks first, and its rest asks nothing", async ({ shop }) => {
  const order = await shop.order({ provider: "manual" });
  const ana = await signInAs(shop, "ana");
  const path = `/actions/approve?id=${order.bank_transfer?.reference}`;
  const asked = await ana.submit(path, { amount: "20", reason: "Statement 1" });
  expect(asked.text).toMatch(/€30.00 less than the €50.00 due.*Wait for the rest.*Accept it.*Return it/);
  expect([(await ana.request(path, asked.hidden)).status, await shop.balances()]).toEqual([200, {}]);

  await ana.request(path, { ...asked.hidden, difference: "wait" });
  expect((await ana.request(`/orders/${order.id}`)).text).toMatch(/Approve.*Correct transfer.*Received by bank €20.00/);
  const send = await ana.open(path);
  for (let clicks = 0; clicks < 2; clicks++)
    expect((await send({ amount: "30", reason: "Statement 2" })).status).toBe(303);
  expect(await shop.balances()).toEqual({ bank: 5000, sales: -5000 });
});

test("a correction to the order's amount still asks when part of it has been sent back", async ({ shop }) => {
  const reference = String((await shop.order({ provider: "manual" })).bank_transfer?.reference);
  const ana = await signInAs(shop, "ana");
  await ana.submit(`/actions/approve?id=${reference}`, { amount: "5", difference: "return", reason: "Typo" });
  await ana.submit(`/actions/complete-refund?id=${(await shop.call(api.listRefunds)).data[0]?.id}`, { reason: "Sent" });
  const asked = await ana.submit(`/actions/correct?id=${reference}`, { amount: "50", reason: "Statement" });
  expect(asked.text).toContain("€5.00 less than the €50.00 due");
});

test("a form keeps its key through an outage, and cannot be sent again with other values", async ({ shop, stripe }) => {
  const order = await shop.buy();
  const ana = await signInAs(shop, "ana");
  const path = `/actions/refund?id=${order.id}`;
  const form = (await ana.submit(path, { amount: "10", reason: "Late" })).hidden;
  stripe.fail({ method: "GET", path: "/v1/charges", as: "unauthorized" });
  const failed = await ana.request(path, form);
  expect([failed.status, form]).toMatchObject([503, failed.hidden]);

  expect((await ana.request(path, form)).status).toBe(303);
  expect([(await ana.request(path, { ...form, amount: "20" })).text, (await shop.read(order)).refunded_minor]).toEqual([
    expect.stringContaining("has been sent already"),
    1000,
  ]);
});

test("a refund that lands between preview and confirmation leads to a new preview", async ({ shop }) => {
  const order = await shop.buy();
  const ana = await signInAs(shop, "ana");
  const path = `/actions/refund?id=${order.id}`;
  const preview = await ana.submit(path, { reason: "Lost" });
  await shop.refund(order, { currency: "EUR", amount_minor: 1000 });

  const again = await ana.request(path, preview.hidden);
  expect([preview.text, again.text, (await shop.read(order)).refunded_minor]).toEqual([
    expect.stringContaining("The buyer gets €50.00"),
    expect.stringMatching(/that click did nothing.*The buyer gets €40\.00/),
    1000,
  ]);
  await ana.request(path, again.hidden);
  expect((await shop.read(order)).refunded_minor).toBe(5000);
});

test("a Dashboard refund that we have not heard of cannot change the sum that was confirmed", async ({
  shop,
  stripe,
}) => {
  const order = await shop.buy();
  const ana = await signInAs(shop, "ana");
  const path = `/actions/refund?id=${order.id}`;
  const preview = await ana.submit(path, { reason: "Lost" });
  stripe.refundFromDashboard(chargeOf(order), 1000);

  expect((await ana.request(path, preview.hidden)).status).not.toBe(303);
  expect(stripe.records().refund.map(({ amount }) => amount)).toEqual([1000]);
});

test("a dead letter that fails again is an error, and is still in the queue", async ({ shop }) => {
  const { eventId } = await deadLetter(shop);
  await shop.database.breakInserts("payments");
  const ana = await signInAs(shop, "ana");
  const { location } = await ana.submit(`/actions/replay?id=${eventId}`, { reason: "Hope" });
  expect((await ana.request(String(location).replace("/console", ""))).text).toContain("The event failed again");
  expect((await ana.request("")).text).toContain(`Dead letter ${eventId}`);
});

test("a cancelled event shows what a failed refund leaves owed, and retries that much", async ({ shop, stripe }) => {
  await publishGig(shop);
  const [first] = [await shop.buy(seats(2)), await shop.buy({ customer: "other", ...seats(1) })];
  const { id } = await shop.call(api.getTicketedEvent, { params: gig });
  const ana = await signInAs(shop, "ana");
  await ana.submit(`/actions/cancel-event?id=${id}`, { reason: "Rain" });
  await shop.runJobs();
  const [failing] = (await shop.call(api.listRefunds, { query: { order_id: first.id } })).data;
  stripe.finishRefund(String(failing?.provider_refund_id), "failed");
  await stripe.deliver();

  const owed = formatAmount(money(BigInt(first.total_minor), "EUR"));
  expect((await ana.request(`/events/${id}`)).text).toMatch(
    new RegExp(`Retry refunds.*Still to refund ${owed} .*${first.id}`),
  );
  expect((await ana.request(`/actions/cancel-event?id=${id}`)).text).toContain(
    `tries again to refund ${owed} on 1 paid order.`,
  );
  await ana.submit(`/actions/cancel-event?id=${id}`, { reason: "Again" });
  await shop.runJobs();
  await stripe.deliver();
  expect([(await ana.request(`/events/${id}`)).text, await shop.findings()]).toEqual([
    expect.stringContaining("Still to refund €0.00"),
    [],
  ]);
});

test("of two people who preview the same part, the second is asked again", async ({ shop }) => {
  const order = await shop.buy();
  const path = `/actions/refund?id=${order.id}`;
  const [ana, ben] = [await signInAs(shop, "ana"), await signInAs(shop, "ben")];
  const form = { amount: "10", reason: "Late" };
  const waiting = await ana.submit(path, form);
  await ben.confirm(path, form);
  expect([(await ana.request(path, waiting.hidden)).text, (await shop.read(order)).refunded_minor]).toEqual([
    expect.stringMatching(/that click did nothing.*Left before this refund €40\.00/),
    1000,
  ]);
});

test("after a failure, Back sends nothing", async ({ shop, stripe }) => {
  const order = await shop.buy();
  const path = `/actions/refund?id=${order.id}`;
  const ana = await signInAs(shop, "ana");
  const { hidden } = await ana.submit(path, { amount: "10", reason: "Late" });
  const mend = await shop.database.breakInserts("refunds");
  expect((await ana.request(path, hidden)).status).toBe(500);
  await mend();
  expect([(await ana.request(path, { ...hidden, back: "yes" })).status, stripe.records().refund]).toEqual([200, []]);
});

test("trying again after a failure does not record a transfer that a colleague has recorded since", async ({
  shop,
}) => {
  const path = `/actions/approve?id=${(await shop.order({ provider: "manual" })).bank_transfer?.reference}`;
  const [ana, ben] = [await signInAs(shop, "ana"), await signInAs(shop, "ben")];
  const form = { amount: "20", difference: "wait", reason: "Statement 1" };
  const mend = await shop.database.breakInserts("payments");
  const failed = await ana.submit(path, form);
  await mend();
  await ben.submit(path, form);
  expect([failed.status, (await ana.request(path, failed.hidden)).text, await shop.balances()]).toMatchObject([
    500,
    expect.stringContaining("that click did nothing"),
    { bank: 2000 },
  ]);
});

test("a cancelled event lists an order whose dispute keeps it from being refunded", async ({ shop, stripe }) => {
  await publishGig(shop);
  const order = await shop.buy(seats(1));
  stripe.openDispute(chargeOf(order));
  await stripe.deliver();
  await shop.call(api.cancelTicketedEvent, { params: gig, body: { reason: "Rain" } });
  await shop.runJobs();
  const { id } = await shop.call(api.getTicketedEvent, { params: gig });
  expect((await (await signInAs(shop, "ana")).request(`/events/${id}`)).text).toMatch(
    new RegExp(`Retry refunds.*could not be refunded.*${order.id} .*dispute`),
  );
});
