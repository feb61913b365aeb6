import { serve } from "@harness/servers.ts";
import { item, test } from "@harness/shop.ts";
import { problemResponse, Refusal, type ErrorCode } from "@moneyspine/contract";
import { expect, onTestFinished, vi } from "vitest";
import { createBrowserClient } from "./browser.ts";
import { ApiProblem, createClient, NoAnswer, type ClientOptions } from "./client.ts";

type Turn = (request: Request) => Response | Promise<Response>;

const done: Turn = () => Response.json({ id: "ref_1" });
const proxyError = (status: number) => () => new Response("<h1>Bad gateway</h1>", { status });
const problem =
  (code: ErrorCode, retryAfter = "0") =>
  () => {
    const response = problemResponse(new Refusal(code));
    response.headers.set("retry-after", retryAfter);
    response.headers.set("x-request-id", "req_1");
    return response;
  };
const silence: Turn = (request) =>
  new Promise((resolve) => request.signal.addEventListener("abort", () => resolve(new Response())));
const cutShort: Turn = () => new Response('{"id":', { headers: { "content-length": "100", connection: "close" } });

/** A server that takes these turns, and then repeats the last. */
async function scripted(turns: Turn[], options: Partial<ClientOptions> = {}) {
  const seen: { key: string | null; authorization: string | null; body: string }[] = [];
  const url = await serve(async (request) => {
    const { headers } = request;
    const body = await request.text();
    seen.push({ key: headers.get("idempotency-key"), authorization: headers.get("authorization"), body });
    return (turns[seen.length - 1] ?? turns.at(-1) ?? done)(request);
  });
  return { url, seen, client: createClient({ url, apiKey: "msk_1", maxWaitSeconds: 0, ...options }) };
}

const refund = { params: { id: "ord_1" }, body: { currency: "EUR", amount_minor: 500 } };

test.for([
  ["a 429", problem("rate_limited")],
  ["a 503", problem("provider_unavailable")],
  ["a proxy's 502", proxyError(502)],
  ["a proxy's 504", proxyError(504)],
  ["half an answer", cutShort],
] as const)("after %s the same request is sent again under the same key", async ([, turn]) => {
  const { client, seen } = await scripted([turn, done]);

  expect(await client.refundOrder(refund)).toEqual({ id: "ref_1" });

  const request = { key: seen[0]?.key, authorization: "Bearer msk_1", body: JSON.stringify(refund.body) };
  expect(seen).toEqual([request, request]);
  expect(request.key).toMatch(/^[0-9a-f]{32}$/);
});

test.for(["refund_too_large", "unauthorized", "internal_error", "maintenance"] as const)(
  "%s is thrown without a retry",
  async (code) => {
    const { client, seen } = await scripted([problem(code), done]);
    const error = await client.refundOrder(refund).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(ApiProblem);
    expect(error).toMatchObject({ code, requestId: "req_1", idempotencyKey: seen[0]?.key });
    expect(seen).toHaveLength(1);
  },
);

test("each POST has a key of its own unless one is given, and a GET has none", async () => {
  const { client, seen } = await scripted([done]);
  await client.refundOrder(refund);
  await client.refundOrder(refund);
  await client.refundOrder({ ...refund, idempotencyKey: "return-7" });
  await client.listOrders();
  expect(seen[0]?.key).not.toBe(seen[1]?.key);
  expect(seen.slice(2).map(({ key }) => key)).toEqual(["return-7", null]);
});

test("when the retries run out, the error holds the key to go on with", async () => {
  const { client, seen } = await scripted([proxyError(502)], { retries: 2 });
  const error = await client.refundOrder(refund).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(NoAnswer);
  expect(error).toMatchObject({ message: expect.stringContaining("HTTP 502"), idempotencyKey: seen[0]?.key });
  expect(seen).toHaveLength(3);
});

test("a server that never answers is given up on, and the error says why", async () => {
  const { client, url } = await scripted([silence], { retries: 1, timeoutSeconds: 0.05 });
  await expect(client.refundOrder(refund)).rejects.toThrow(
    `POST /v1/orders/{id}/refunds got no answer from ${url}: timed out after 0.05 seconds`,
  );
});

test.for([
  ["a redirect", () => new Response(null, { status: 302, headers: { location: "/v1/orders" } })],
  ["a sign-in page", () => new Response("<h1>Sign in</h1>")],
] as const)("%s does not pass for an answer", async ([, turn]) => {
  const { client, seen } = await scripted([turn, done]);
  await expect(client.refundOrder(refund)).rejects.toBeInstanceOf(NoAnswer);
  expect(seen).toHaveLength(1);
});

test.for(["60", "Fri, 01 Jan 2100 00:00:00 GMT"])("told to wait too long (%s), a call fails at once", async (wait) => {
  const { client, seen } = await scripted([problem("rate_limited", wait), done], { maxWaitSeconds: undefined });
  await expect(client.refundOrder(refund)).rejects.toMatchObject({ code: "rate_limited" });
  expect(seen).toHaveLength(1);
});

test("the pause is what Retry-After says, and a signal ends it", async () => {
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  const { client, seen } = await scripted([problem("unavailable", "3600"), done], { maxWaitSeconds: 3600 });
  const caller = new AbortController();

  const call = client.refundOrder({ ...refund, signal: caller.signal });
  await expect.poll(() => timers.mock.calls.map(([, milliseconds]) => milliseconds)).toContain(3_600_000);
  caller.abort(new Error("Left the page"));

  await expect(call).rejects.toThrow("Left the page");
  expect(seen).toHaveLength(1);
});

test("a signal ends an attempt under way, and one that has fired sends nothing", async () => {
  const { client, seen } = await scripted([silence]);
  const caller = new AbortController();
  const call = client.listOrders({ signal: caller.signal });
  await expect.poll(() => seen).toHaveLength(1);
  caller.abort(new Error("Left the page"));

  await expect(call).rejects.toThrow("Left the page");
  await expect(client.listOrders({ signal: caller.signal })).rejects.toThrow("Left the page");
  expect(seen).toHaveLength(1);
});

test("a page's retry has a fresh token, and its body as it was when the call was made", async () => {
  const { url, seen } = await scripted([proxyError(502), done]);
  let issued = 0;
  const buyer = createBrowserClient({ url, token: async () => `token-${++issued}`, maxWaitSeconds: 0 });
  // A framework's reactive state is a proxy.
  const body = new Proxy({ checkout_id: "chk_1" }, {});

  const call = buyer.confirmCheckout({ body });
  body.checkout_id = "chk_2";
  await call;

  expect(seen).toMatchObject([
    { authorization: "Bearer token-1", body: '{"checkout_id":"chk_1"}' },
    { authorization: "Bearer token-2", body: '{"checkout_id":"chk_1"}' },
  ]);
});

test("an order and a refund whose answers are lost each happen once", async ({ shop }) => {
  const toCore: Turn = async (request) => shop.core().app.fetch(request);
  let requests = 0;
  const url = await serve(async (request) => {
    const answer = await toCore(request);
    return ++requests % 2 === 1 ? cutShort(request) : answer;
  });
  const client = createClient({ url, apiKey: shop.apiKey, maxWaitSeconds: 0 });

  const order = await client.createOrder({ body: { currency: "EUR", lines: [item(5000)] } });
  await shop.pay(order);
  await client.refundOrder({ ...refund, params: { id: order.id } });

  expect((await client.listOrders()).data).toMatchObject([{ paid_minor: 5000, refunded_minor: 500 }]);
  expect(requests).toBe(6);
});
