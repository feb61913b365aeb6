import type { Refusal } from "@moneyspine/contract";
import { html } from "hono/html";
import { words, type Html } from "./parts.ts";

/** What a person filled in, without the fields that they left blank. */
export type Form = Partial<Record<string, string>>;

export interface Field {
  name: string;
  label: string;
  hint?: string;
  value?: string;
  placeholder?: string;
  /** Values with their labels, the first of which is the default. */
  choices?: Record<string, string>;
  optional?: boolean;
  inputMode?: "decimal" | "numeric";
  /** What the API calls it, if that is neither its name nor its name with `_minor`. */
  sentAs?: string[];
}

export const periodFields: Field[] = [
  { name: "from", label: "From", placeholder: "e.g. 2026-Q1", optional: true },
  { name: "through", label: "Through", placeholder: "e.g. 2026-03", optional: true },
];

export const choicesOf = (values: readonly string[]) =>
  Object.fromEntries(values.map((value) => [value, words(value)]));

export const hidden = (form: Form) =>
  Object.entries(form).map(([name, value]) => html`<input type="hidden" name="${name}" value="${value}" />`);

function control({ name, label, hint, choices, ...field }: Field, form: Form, complaint: string | undefined): Html {
  const options = Object.entries(choices ?? {}).map(
    ([choice, text]) => html`<option value="${choice}" ${choice === form[name] && "selected"}>${text}</option>`,
  );
  const attributes = html`name="${name}"
  ${complaint && html`aria-invalid="true" aria-describedby="${name}-complaint" autofocus`}`;
  const input = choices
    ? html`<select ${attributes}>
        ${options}
      </select>`
    : html`<input
        ${attributes}
        value="${form[name] ?? field.value}"
        placeholder="${field.placeholder}"
        inputmode="${field.inputMode ?? "text"}"
        maxlength="500"
        ${!field.optional && "required"}
      />`;
  return html`<div class="field">
    <label>${label} ${input} ${hint && html`<small>${hint}</small>`}</label>
    ${complaint && html`<p class="complaint" id="${name}-complaint" role="alert">${complaint}</p>`}
  </div>`;
}

/** Our own messages go on from a field's name. Those that start with a capital are the validator's, and speak of types. */
function inPlainWords(subject: string, message: string): string {
  if (/^[a-z]/.test(message)) return `${subject} ${message}.`;
  return `${subject} is ${/^Too (big|small)/.exec(message)?.[0].toLowerCase() ?? "not in a form that we can read"}.`;
}

/** The fields with what was typed into them. Each fault of a refusal stands beside its field, and the rest above them. */
export function controls(fields: readonly Field[], form: Form, refusal?: Refusal): Html {
  const errors = refusal?.errors ?? [];
  const faultOf = ({ name, sentAs = [] }: Field) =>
    errors.find(({ field }) => [name, `${name}_minor`, ...sentAs].includes(field));
  const placed = new Set(fields.map((field) => faultOf(field)?.field));
  const others = errors
    .filter(({ field }) => !placed.has(field))
    .map(({ field, message }) => inPlainWords(words(field.replace(/_minor$/, "")), message));
  const above = errors.length > 0 ? others.join(" ") : refusal?.message;
  return html`${above && html`<p class="alert bad" role="alert">${above}</p>`}
  ${fields.map((field) => {
    const fault = faultOf(field);
    return control(field, form, fault && inPlainWords("This", fault.message));
  })}`;
}
