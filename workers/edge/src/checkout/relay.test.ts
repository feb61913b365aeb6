import { edgeKey, shopOrigin, startOwnEdge } from "@harness/edge.ts";
import { test } from "@harness/hosts.ts";
import { serve } from "@harness/servers.ts";
import { times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { expect } from "vitest";

const listOrders = (url: string, token: string, headers = {}) =>
  fetch(`${url}/v1/checkout/orders`, { headers: { authorization: `Bearer ${token}`, ...headers } });

const tokenFor = async (shop: Shop, customer: string) =>
  (await shop.call(api.createCustomerToken, { params: { external_id: customer } })).token;

test("only pages on the allow-list get through", async ({ shop }) => {
  const token = await tokenFor(shop, "buyer");
  const preflight = await fetch(`${shop.edge.url}/v1/checkout/open`, {
    method: "OPTIONS",
    headers: { origin: shopOrigin, "access-control-request-method": "POST" },
  });
  const refusal = await listOrders(shop.edge.url, "junk", { origin: shopOrigin });
  const foreign = await listOrders(shop.edge.url, token, { origin: "https://other.example.com" });

  const seen = ({ status, headers }: Response) => [status, headers.get("access-control-allow-origin")];
  expect([preflight, refusal, foreign].map(seen)).toEqual([
    [204, shopOrigin],
    [401, shopOrigin],
    [403, null],
  ]);
});

test("a token that is expired, altered or unsigned is refused, and so is an API key", async ({ shop }) => {
  const [header, , signature] = (await tokenFor(shop, "buyer")).split(".");
  const [, otherClaims] = (await tokenFor(shop, "other")).split(".");
  const unsigned = new UnsecuredJWT({ sub: "buyer", iss: "moneyspine", aud: "moneyspine:checkout" });
  shop.clock.advance(-1000);

  for (const token of [
    await tokenFor(shop, "buyer"),
    [header, otherClaims, signature].join("."),
    unsigned.setExpirationTime("1h").encode(),
    shop.apiKey,
  ]) {
    expect((await listOrders(shop.edge.url, token)).status).toBe(401);
  }
});

test("the core wants both the Worker's key and a token that it verifies itself", async ({ shop }) => {
  const token = await tokenFor(shop, "buyer");
  const relayed = { "moneyspine-edge-key": edgeKey };

  expect((await listOrders(shop.edge.coreUrl, token, relayed)).status).toBe(200);
  expect((await listOrders(shop.edge.coreUrl, token)).status).toBe(401);
  expect((await listOrders(shop.edge.coreUrl, "junk", relayed)).status).toBe(401);
});

test("the Worker relays nothing outside /v1/checkout", async ({ shop }) => {
  const headers = { authorization: `Bearer ${await tokenFor(shop, "buyer")}` };
  for (const path of ["/v1/orders", "/v1/checkout/..%2Forders", "/v1/checkouts"]) {
    expect((await fetch(shop.edge.url + path, { headers })).status, path).toBe(404);
  }
});

test("a customer past the rate limit is refused, and others are not", async ({ shop }) => {
  const edge = await startOwnEdge(shop.edge, { requestsPerMinute: 3 });
  const token = await tokenFor(shop, "busy");

  // More than two allowances, in case the limiter's minute turns over on the way.
  const statuses = (await Promise.all(times(8, () => listOrders(edge.url, token)))).map(({ status }) => status);

  expect(new Set(statuses)).toEqual(new Set([200, 429]));
  expect((await listOrders(edge.url, await tokenFor(shop, "quiet"))).status).toBe(200);
});

test("the shop's identity provider is trusted for its own issuer and audience only", async ({ shop }) => {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const keys = [await exportJWK(publicKey)];
  const variables = {
    CUSTOMER_JWKS_URL: await serve(() => Response.json({ keys })),
    CUSTOMER_JWT_ISSUER: "https://id.example.com",
    CUSTOMER_JWT_AUDIENCE: "shop",
    CUSTOMER_JWT_ALGORITHM: "ES256",
  };
  await shop.restart(variables);
  const edge = await startOwnEdge(shop.edge, { variables });
  const order = await shop.order({ customer: "member" });
  const signedIn = async (claims = {}) => {
    const jwt = new SignJWT({ iss: "https://id.example.com", aud: "shop", sub: "member", ...claims });
    return listOrders(
      edge.url,
      await jwt.setProtectedHeader({ alg: "ES256" }).setExpirationTime("5m").sign(privateKey),
    );
  };

  expect(await (await signedIn()).json()).toMatchObject({ data: [{ id: order.id }] });
  for (const claims of [{ aud: "other" }, { iss: "moneyspine", aud: "moneyspine:checkout" }, { sub: "" }]) {
    expect((await signedIn(claims)).status).toBe(401);
  }
});
