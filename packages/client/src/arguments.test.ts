import { serve } from "@harness/servers.ts";
import { expect, test } from "vitest";
import { createBrowserClient } from "./browser.ts";
import { createClient } from "./client.ts";

async function countingServer() {
  const server = { requests: 0 };
  const url = await serve(() => Response.json({ requests: ++server.requests }));
  return Object.assign(server, { url });
}

test.for([
  [{ url: undefined }, "url must be"],
  [{ url: "localhost:8781" }, "url must be"],
  [{ url: "http://127.0.0.1/?a" }, "url must be"],
  [{ apiKey: undefined }, "apiKey must be"],
  [{ apiKey: "msk_1\n" }, "apiKey must be"],
  [{ retries: Infinity }, "retries must be"],
  [{ timeoutSeconds: 0 }, "timeoutSeconds must be"],
  [{ maxWaitSeconds: NaN }, "maxWaitSeconds must be"],
] as [object, string][])("a client is not made with %o", async ([options, message]) => {
  const { url } = await countingServer();
  expect(() => createClient({ url, apiKey: "msk_1", ...options })).toThrow(message);
});

const params = { id: "ord_1" };

test.for([
  ["ord_1", "refundOrder takes an object"],
  [{}, "params.id must be"],
  [{ params: { id: ".." } }, "params.id must be"],
  [{ params, amount_minor: 500 }, "and not amount_minor"],
  [{ params, idempotencyKey: "" }, "idempotencyKey must be"],
  [{ params, idempotencyKey: "größe" }, "idempotencyKey must be"],
] as const)("a refund of %o is not sent", async ([call, message]) => {
  const server = await countingServer();
  await expect(createClient({ url: server.url, apiKey: "msk_1" }).refundOrder(call as never)).rejects.toThrow(message);
  expect(server.requests).toBe(0);
});

test("a page without a token sends nothing", async () => {
  const server = await countingServer();
  expect(() => createBrowserClient({ url: server.url, token: "text" as never })).toThrow("token must be a function");
  await expect(createBrowserClient({ url: server.url, token: () => "" }).listOrders()).rejects.toThrow(
    "token() returns",
  );
  expect(server.requests).toBe(0);
});
