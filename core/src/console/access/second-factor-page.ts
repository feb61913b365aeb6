import { Refusal } from "@moneyspine/contract";
import type { Context } from "hono";
import { html, raw } from "hono/html";
import { renderSVG } from "uqr";
import type { Desk } from "../desk.ts";
import { controls, hidden } from "../view/form.ts";
import { bareLayout } from "../view/layout.ts";
import { lockMinutes, newTotpSecret, proveSecondFactor, totpOf } from "./second-factor.ts";
import type { Session } from "./sessions.ts";

export const secondFactorPath = "/console/second-factor";

const complaints = {
  wrong: Refusal.ofField("unauthorized", "code", "is not the code that your app shows now. Each code works once"),
  locked: new Refusal("unauthorized", `Too many codes were wrong. Wait ${lockMinutes} minutes.`),
};

/** Asks for a code. The first time, it also shows the secret to add to an authenticator app. */
export async function secondFactorPage(c: Context, desk: Desk, session: Session): Promise<Response> {
  const form = new URLSearchParams(await c.req.text());
  const offered = /^[A-Z2-7]{32}$/.exec(form.get("secret") ?? "")?.[0] ?? newTotpSecret(desk.random);
  const proof = { code: form.get("code") ?? "", offered };
  const result =
    c.req.method === "POST"
      ? await desk.transact((tx) => proveSecondFactor(tx, desk.settings, session, proof))
      : undefined;
  if (result === "accepted") return c.redirect("/console", 303);

  const { name, sealedTotpSecret } = session.operator;
  const enrolment = html`<p>Scan this with an authenticator app. You will need a code from it each time you sign in.</p>
    <div class="qr" role="img" aria-label="QR code">${raw(renderSVG(totpOf(name, offered).toString()))}</div>
    <p>Or type in <code>${offered}</code></p>
    ${hidden({ secret: offered })}`;
  const body = html`<form method="post" class="card narrow">
    <h1>${sealedTotpSecret ? "Enter your code" : "Set up a second factor"}</h1>
    ${sealedTotpSecret === null && enrolment} ${hidden({ form_token: desk.formToken })}
    ${controls([{ name: "code", label: "Six-digit code", inputMode: "numeric" }], {}, result && complaints[result])}
    <div class="buttons">
      <button class="primary">Continue</button><button formaction="/console/sign-out" formnovalidate>Sign out</button>
    </div>
    <p class="quiet">If you lose your app, an administrator can run <code>moneyspine operators reset</code>.</p>
  </form>`;
  return c.html(bareLayout("Second factor", body), result ? 401 : 200);
}
