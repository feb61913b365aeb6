import { randomUUID } from "node:crypto";
import { createClient, InvalidWebhook, verifyWebhook } from "@moneyspine/client";
import { listen } from "@moneyspine/core";
import { Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { secureHeaders } from "hono/secure-headers";
import { creatorPages } from "./creator.ts";
import { shopPage, shopStyle } from "./page.ts";
import { shopScript } from "./script.ts";

interface ShopOptions {
  port: number;
  edgeUrl: string;
  coreUrl: string;
  apiKey: string;
  webhookSecret: string;
}

/** All that a shop's own server has to do: say who the customer is, and take the news that an order was paid. */
export function startShop({ port, edgeUrl, coreUrl, apiKey, webhookSecret }: ShopOptions) {
  const moneyspine = createClient({ url: coreUrl, apiKey });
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
  app.route("/creator", creatorPages(moneyspine, `http://127.0.0.1:${port}`));
  app.get("/shop.js", async (c) =>
    c.body(await shopScript(), 200, { "content-type": "text/javascript; charset=utf-8" }),
  );
  app.get("/shop.css", (c) => c.body(shopStyle, 200, { "content-type": "text/css; charset=utf-8" }));

  // A real shop takes the id from its own sign-in. Here every browser is a new visitor.
  app.post("/token", async (c) => {
    const visitor = getCookie(c, "visitor")?.match(/^visitor-[0-9a-f-]{36}$/)?.[0] ?? `visitor-${randomUUID()}`;
    setCookie(c, "visitor", visitor, { httpOnly: true, sameSite: "Lax" });
    return c.json(await moneyspine.createCustomerToken({ params: { external_id: visitor } }));
  });

  app.post("/webhooks/moneyspine", async (c) => {
    try {
      verifyWebhook(webhookSecret, await c.req.text(), c.req.header());
    } catch (error) {
      if (error instanceof InvalidWebhook) return c.body(null, 401);
      throw error;
    }
    // The demo has nothing to ship. A real shop queues the parcel here, once for each `webhook-id`.
    return c.body(null, 204);
  });

  return listen(app.fetch, { host: "127.0.0.1", port });
}
