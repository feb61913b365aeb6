import { Refusal } from "@moneyspine/contract";
import { html } from "hono/html";
import { sha256 } from "../../platform/json.ts";
import { controls, hidden, type Field, type Form } from "../view/form.ts";
import type { Html } from "../view/parts.ts";
import type { Action, Prepared } from "./action.ts";

/** One screen of an action's form. */
export interface Step {
  content: Html;
  submit: string;
  canGoBack?: true;
}

const reasonField: Field = { name: "reason", label: "Reason", hint: "Kept in the audit trail, under your name" };

const fieldsOf = (action: Action, { fields = [] }: Prepared) =>
  action.needsNoReason ? fields : [...fields, reasonField];

/** Goes with the form, to say what the person had before them when they sent it. */
const consentTo = (shown: string, expectedMinor?: bigint) => ({
  seen: sha256(shown),
  expected: expectedMinor?.toString(),
});

const changed = html`<p class="alert wait" role="alert">
  Something has changed since you were shown this, so that click did nothing. Look again.
</p>`;

export const firstStep = (action: Action, prepared: Prepared, form: Form, refusal?: Refusal): Step => ({
  content: html`<p>${prepared.about}</p>
    ${controls(fieldsOf(action, prepared), form, refusal)}
    ${!prepared.preview && hidden(consentTo(prepared.about, prepared.expectedMinor))}`,
  submit: prepared.preview ? "Preview" : action.label,
});

/** What the person still has to see or answer. With nothing left, the form can be sent. */
export async function stepBeforeSending(action: Action, prepared: Prepared, form: Form): Promise<Step | undefined> {
  const fields = fieldsOf(action, prepared);
  const missing = fields.filter((field) => !field.optional && !field.choices && form[field.name] === undefined);
  if (missing.length > 0)
    throw Refusal.ofFields(
      "invalid_request",
      missing.map(({ name }) => ({ field: name, message: "is needed" })),
    );

  if (!prepared.preview && form.seen !== consentTo(prepared.about).seen) {
    const again = firstStep(action, prepared, form);
    return { ...again, content: html`${changed}${again.content}` };
  }

  const entered: Form = Object.fromEntries(fields.map(({ name }) => [name, form[name]]));
  const question = await prepared.question?.(form);
  if (question && form[question.name] === undefined) {
    const field = { name: question.name, label: "What to do", choices: { "": "Choose…", ...question.answers } };
    const consent = prepared.preview ? {} : consentTo(prepared.about, prepared.expectedMinor);
    const content = html`<p class="alert wait" role="alert">${question.text}</p>
      ${controls([field], form)}${hidden({ ...entered, ...consent })}`;
    return { content, submit: action.label, canGoBack: true };
  }

  if (!prepared.preview) return undefined;
  const { shown, expectedMinor } = await prepared.preview(entered);
  const consent = consentTo((await shown).toString(), expectedMinor);
  if (form.seen === consent.seen) return undefined;
  const answered = question && { [question.name]: form[question.name] };
  return {
    content: html`${form.seen && changed}${shown}${hidden({ ...entered, ...answered, ...consent })}`,
    submit: `Confirm ${action.label.toLowerCase()}`,
    canGoBack: true,
  };
}
