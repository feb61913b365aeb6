import { expect, test } from "vitest";
import { openReceiver, openSandbox } from "../sandbox.fixture.ts";

test("an endpoint made by the API gets its own event types, signed with its secret, until it is disabled", async () => {
  const { simulator, client, stripe, sell } = await openSandbox();
  const { received, endpoint } = await openReceiver();
  const { id, secret } = await stripe.webhookEndpoints.create({
    url: endpoint.url,
    enabled_events: ["checkout.session.completed"],
  });

  await sell();
  await simulator.deliver();
  await stripe.webhookEndpoints.update(id, { disabled: true });
  await sell();
  await simulator.deliver();

  const events = received.map(({ body, signature }) => client.webhooks.constructEvent(body, signature, String(secret)));
  expect(events.map(({ type }) => type)).toEqual(["checkout.session.completed"]);
  expect(simulator.pending()).toEqual([]);
  const { data } = await stripe.webhookEndpoints.list();
  expect(data).toMatchObject([{ id, status: "disabled", application: null }]);
  expect(data[0]).not.toHaveProperty("secret");
});

test("the API takes no endpoint that is not on loopback", async () => {
  const { stripe } = await openSandbox();

  await expect(
    stripe.webhookEndpoints.create({ url: "https://shop.example.com/hook", enabled_events: ["*"] }),
  ).rejects.toMatchObject({ statusCode: 400, param: "url" });
});
