import { expect, test } from "vitest";
import type { SimulatorOptions } from "../index.ts";
import { openReceiver, openSandbox, webhookSecret } from "../sandbox.fixture.ts";

async function afterPayment(options?: Partial<SimulatorOptions>) {
  const sandbox = await openSandbox(options);
  const receiver = await openReceiver();
  sandbox.simulator.setEndpoint(receiver.endpoint);
  const session = await sandbox.simulator.pay((await sandbox.checkout()).id);
  return { ...sandbox, receiver, session };
}

test("the SDK verifies what is delivered, whatever the simulator's clock says", async () => {
  const { simulator, client, receiver, eventTypes } = await afterPayment({ now: () => new Date(0) });
  expect(receiver.received).toEqual([]);
  expect(await simulator.deliver()).toMatchObject(eventTypes().map((type) => ({ type, status: 200, body: "noted" })));
  const events = receiver.received.map(({ body, signature }) =>
    client.webhooks.constructEvent(body, signature, webhookSecret),
  );
  expect(events.map(({ type }) => type)).toEqual(eventTypes());
  expect(await simulator.deliver()).toEqual([]);
});

test("a thin event has its own id and points at the object", async () => {
  const { simulator, client, receiver, session } = await afterPayment();
  simulator.setEndpoint({ ...receiver.endpoint, payload: "thin" });
  const [delivery] = await simulator.deliver({ types: ["checkout.*"] });
  const [thin] = receiver.received.map(({ body, signature }) =>
    client.parseEventNotification(body, signature, webhookSecret),
  );
  if (thin?.type !== "v1.checkout.session.completed") throw new Error(`Received ${thin?.type}`);
  expect(thin.snapshot_event).toBe(delivery?.eventId);
  expect(thin.id).not.toBe(thin.snapshot_event);
  expect((await thin.fetchRelatedObject()).id).toBe(session.id);
});

test("events can arrive backwards, twice and all at once", async () => {
  const { simulator, receiver, eventTypes } = await afterPayment();
  const deliveries = await simulator.deliver({ order: "reverse", copies: 2, concurrent: true });
  expect(deliveries.map(({ type }) => type)).toEqual(
    eventTypes()
      .toReversed()
      .flatMap((type) => [type, type]),
  );
  expect(await simulator.resend(String(deliveries[0]?.eventId))).toMatchObject([{ status: 200 }]);
  expect(receiver.received).toHaveLength(11);
});

test.for([
  ["sk_test_example", 401, 4],
  ["sk_test_example", 302, 4],
  ["sk_live_example", 500, 13],
] as const)("with %s, a %i is tried %i times", async ([secretKey, status, attempts]) => {
  const { simulator, stripe } = await openSandbox({ secretKey, autoDeliver: true });
  const receiver = Object.assign(await openReceiver(), { status });
  simulator.setEndpoint(receiver.endpoint);
  await stripe.customers.create();
  await simulator.advance(0);
  await simulator.advance(59);
  expect(receiver.received).toHaveLength(1);
  for (let hours = 0; hours < 96; hours++) await simulator.advance(3600);
  expect(receiver.received).toHaveLength(attempts);
  expect(simulator.pending()).toEqual([]);
  expect((await stripe.events.list({ delivery_success: false })).data).toHaveLength(1);
});

test("only the endpoint that failed is tried again", async () => {
  const { simulator, receiver } = await afterPayment();
  const flaky = Object.assign(await openReceiver(), { status: 503 });
  simulator.setEndpoint(flaky.endpoint);
  await simulator.deliver();
  flaky.status = 200;
  await simulator.deliver();
  expect([receiver.received.length, flaky.received.length, simulator.pending().length]).toEqual([5, 10, 0]);
});

test("dropped events stay listed, forgotten ones vanish and delayed ones come late", async () => {
  const { simulator, stripe, receiver } = await afterPayment({ autoDeliver: true });
  simulator.drop(["checkout.session.completed"]);
  simulator.forget(["payment_intent.*"]);
  simulator.delay(600, ["charge.updated"]);
  await simulator.deliver();
  expect(receiver.received).toHaveLength(1);
  await simulator.advance(600);
  expect(receiver.received).toHaveLength(2);
  expect((await stripe.events.list()).data).toHaveLength(3);
  expect((await stripe.events.list({ delivery_success: false })).data).toMatchObject([
    { type: "checkout.session.completed" },
  ]);
});

test("events are listed by type for 30 days", async () => {
  const { simulator, stripe } = await afterPayment();
  const { data } = await stripe.events.list({ type: "charge.*" });
  expect(data).toMatchObject([{ type: "charge.updated" }, { type: "charge.succeeded" }]);
  expect((await stripe.events.list({ types: ["charge.updated"] })).data).toHaveLength(1);
  const tooMany = Array.from({ length: 21 }, () => "charge.updated");
  await expect(stripe.events.list({ types: tooMany })).rejects.toMatchObject({ param: "types" });
  await simulator.advance(30 * 86_400 + 1);
  expect((await stripe.events.list({ type: "charge.*" })).data).toEqual([]);
  await expect(stripe.events.retrieve(String(data[0]?.id))).rejects.toMatchObject({ statusCode: 404 });
});

// There are no events here, so nothing would be sent even if the check let one through.
test.for(["https://shop.invalid/", "http://127.0.0.1.invalid/", "ftp://127.0.0.1/", "nonsense"])(
  "%s is refused as an endpoint",
  async (url) => {
    const { simulator } = await openSandbox();
    expect(() => simulator.setEndpoint({ url, secret: webhookSecret })).toThrow("loopback");
  },
);
