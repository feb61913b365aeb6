import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { Hono } from "hono";
import { html } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { asRefusal } from "../../platform/http/app.ts";
import { validate } from "../../platform/http/input.ts";
import { withLease } from "../../platform/leases/lease.ts";
import type { ConsoleEnv } from "../desk.ts";
import { hidden, type Form } from "../view/form.ts";
import { layout } from "../view/layout.ts";
import { filledIn } from "../view/parts.ts";
import { actionNamed } from "./catalog.ts";
import { firstStep, stepBeforeSending, type Step } from "./steps.ts";

/** One form for every action: shown, perhaps previewed, then sent under the key that it was shown with. */
export function actionRoutes(): Hono<ConsoleEnv> {
  return new Hono<ConsoleEnv>().on(["GET", "POST"], "/:name", async (c) => {
    const { desk } = c.var;
    const name = c.req.param("name");
    const action = actionNamed(name);
    if (!action) throw new Refusal("not_found", "There is no such action.");
    if (desk.operator.role !== "operator") throw new Refusal("forbidden", "Your role can read, and cannot act.");
    const prepared = await action.prepare(desk, validate(api.text(255).default(""), c.req.query("id"), "id"));
    const leave = (outcome: "done" | "failed") => c.redirect(`${prepared.back}?${outcome}=${name}`, 303);
    if (prepared.isDone) return leave("done");

    const respond = ({ content, submit, canGoBack }: Step, key: string, status = 200) => {
      const body = html`<form method="post" class="card">
        ${hidden({ form_token: desk.formToken, key })} ${content}
        <div class="buttons">
          <button class="primary">${submit}</button>
          ${canGoBack && html`<button name="back" value="yes" formnovalidate>Back</button>`}
          <a class="button" href="${prepared.back}">Cancel</a>
        </div>
      </form>`;
      return c.html(layout(desk, c.req.path, { title: action.label, body }), status as ContentfulStatusCode);
    };
    if (c.req.method !== "POST") return respond(firstStep(action, prepared, {}), desk.newId("form"));

    const {
      key: given,
      form_token: _,
      ...form
    }: Form = filledIn(Object.fromEntries(new URLSearchParams(await c.req.text())));
    const key = validate(api.prefixedId("form"), given, "key");
    if (form.back) return respond(firstStep(action, prepared, form), key);
    try {
      // The second of two clicks waits here, and then gets the first one's answer without being asked anything.
      return await withLease(desk, key, async () => {
        const step = (await desk.hasAnswer(prepared.endpoint, key))
          ? undefined
          : await stepBeforeSending(action, prepared, form);
        if (step) return respond(step, key);
        const answer = await desk.perform(prepared.endpoint, prepared.input(form), key);
        return leave(action.failure?.answer.safeParse(answer).success ? "failed" : "done");
      });
    } catch (error) {
      const refusal = asRefusal(error, desk.log);
      // After a failure the outcome is unknown, so the key stays. A refusal changed nothing, and its key is spent.
      if (refusal.status >= 500) {
        const content = html`<p class="alert bad" role="alert">${refusal.message} Try again: it will not act twice.</p>
          ${hidden(form)}`;
        return respond({ content, submit: "Try again" }, key, refusal.status);
      }
      const isReused = refusal.code === "idempotency_key_reused";
      const complaint = isReused
        ? new Refusal(
            refusal.code,
            "This form has been sent already, with other values. Look before you send it again.",
          )
        : refusal;
      return respond(firstStep(action, prepared, form, complaint), desk.newId("form"), refusal.status);
    }
  });
}
