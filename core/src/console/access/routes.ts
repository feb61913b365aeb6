import { Hono, type Context } from "hono";
import { setCookie } from "hono/cookie";
import { html } from "hono/html";
import type { Runtime } from "../../stripe/runtime.ts";
import { bareLayout } from "../view/layout.ts";
import { sessionSeconds, signIn } from "./sessions.ts";

export const sessionCookie = "moneyspine_console";

const signInPage = (complaint?: string) =>
  bareLayout(
    "Sign in",
    html`<form method="post" action="/console/sign-in" class="card narrow">
      <h1>Sign in to Moneyspine</h1>
      ${complaint && html`<p class="alert bad" role="alert">${complaint}</p>`}
      <label>Name <input name="name" autocomplete="username" autocapitalize="none" required autofocus /></label>
      <label>Password <input name="password" type="password" autocomplete="current-password" required /></label>
      <button class="primary">Sign in</button>
      <p class="quiet">An administrator gives you both, with <code>moneyspine operators add</code>.</p>
    </form>`,
  );

export function signInRoutes({ transact, random, settings }: Runtime): Hono {
  async function admit(c: Context, proof: Parameters<typeof signIn>[2], complaint: string) {
    const secret = await transact((tx) => signIn(tx, random, proof));
    if (!secret) return c.html(signInPage(complaint), 401);
    // Only on the machine itself may the cookie travel in the clear.
    const { protocol, hostname } = new URL(settings.CONSOLE_ORIGIN ?? c.req.url);
    const secure = protocol === "https:" || !["127.0.0.1", "localhost"].includes(hostname);
    setCookie(c, sessionCookie, secret, {
      path: "/console",
      httpOnly: true,
      sameSite: "Lax",
      secure,
      maxAge: sessionSeconds,
    });
    return c.redirect("/console", 303);
  }

  return new Hono()
    .get("/", (c) => {
      const link = c.req.query("link");
      // A program that only checks the link asks with HEAD, which must not use it up.
      if (link === undefined || c.req.method === "HEAD") return c.html(signInPage());
      return admit(c, { link }, "That link has expired, or has been used. A link works once.");
    })
    .post("/", async (c) => {
      const form = new URLSearchParams(await c.req.text());
      return admit(
        c,
        { name: form.get("name") ?? "", password: form.get("password") ?? "" },
        "The name or the password is wrong.",
      );
    });
}
