import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { Hono } from "hono";
import { html } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { asRefusal } from "../../platform/http/app.ts";
import { validate } from "../../platform/http/input.ts";
import type { ConsoleEnv } from "../desk.ts";
import { layout } from "../view/layout.ts";
import { filledIn, type Html } from "../view/parts.ts";
import type { Field, Form } from "./action.ts";
import { actionNamed } from "./catalog.ts";
import { control, hidden } from "./controls.ts";

const reasonField: Field = { name: "reason", label: "Reason", hint: "Kept in the audit trail, under your name" };

/** One form for every action: shown, perhaps previewed, then sent under the key that it was shown with. */
export function actionRoutes(): Hono<ConsoleEnv> {
  return new Hono<ConsoleEnv>().on(["GET", "POST"], "/:name", async (c) => {
    const { desk } = c.var;
    const name = c.req.param("name");
    const action = actionNamed(name);
    if (!action) throw new Refusal("not_found", "There is no such action.");
    if (desk.operator.role !== "operator") throw new Refusal("forbidden", "Your role can read, and cannot act.");
    const prepared = await action.prepare(desk, validate(api.text(255).default(""), c.req.query("id"), "id"));
    const done = () => c.redirect(`${prepared.back}?done=${name}`, 303);
    if (prepared.isDone) return done();
    const fields = [...(prepared.fields ?? []), ...(action.needsNoReason ? [] : [reasonField])];
    const form: Form =
      c.req.method === "POST" ? filledIn(Object.fromEntries(new URLSearchParams(await c.req.text()))) : {};

    function respond(content: Html, submit: string, { key = desk.newId("form"), status = 200 } = {}) {
      const body = html`<form method="post" class="card">
        ${hidden({ form_token: desk.formToken, key })} ${content}
        <div class="buttons">
          <button class="primary">${submit}</button><a class="button" href="${prepared.back}">Back</a>
        </div>
      </form>`;
      return c.html(layout(desk, c.req.path, { title: action?.label ?? name, body }), status as ContentfulStatusCode);
    }
    const blanks = html`<p>${prepared.about}</p>
      ${fields.map((field) => control(field, form))}`;
    const firstStep = prepared.preview ? "Preview" : action.label;
    if (c.req.method !== "POST") return respond(blanks, firstStep);

    const key = validate(api.prefixedId("form"), form.key, "key");
    try {
      const missing = fields.find((field) => !field.optional && !field.choices && form[field.name] === undefined);
      if (missing) throw new Refusal("invalid_request", `${missing.label} is needed.`);
      const entered = Object.fromEntries(fields.map((field) => [field.name, form[field.name]]));
      const question = await prepared.question?.(form);
      const answered = question && { [question.name]: form[question.name] };
      if (question && form[question.name] === undefined) {
        return await respond(
          html`<p class="alert" role="alert">${question.text}</p>
            ${control({ name: question.name, label: "What to do", choices: { "": "Choose…", ...question.answers } }, form)}${hidden(entered)}`,
          action.label,
          { key },
        );
      }
      if (prepared.preview && !form.confirmed) {
        return await respond(
          html`${await prepared.preview(form)}${hidden({ ...entered, ...answered, confirmed: "yes" })}`,
          `Confirm ${action.label.toLowerCase()}`,
          { key },
        );
      }
      await desk.perform(prepared.endpoint, prepared.input(form), key);
    } catch (error) {
      const { status, code, message } = asRefusal(error, desk.log);
      // After a failure the outcome is unknown, so the key stays. A refusal changed nothing, and its key is spent.
      const complaint =
        status >= 500
          ? `${message} Send the form again: it will not act twice.`
          : code === "idempotency_key_reused"
            ? "This form has been sent already, with other values. Look before you send it again."
            : message;
      return respond(
        html`<p class="alert bad" role="alert">${complaint}</p>
          ${blanks}`,
        firstStep,
        { status, ...(status >= 500 && { key }) },
      );
    }
    return done();
  });
}
