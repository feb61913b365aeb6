import { describe, expect, test } from "vitest";
import { connect, openSandbox, startedAt } from "../sandbox.fixture.ts";

const creation = { method: "POST", path: "/v1/checkout/sessions" };

test("a wrong or missing key is a 401", async () => {
  const { simulator, stripe } = await openSandbox();
  expect((await stripe.accounts.retrieveCurrent()).id).toBe(simulator.accountId);
  await expect(connect(simulator.port, "sk_test_other").v1.balance.retrieve()).rejects.toMatchObject({
    type: "StripeAuthenticationError",
  });
  expect((await fetch(`${simulator.url}/v1/balance`)).status).toBe(401);
});

test.for(["cus_none", "constructor", "__proto__"])("the unknown id %s is a 404 with a request id", async (id) => {
  const { stripe } = await openSandbox();
  await expect(stripe.customers.retrieve(id)).rejects.toMatchObject({
    statusCode: 404,
    code: "resource_missing",
    requestId: expect.stringMatching(/^req_/),
  });
});

test("metadata keeps keys that look like list positions", async () => {
  const { stripe } = await openSandbox();
  expect((await stripe.customers.create({ metadata: { 7: "a", 9: "" } })).metadata).toEqual({ 7: "a" });
});

test("lists page newest first, in both directions", async () => {
  const { simulator, stripe, checkout } = await openSandbox();
  const ids: string[] = [];
  for (let count = 0; count < 12; count++) {
    ids.unshift((await checkout()).id);
    await simulator.advance(count % 2);
  }
  const { sessions } = stripe.checkout;
  const listed = async (params: Parameters<typeof sessions.list>[0]) =>
    (await sessions.list(params)).data.map(({ id }) => id);
  expect(await listed({})).toEqual(ids.slice(0, 10));
  expect(await listed({ ending_before: ids[5], limit: 2 })).toEqual(ids.slice(3, 5));
  expect(await listed({ created: startedAt })).toEqual(ids.slice(10));
  expect(await listed({ created: { gt: startedAt + 4 } })).toEqual(ids.slice(0, 2));
  expect((await sessions.list({ limit: 5 }).autoPagingToArray({ limit: 99 })).map(({ id }) => id)).toEqual(ids);
  await expect(listed({ limit: 101 })).rejects.toMatchObject({ param: "limit" });
  await expect(listed({ starting_after: "cs_none" })).rejects.toMatchObject({ code: "resource_missing" });
});

test("expansion reaches through lists, leaves the stored object alone and is checked first", async () => {
  const { simulator, stripe, checkout } = await openSandbox();
  await expect(checkout({ expand: ["payment_intent.nothing"] })).rejects.toMatchObject({ param: "expand" });
  const { id } = await simulator.pay((await checkout()).id);
  const expand = ["data.payment_intent.latest_charge.balance_transaction"];
  expect((await stripe.checkout.sessions.list({ expand })).data).toMatchObject([
    { payment_intent: { latest_charge: { balance_transaction: { fee: 55 } } } },
  ]);
  expect((await stripe.checkout.sessions.retrieve(id)).payment_intent).toMatch(/^pi_/);
  await expect(stripe.checkout.sessions.list({ expand: [`${expand[0]}.source`] })).rejects.toThrow("4 levels");
});

describe("an idempotency key", () => {
  test("replays for 24 hours and then executes again", async () => {
    const { simulator, checkout } = await openSandbox();
    const first = await checkout({}, "key");
    await simulator.advance(86_399);
    const replay = await checkout({}, "key");
    expect([replay.id, replay.lastResponse.headers["idempotent-replayed"]]).toEqual([first.id, "true"]);
    await simulator.advance(1);
    expect((await checkout({}, "key")).id).not.toBe(first.id);
  });

  test("refuses changed parameters, and has at most 255 characters", async () => {
    const { checkout } = await openSandbox();
    await checkout({}, "key");
    await expect(checkout({ locale: "de" }, "key")).rejects.toMatchObject({ rawType: "idempotency_error" });
    await expect(checkout({}, "k".repeat(256))).rejects.toThrow("255");
  });

  test("is in use until its request has executed", async () => {
    const { simulator, checkout } = await openSandbox();
    const hold = simulator.hold(creation);
    const first = checkout({}, "key");
    await hold.reached;
    await expect(checkout({}, "key")).rejects.toMatchObject({ statusCode: 409, code: "idempotency_key_in_use" });
    hold.release();
    expect((await first).id).toBe((await checkout({}, "key")).id);
  });

  test("replays while the first answer is still on its way", async () => {
    const { simulator, checkout } = await openSandbox();
    const hold = simulator.hold({ ...creation, when: "after" });
    const first = checkout({}, "key");
    await hold.reached;
    const second = await checkout({}, "key");
    expect(simulator.requests().map(({ status }) => status)).toEqual([null, 200]);
    hold.release();
    expect((await first).id).toBe(second.id);
  });

  test("stores errors of execution and not those of validation", async () => {
    const { checkout } = await openSandbox();
    await expect(checkout({ locale: "xx" }, "key")).rejects.toMatchObject({ param: "locale" });
    await expect(checkout({ customer: "cus_none" }, "key")).rejects.toMatchObject({ statusCode: 400 });
    await expect(checkout({ customer: "cus_none" }, "key")).rejects.toMatchObject({
      code: "resource_missing",
      headers: { "idempotent-replayed": "true" },
    });
  });
});

describe("a fault", () => {
  test.for([
    ["error_before", 500],
    ["rate_limit", 429],
    ["unauthorized", 401],
  ] as const)("%s executes nothing and leaves the key free", async ([as, statusCode]) => {
    const { simulator, stripe, checkout } = await openSandbox();
    simulator.fail({ ...creation, as });
    await expect(checkout({}, "key")).rejects.toMatchObject({ statusCode });
    expect((await stripe.checkout.sessions.list()).data).toEqual([]);
    expect((await checkout({}, "key")).status).toBe("open");
  });

  test("error_after executes, and its 500 stays under the key", async () => {
    const { simulator, stripe, checkout } = await openSandbox();
    simulator.fail({ method: "POST", path: /sessions$/, as: "error_after" });
    await expect(checkout({}, "key")).rejects.toMatchObject({ statusCode: 500 });
    await expect(checkout({}, "key")).rejects.toMatchObject({ statusCode: 500 });
    expect((await stripe.checkout.sessions.list()).data).toHaveLength(1);
  });

  test("lose_reply executes once, however often the reply is lost", async () => {
    const { simulator, stripe, checkout } = await openSandbox();
    simulator.fail({ ...creation, as: "lose_reply", times: 10 });
    await expect(checkout({}, "key")).rejects.toMatchObject({ type: "StripeConnectionError" });
    expect(simulator.requests()[0]).toMatchObject({
      ...creation,
      idempotencyKey: "key",
      params: { line_items: [{ quantity: "1" }] },
      status: 0,
    });
    simulator.clearFaults();
    const { id } = await checkout({}, "key");
    expect((await stripe.checkout.sessions.list()).data).toMatchObject([{ id }]);
  });
});
