import { errorCodes, Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { Hono } from "hono";
import { deleteCookie, getCookie } from "hono/cookie";
import { csrf } from "hono/csrf";
import { html } from "hono/html";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { asRefusal } from "../platform/http/app.ts";
import { validate } from "../platform/http/input.ts";
import type { Route } from "../platform/http/route.ts";
import { sha256 } from "../platform/json.ts";
import type { Runtime } from "../stripe/runtime.ts";
import { sessionCookie, signInRoutes } from "./access/routes.ts";
import { formTokenOf, operatorOfSession, signOut } from "./access/sessions.ts";
import { doneMessage } from "./actions/catalog.ts";
import { actionRoutes } from "./actions/routes.ts";
import { openDesk, type ConsoleEnv, type Desk } from "./desk.ts";
import { downloadRoutes } from "./downloads.ts";
import { auditPage } from "./pages/audit.ts";
import { booksPage } from "./pages/books.ts";
import { customerPage, customersPage } from "./pages/customers.ts";
import { importedSalePage, importedSalesPage, importPage } from "./pages/import.ts";
import { inboxPage, stripeEventPage } from "./pages/inbox.ts";
import { accountPage, accountsPage, journalPage } from "./pages/ledger.ts";
import { orderPage, ordersPage } from "./pages/orders.ts";
import { overviewPage } from "./pages/overview.ts";
import { searchPage } from "./pages/search.ts";
import { sellerPage, sellersPage } from "./pages/sellers.ts";
import { ticketedEventPage, ticketedEventsPage } from "./pages/ticketed-events.ts";
import { bareLayout, layout, type PageMaker } from "./view/layout.ts";
import { filledIn } from "./view/parts.ts";
import { icon, styleSheet } from "./view/style.ts";

const pages: Record<string, PageMaker> = {
  "/": overviewPage,
  "/search": searchPage,
  "/orders": ordersPage,
  "/orders/:id": orderPage,
  "/customers": customersPage,
  "/customers/:id": customerPage,
  "/sellers": sellersPage,
  "/sellers/:id": sellerPage,
  "/events": ticketedEventsPage,
  "/events/:id": ticketedEventPage,
  "/accounts": accountsPage,
  "/accounts/:id": accountPage,
  "/journal": journalPage,
  "/books": booksPage,
  "/import": importPage,
  "/imported-sales": importedSalesPage,
  "/imported-sales/:id": importedSalePage,
  "/inbox": inboxPage,
  "/inbox/:id": stripeEventPage,
  "/audit": auditPage,
};

/** No script runs at all, and nothing is fetched but the one style sheet. */
const contentSecurityPolicy = {
  defaultSrc: ["'none'"],
  styleSrc: ["'self'"],
  imgSrc: ["'self'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
  baseUri: ["'none'"],
};

/** The operators' pages. They read and act through `routes`, the API's own handlers. */
export function createConsole(runtime: Runtime, routes: readonly Route[]): Hono<ConsoleEnv> {
  const app = new Hono<ConsoleEnv>();
  app.use(
    secureHeaders({
      contentSecurityPolicy,
      referrerPolicy: "same-origin",
      xFrameOptions: "DENY",
      strictTransportSecurity: false,
    }),
  );
  app.use(csrf({ origin: runtime.settings.CONSOLE_ORIGIN }));
  app.get("/style.css", (c) => c.body(styleSheet, 200, { "content-type": "text/css; charset=utf-8" }));
  app.get("/icon.svg", (c) => c.body(icon, 200, { "content-type": "image/svg+xml" }));
  app.route("/sign-in", signInRoutes(runtime));

  app.use(async (c, next) => {
    const secret = getCookie(c, sessionCookie) ?? "";
    const operator = await operatorOfSession(runtime, secret);
    if (!operator) return c.redirect("/console/sign-in", 303);
    const desk = openDesk(runtime, routes, operator, formTokenOf(secret));
    c.set("desk", desk);
    if (
      c.req.method === "POST" &&
      sha256(new URLSearchParams(await c.req.text()).get("form_token") ?? "") !== sha256(desk.formToken)
    ) {
      throw new Refusal("forbidden", "The form is from another session. Open it again.");
    }
    return next();
  });

  app.post("/sign-out", async (c) => {
    await signOut(runtime.db, deleteCookie(c, sessionCookie, { path: "/console" }) ?? "");
    return c.redirect("/console/sign-in", 303);
  });
  for (const [path, makePage] of Object.entries(pages)) {
    app.get(path, async (c) => {
      const { done, ...query } = validate(z.record(z.string(), api.text(255)), filledIn(c.req.query()), "query");
      const page = await makePage(c.var.desk, {
        id: validate(api.text(255).default(""), c.req.param("id"), "id"),
        query,
      });
      return "redirect" in page
        ? c.redirect(page.redirect, 303)
        : c.html(layout(c.var.desk, c.req.path, page, doneMessage(done)));
    });
  }
  app.route("/actions", actionRoutes());
  app.route("/downloads", downloadRoutes());
  app.get("/:rest{.*}", (c) => {
    if (c.req.path === "/console/") return c.redirect("/console", 303);
    throw new Refusal("not_found", "There is no such page.");
  });

  app.onError((error, c) => {
    const refusal =
      error instanceof HTTPException
        ? new Refusal("forbidden", "The form was sent from another site.")
        : asRefusal(error, runtime.log);
    const page = {
      title: errorCodes[refusal.code][1],
      body: html`<p class="alert bad" role="alert">${refusal.message}</p>`,
    };
    // A failure can come before anybody is known.
    const desk = c.var.desk as Desk | undefined;
    return c.html(
      desk ? layout(desk, c.req.path, page) : bareLayout(page.title, page.body),
      refusal.status as ContentfulStatusCode,
    );
  });
  return app;
}
