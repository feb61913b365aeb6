import { headerNames, maxApiBodyBytes, maxWebhookBodyBytes, problemResponse, Refusal } from "@moneyspine/contract";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { routePath } from "hono/route";
import { allowOrigins, relayToCore } from "./checkout/relay.ts";
import { failureCode, log } from "./log.ts";
import { reportReadiness } from "./readiness.ts";
import { checkAllSettings, SettingsError, type EdgeEnv } from "./settings.ts";
import { receiveWebhook } from "./webhooks/receive.ts";

const limitTo = (maxSize: number) =>
  bodyLimit({
    maxSize,
    onError: () => problemResponse(new Refusal("body_too_large", `A body may have ${maxSize} bytes.`)),
  });

/** The public app. It runs in a Worker, or on a port of `moneyspine serve`. */
export const app = new Hono<EdgeEnv>();

app.use(async (c, next) => {
  // Always our own: an id taken from the internet could be made to look like another request's.
  const requestId = `req_${crypto.randomUUID().replaceAll("-", "")}`;
  c.set("requestId", requestId);
  await next();
  c.header(headerNames.requestId, requestId);
  c.header("cache-control", "no-store");
  log(c, "info", "request", {
    method: c.req.method,
    route: routePath(c, -1),
    status: c.res.status,
  });
});

app.post("/webhooks/stripe", limitTo(maxWebhookBodyBytes), receiveWebhook);

app.use("/v1/checkout/*", allowOrigins);
app.on(["GET", "POST"], "/v1/checkout/*", limitTo(maxApiBodyBytes), relayToCore);
app.use("/v1/seller/*", allowOrigins);
app.get("/v1/seller/*", relayToCore);

// A Worker has no start-up in which to refuse its settings, so this is where a deployment finds out.
app.get("/healthz", (c) => {
  checkAllSettings(c.env);
  return c.json({ status: "ok" });
});
app.get("/readyz", reportReadiness);

app.notFound(() => problemResponse(new Refusal("not_found", "No route has this method and path.")));

app.onError((error, c) => {
  if (error instanceof Refusal) return problemResponse(error);
  const setting = error instanceof SettingsError ? error.message : undefined;
  log(c, "error", "request failed", { cause: setting ?? failureCode(error) });
  return problemResponse(new Refusal("internal_error", setting));
});
