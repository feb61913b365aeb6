import { randomUUID } from "node:crypto";
import * as api from "@moneyspine/contract/api";
import { listen } from "@moneyspine/core";
import { Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { secureHeaders } from "hono/secure-headers";
import { Webhook, WebhookVerificationError } from "standardwebhooks";
import { apiCaller } from "../api-caller.ts";
import { creatorPages } from "./creator.ts";
import { shopPage, shopScript, shopStyle } from "./page.ts";

interface ShopOptions {
  port: number;
  edgeUrl: string;
  coreUrl: string;
  apiKey: string;
  webhookSecret: string;
}

/** All that a shop's own server has to do: say who the customer is, and take the news that an order was paid. */
export function startShop({ port, edgeUrl, coreUrl, apiKey, webhookSecret }: ShopOptions) {
  const call = apiCaller(coreUrl, apiKey);
  const app = new Hono();

  const own = ["'self'"];
  const contentSecurityPolicy = {
    defaultSrc: ["'none'"],
    scriptSrc: own,
    styleSrc: own,
    connectSrc: [...own, edgeUrl],
  };
  app.use(secureHeaders({ contentSecurityPolicy, referrerPolicy: "same-origin" }));
  app.get("/", (c) => c.html(shopPage(edgeUrl)));
  app.route("/creator", creatorPages(call, `http://127.0.0.1:${port}`));
  app.get("/shop.js", (c) => c.body(shopScript, 200, { "content-type": "text/javascript; charset=utf-8" }));
  app.get("/shop.css", (c) => c.body(shopStyle, 200, { "content-type": "text/css; charset=utf-8" }));

  // A real shop takes the id from its own sign-in. Here every browser is a new visitor.
  app.post("/token", async (c) => {
    const visitor = getCookie(c, "visitor")?.match(/^visitor-[0-9a-f-]{36}$/)?.[0] ?? `visitor-${randomUUID()}`;
    setCookie(c, "visitor", visitor, { httpOnly: true, sameSite: "Lax" });
    return c.json(await call(api.createCustomerToken, { params: { external_id: visitor } }));
  });

  app.post("/webhooks/moneyspine", async (c) => {
    try {
      new Webhook(webhookSecret).verify(await c.req.text(), c.req.header());
    } catch (error) {
      if (error instanceof WebhookVerificationError) return c.body(null, 401);
      throw error;
    }
    // The demo has nothing to ship. A real shop queues the parcel here, once for each `webhook-id`.
    return c.body(null, 204);
  });

  return listen(app.fetch, { host: "127.0.0.1", port });
}
