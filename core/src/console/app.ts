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
import { secondFactorPage, secondFactorPath } from "./access/second-factor-page.ts";
import { needsSecondFactor } from "./access/second-factor.ts";
import { findSession, formTokenOf, signOut } from "./access/sessions.ts";
import { outcomeOf } from "./actions/catalog.ts";
import { actionRoutes } from "./actions/routes.ts";
import { openDesk, type ConsoleEnv, type Desk } from "./desk.ts";
import { pages } from "./pages/catalog.ts";
import { bareLayout, layout } from "./view/layout.ts";
import { filledIn } from "./view/parts.ts";
import { icon, styleSheet } from "./view/style.ts";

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
    const session = await findSession(runtime.db, secret, runtime.clock.now());
    if (!session) return c.redirect("/console/sign-in", 303);
    const desk = openDesk(runtime, routes, session.operator, formTokenOf(secret));
    c.set("desk", desk);
    if (
      c.req.method === "POST" &&
      sha256(new URLSearchParams(await c.req.text()).get("form_token") ?? "") !== sha256(desk.formToken)
    ) {
      throw new Refusal("forbidden", "The form is from another session. Open it again.");
    }
    if (c.req.path === "/console/sign-out" || !needsSecondFactor(runtime.settings, session)) return next();
    return c.req.path === secondFactorPath ? secondFactorPage(c, desk, session) : c.redirect(secondFactorPath, 303);
  });
  app.all("/second-factor", (c) => c.redirect("/console", 303));

  app.post("/sign-out", async (c) => {
    await signOut(runtime.db, deleteCookie(c, sessionCookie, { path: "/console" }) ?? "");
    return c.redirect("/console/sign-in", 303);
  });
  for (const [path, makePage] of Object.entries(pages)) {
    app.get(path, async (c) => {
      const given = validate(z.record(z.string(), api.text(255)), filledIn(c.req.query()), "query");
      const { done, failed, download, ...query } = given;
      const page = await makePage(c.var.desk, {
        path: c.req.path.slice("/console".length),
        id: validate(api.text(255).default(""), c.req.param("id"), "id"),
        query,
        wantsFile: download !== undefined,
      });
      if ("redirect" in page) return c.redirect(page.redirect, 303);
      if ("fileName" in page) {
        const headers = {
          "content-type": page.mediaType ?? "text/csv; charset=utf-8",
          "content-disposition": `attachment; filename="${page.fileName}"`,
        };
        return c.newResponse(page.content, 200, headers);
      }
      const status = (page.httpStatus ?? 200) as ContentfulStatusCode;
      return c.html(layout(c.var.desk, c.req.path, page, outcomeOf({ done, failed })), status);
    });
  }
  app.route("/actions", actionRoutes());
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
