import { randomBytes } from "node:crypto";
import { item, refused, test, type Shop } from "@harness/shop.ts";
import { webhookEventTypes, type Scope } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { createApiKey, revokeApiKey } from "../auth/api-keys.ts";

async function send(shop: Shop, method: string, path: string, body?: RequestInit["body"], headers = {}) {
  const response = await fetch(shop.edge.coreUrl + path, {
    method,
    headers: { authorization: `Bearer ${shop.apiKey}`, "content-type": "application/json", ...headers },
    body,
    duplex: "half",
  });
  return { status: response.status, type: response.headers.get("content-type"), body: await response.json() };
}

const order = (changes: object) =>
  JSON.stringify({ customer: "buyer", currency: "EUR", lines: [item(500)], ...changes });
const line = (changes: object) => order({ lines: [{ ...item(500), ...changes }] });

test("bad input gets a problem document that names the field, and changes nothing", async ({ shop }) => {
  const cases: [field: string, body: string | Buffer][] = [
    ["body", "{"],
    ["body", "[]"],
    ["body", Buffer.from([0x7b, 0x22, 0xff, 0x22, 0x3a, 0x31, 0x7d])],
    ["body", "[".repeat(100_000) + "]".repeat(100_000)],
    ["currency", order({ currency: "eur" })],
    ["lines", order({ lines: [] })],
    ["colour", order({ colour: "red" })],
    ["customer", order({ customer: "a\0b" })],
    ["buyer.email", order({ buyer: { email: "nobody" } })],
    ["metadata.note", order({ metadata: { note: "\0" } })],
    ["metadata.note", order({ metadata: { note: "\ud800" } })],
    ["metadata.__proto__", order({ metadata: JSON.parse('{"__proto__":"x"}') as object })],
    ["lines.0.name", line({ name: "a\0" })],
    ["lines.0.quantity", line({ quantity: 0 })],
    ["lines.0.unit_amount_minor", line({ unit_amount_minor: 10.5 })],
    ["lines.0.unit_amount_minor", line({ unit_amount_minor: "10.5" })],
    ["lines.0.unit_amount_minor", line({ unit_amount_minor: -1 })],
    ["lines.0.unit_amount_minor", line({}).replace("500", "9007199254740993")],
    ["lines.0.tax.percent", line({ tax: { percent: 19, country: "DE", inclusive: true } })],
    [
      "lines.0.service_period.starts_at",
      line({ service_period: { starts_at: "soon", ends_at: "2030-01-01T00:00:00Z" } }),
    ],
  ];

  for (const [field, body] of cases) {
    expect(await send(shop, "POST", "/v1/orders", body), field).toMatchObject({
      status: 400,
      type: "application/problem+json",
      body: { code: "invalid_request", errors: [{ field }] },
    });
  }
  expect(await shop.database.count("customers")).toBe(0);
});

test("bad paths, queries, media types and sizes are refused", async ({ shop }) => {
  const status = async (...request: [string, string, string?, object?]) => (await send(shop, ...request)).status;

  expect(await status("GET", "/v1/orders/ord_%00")).toBe(400);
  expect(await status("GET", "/v1/orders/ord_unknown")).toBe(404);
  expect(await status("GET", "/v1/orders?limit=101")).toBe(400);
  expect(await status("GET", "/v1/orders?state=paid&state=failed")).toBe(400);
  expect(await status("GET", "/v1/orders?reference=%00")).toBe(400);
  expect(await status("GET", "/v1/ledger/trial-balance?at=0000-01-01T00:00:00Z")).toBe(400);
  expect(await status("GET", "/v1/nothing")).toBe(404);
  expect(await status("POST", "/v1/orders", order({}), { "content-type": "text/plain" })).toBe(415);
  expect(await status("POST", "/v1/orders", order({ reference: "x".repeat(300_000) }))).toBe(413);
});

test("a body of unknown length is read like any other, up to the same limit", async ({ shop }) => {
  const chunked = async (text: string) => (await send(shop, "POST", "/v1/orders", new Blob([text]).stream())).status;

  expect(await chunked(order({}))).toBe(201);
  expect(await chunked(order({ reference: "x".repeat(300_000) }))).toBe(413);
});

test("a key does what its scopes allow, until it is revoked", async ({ shop }) => {
  const newKey = (scope: Scope) =>
    shop.core().transact((tx) => createApiKey(tx, randomBytes, { name: scope, scopes: [scope] }, "cli:test"));
  const [reader, worker] = [await newKey("orders:read"), await newKey("edge")];
  const as = async ({ secret }: { secret: string }, method: string, path: string) =>
    (await send(shop, method, path, undefined, { authorization: `Bearer ${secret}` })).status;

  expect(await as(reader, "GET", "/v1/orders")).toBe(200);
  expect(await as(reader, "POST", "/v1/orders")).toBe(403);
  expect(await as(reader, "GET", "/v1/ledger/accounts")).toBe(403);
  expect(await as(worker, "GET", "/v1/orders")).toBe(403);
  await expect(shop.call(api.processStripeEvent, { params: { id: "evt_1" } })).rejects.toMatchObject(
    refused("forbidden"),
  );
  await shop.core().transact((tx) => revokeApiKey(tx, reader.id, "cli:test"));
  expect(await as(reader, "GET", "/v1/orders")).toBe(401);
  expect(JSON.stringify(await shop.database.sql("SELECT * FROM api_keys"))).not.toContain(reader.secret);
});

test("the OpenAPI document describes every endpoint and event as it is on the wire", async ({ shop }) => {
  const document = await (await fetch(`${shop.edge.coreUrl}/openapi.json`)).json();

  const endpoints = Object.values<unknown>(api).filter((value): value is api.Endpoint => "access" in Object(value));
  expect(endpoints.length).toBeGreaterThan(40);
  for (const { path, method, name } of endpoints) {
    expect(document).toHaveProperty(["paths", path, method, "operationId"], name);
  }
  for (const type of webhookEventTypes) expect(document).toHaveProperty(["webhooks", type, "post"]);
  expect(document).toHaveProperty("components.schemas.Order.properties.total_minor.type", "integer");
  expect(document).toHaveProperty("components.schemas.Order.properties.created_at.format", "date-time");
});

test("a core that has lost its database is alive and not ready", async ({ shop }) => {
  const probe = async (path: string) => (await fetch(shop.edge.coreUrl + path)).status;
  expect([await probe("/healthz"), await probe("/readyz")]).toEqual([200, 200]);

  await shop.database.refuseConnections();

  expect([await probe("/healthz"), await probe("/readyz")]).toEqual([200, 503]);
  await expect(shop.order()).rejects.toMatchObject(refused("unavailable"));
});
