import { createHmac } from "node:crypto";
import { startReceiver } from "@harness/servers.ts";
import { test } from "@harness/shop.ts";
import { expect } from "vitest";
import { createClient, InvalidWebhook, verifyWebhook } from "./client.ts";

const key = Buffer.alloc(32, 1);
const secret = `whsec_${key.toString("base64")}`;
const event = { id: "whe_1", type: "order.paid", data: { order: { reference: "größe" } } };
const body = JSON.stringify(event);

function signed({ ageSeconds = 0, signingKey = key, text = body } = {}) {
  const timestamp = String(Math.floor(Date.now() / 1000) - ageSeconds);
  const signature = createHmac("sha256", signingKey).update(`whe_1.${timestamp}.${text}`).digest("base64");
  return { "webhook-id": "whe_1", "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
}

test("a webhook is read from text or bytes, with the headers of fetch or of Node", () => {
  expect(verifyWebhook(secret, body, new Headers(signed()))).toEqual(event);
  expect(verifyWebhook(secret, Buffer.from(body), { ...signed(), cookie: undefined, via: ["a", "b"] })).toEqual(event);
});

test.for([
  ["another body", () => signed({ text: "{}" })],
  ["another secret", () => signed({ signingKey: Buffer.alloc(32, 2) })],
  ["another id", () => ({ ...signed(), "webhook-id": "whe_2" })],
  ["an hour ago", () => signed({ ageSeconds: 3600 })],
  ["an hour ahead", () => signed({ ageSeconds: -3600 })],
  ["nothing", () => ({})],
] as const)("a signature for %s is refused", ([, headers]) => {
  expect(() => verifyWebhook(secret, body, headers())).toThrow(InvalidWebhook);
});

test.for([undefined, "", "null", "whsec_", "whsec_*"])("the secret %o is the caller's mistake, not a 401", (given) => {
  expect(() => verifyWebhook(given as string, body, signed())).toThrow("secret must be the whsec_ secret");
});

test("a body that was already parsed is named as the mistake", () => {
  expect(() => verifyWebhook(secret, event as never, signed())).toThrow("A parsed body cannot be verified");
});

test("what the core sends verifies under both secrets of a rotation", async ({ shop }) => {
  const client = createClient({ url: shop.edge.coreUrl, apiKey: shop.apiKey });
  const receiver = await startReceiver();
  const first = await client.createWebhookEndpoint({ body: { url: receiver.url, event_types: ["order.paid"] } });
  const second = await client.rotateWebhookSecret({ params: { id: first.id } });

  const { id } = await shop.buy();
  await shop.runJobs();

  const events = receiver.received.flatMap((request) =>
    [first, second].map((endpoint) => verifyWebhook(String(endpoint.secret), request.body, request.headers)),
  );
  const paid = { type: "order.paid", data: { order: { id, paid_minor: 5000 } } };
  expect(events).toMatchObject([paid, paid]);
});
