import {
  bearerToken,
  headerNames,
  jwksPath,
  maxApiBodyBytes,
  problemMediaType,
  problemResponse,
  Refusal,
} from "@moneyspine/contract";
import { needsToken, type Endpoint } from "@moneyspine/contract/api";
import { sql } from "drizzle-orm";
import { Hono, type HonoRequest } from "hono";
import { bodyLimit } from "hono/body-limit";
import { requestId } from "hono/request-id";
import { routePath } from "hono/route";
import type { Logger } from "pino";
import { authorizeApiKey } from "../auth/api-keys.ts";
import type { BuyerTokens } from "../auth/buyer-tokens.ts";
import { isOutage, ProviderOutage } from "../failures.ts";
import { fingerprint } from "../json.ts";
import { withRequestId } from "../logging.ts";
import { withPriority } from "../priority.ts";
import type { Store } from "../store.ts";
import { answer } from "./idempotency.ts";
import { readInput } from "./input.ts";
import { openApiDocument } from "./openapi.ts";
import type { Route } from "./route.ts";

export function createApp(store: Store, tokens: BuyerTokens, routes: readonly Route[]): Hono {
  const { db, log } = store;
  const app = new Hono();

  app.use(requestId({ headerName: headerNames.requestId, generator: () => store.newId("req") }));
  app.use((c, next) =>
    withRequestId(c.get("requestId"), async () => {
      const startedAt = performance.now();
      await withPriority("request", next);
      c.header(headerNames.requestId, c.get("requestId"));
      c.header("cache-control", "no-store");
      // The route's pattern and not its path, which can hold a shop's id for a person.
      const line = { method: c.req.method, route: routePath(c, -1), status: c.res.status };
      log.info({ ...line, duration_ms: Math.round(performance.now() - startedAt) }, "request");
    }),
  );
  app.use(
    bodyLimit({
      maxSize: maxApiBodyBytes,
      onError: () => problemResponse(new Refusal("body_too_large", `A body may have ${maxApiBodyBytes} bytes.`)),
    }),
  );

  app.get("/healthz", (c) => c.json({ status: "ok" }));
  app.get("/readyz", async (c) => {
    await db.execute(sql`SELECT FROM installation`);
    return c.json({ status: "ready" });
  });
  app.get(jwksPath, (c) => c.json(tokens.jwks));
  let document: object | undefined;
  app.get("/openapi.json", (c) => c.json((document ??= openApiDocument(routes.map(({ endpoint }) => endpoint)))));

  for (const route of routes) {
    const { method, path, access, mediaType } = route.endpoint;
    app.on(method, path.replaceAll(/\{(\w+)\}/g, ":$1"), async (c) => {
      const identity = await identify(store, tokens, access, c.req);
      const reply = await answer(store, route, { ...identity, ...(await readInput(route.endpoint, c.req)) });
      const charset = mediaType && typeof reply.body === "string" ? "; charset=utf-8" : "";
      const headers = new Headers({
        "content-type": reply.status < 400 ? (mediaType ?? "application/json") + charset : problemMediaType,
      });
      if (reply.replayed) headers.set(headerNames.replayed, "true");
      return new Response(reply.body, { status: reply.status, headers });
    });
  }

  app.notFound(() => problemResponse(new Refusal("not_found", "No route has this method and path.")));
  app.onError((error) => problemResponse(asRefusal(error, log)));
  return app;
}

/** What the caller is told of a failure. One that is no refusal is logged, and its cause stays in the log. */
export function asRefusal(error: unknown, log: Logger): Refusal {
  if (error instanceof Refusal) return error;
  if (!isOutage(error)) {
    log.error({ error }, "request failed");
    return new Refusal("internal_error");
  }
  log.warn({ error }, "request met an outage");
  return new Refusal(error instanceof ProviderOutage ? "provider_unavailable" : "unavailable");
}

async function identify({ db }: Store, tokens: BuyerTokens, access: Endpoint["access"], request: HonoRequest) {
  const credential = bearerToken(request.header("authorization"));
  if (!needsToken(access)) return { caller: await authorizeApiKey(db, credential, access), holder: undefined };

  const edgeKey = request.header(headerNames.edgeKey);
  if (!edgeKey) throw new Refusal("unauthorized", "Calls with a token go to the Worker, which relays them.");
  await authorizeApiKey(db, edgeKey, "edge");
  // The Worker has checked the token too, but its word is not enough to act for a customer.
  if (access === "seller_token") {
    const seller = await tokens.verifySeller(credential);
    return { caller: `token:${fingerprint({ seller })}`, holder: undefined, seller };
  }
  const holder = await tokens.verify(credential);
  return { caller: `token:${fingerprint(holder)}`, holder };
}
