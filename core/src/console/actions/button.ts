import { html } from "hono/html";
import type { Desk } from "../desk.ts";
import { address } from "../view/parts.ts";
import { actions } from "./catalog.ts";

/** Leads to an action's form. Somebody who may only read is not shown it. */
export const button = ({ operator }: Desk, name: keyof typeof actions, id?: string, label = actions[name].label) =>
  operator.role === "operator" && html`<a class="button" href="${address(`/actions/${name}`, { id })}">${label}</a>`;
