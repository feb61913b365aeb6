import { html } from "hono/html";
import type { Html } from "../view/parts.ts";
import type { Field, Form } from "./action.ts";

export function control(
  { name, label, hint, value, placeholder, choices, optional, inputMode }: Field,
  form: Form,
): Html {
  const options = Object.entries(choices ?? {}).map(
    ([choice, text]) => html`<option value="${choice}" ${choice === form[name] && "selected"}>${text}</option>`,
  );
  const input = choices
    ? html`<select name="${name}">
        ${options}
      </select>`
    : html`<input
        name="${name}"
        value="${form[name] ?? value}"
        placeholder="${placeholder}"
        inputmode="${inputMode ?? "text"}"
        maxlength="500"
        autocomplete="off"
        ${!optional && "required"}
      />`;
  return html`<label>${label} ${input} ${hint && html`<small>${hint}</small>`}</label>`;
}

export const hidden = (form: Form) =>
  Object.entries(form).map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}" />`);

export const periodFields: Field[] = [
  { name: "from", label: "From", placeholder: "2026-Q1", optional: true },
  { name: "through", label: "Through", placeholder: "2026-03-31", optional: true },
];
