import { once } from "node:events";
import { Hono } from "hono";
import { html } from "hono/html";
import { openLink, submitLink } from "../accounts/links.ts";
import { dashboardPage, onboardingPage } from "../accounts/page.ts";
import { ApiError, invalid } from "../api/errors.ts";
import { receiptPage } from "../charges/page.ts";
import { decline, pay } from "../checkout/controls.ts";
import { paymentPage } from "../checkout/page.ts";
import { invoicePage } from "../invoices/page.ts";
import { cancelInPortal } from "../portal/cancel.ts";
import { portalPage } from "../portal/page.ts";
import { payInvoice } from "../subscriptions/collect.ts";
import type { Courier } from "../webhooks/courier.ts";
import { get, type Act } from "../world/world.ts";
import { layout } from "./layout.ts";

/** Like Checkout, the page gives the webhook's receiver this long before it sends the buyer on. */
const redirectWaitMilliseconds = 10_000;

/** What buyers and sellers see. Knowing the id is the only authorization, as at Stripe. */
export function pageRoutes(act: Act, courier: Courier) {
  const app = new Hono();
  const webhooksAnswered = () =>
    Promise.race([courier.flush(), once(AbortSignal.timeout(redirectWaitMilliseconds), "abort")]);

  app.get("/receipts/:id", (context) => context.html(act((world) => receiptPage(world, context.req.param("id")))));
  app.get("/c/pay/:id", (context) => context.html(act((world) => paymentPage(world, context.req.param("id")))));

  app.post("/c/pay/:id", async (context) => {
    const id = context.req.param("id");
    const action = new URLSearchParams(await context.req.text()).get("action");
    const session = act((world) => {
      const current = get(world, "checkout.session", id);
      // A second click, or a tab that was left open.
      if (current.status !== "open") return current;
      if (action === "decline") return decline(world, id);
      if (action === "card" || action === "delayed") return pay(world, id, { method: action });
      throw invalid("The action must be card, delayed or decline.");
    });
    if (session.status !== "complete") return context.redirect(context.req.path, 303);
    await webhooksAnswered();
    return context.redirect(new URL(String(session.success_url).replaceAll("{CHECKOUT_SESSION_ID}", id)).href, 303);
  });

  app.get("/i/:id", (context) => context.html(act((world) => invoicePage(world, context.req.param("id")))));
  app.post("/i/:id", async (context) => {
    const id = context.req.param("id");
    act((world) => get(world, "invoice", id).status === "open" && payInvoice(world, id));
    await webhooksAnswered();
    return context.redirect(context.req.path, 303);
  });

  app.get("/p/session/:id", (context) => context.html(act((world) => portalPage(world, context.req.param("id")))));
  app.post("/p/session/:id", async (context) => {
    const subscriptionId = new URLSearchParams(await context.req.text()).get("cancel") ?? "";
    act((world) => cancelInPortal(world, context.req.param("id"), subscriptionId));
    await webhooksAnswered();
    return context.redirect(context.req.path, 303);
  });

  app.get("/express/:id", (context) => context.html(act((world) => dashboardPage(world, context.req.param("id")))));
  app.get("/setup/:id", (context) => {
    const { link, works } = act((world) => openLink(world, context.req.param("id")));
    return works ? context.html(onboardingPage(link)) : context.redirect(new URL(link.refreshUrl).href, 303);
  });
  app.post("/setup/:id", async (context) => {
    const next = act((world) => submitLink(world, context.req.param("id")));
    await webhooksAnswered();
    return context.redirect(new URL(next).href, 303);
  });

  app.onError((error, context) => {
    if (!(error instanceof ApiError)) throw error;
    return context.html(layout("Something is wrong", html`<p>${error.message}</p>`), error.status === 404 ? 404 : 400);
  });
  return app;
}
