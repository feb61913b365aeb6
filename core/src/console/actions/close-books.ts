import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { address } from "../view/parts.ts";
import type { Action } from "./action.ts";

export const closeBooks: Action = {
  label: "Close a period",
  done: "The period is closed.",
  prepare: (desk) => ({
    about: "No figure of a closed period ever changes. What comes late lands in the open period.",
    fields: [{ name: "through", label: "Through", hint: "A year, quarter, month or day, such as 2026-Q1 or 2026-03" }],
    back: address("/books"),
    endpoint: api.closeBooks,
    input: ({ through, reason }) => ({ body: { through, reason } }),
    async preview({ through }) {
      const { period, currencies } = await desk.ask(api.getIncomeStatement, { query: { through } });
      const rows = currencies.map((part) => [part.currency, money(part.profit_minor, part.currency)]);
      return html`<p class="alert wait">
          This closes everything through ${period.through} in ${period.time_zone}, and cannot be undone.
        </p>
        ${desk.table(["Currency", "Profit until then"], rows, { empty: "Nothing has been booked." })}`;
    },
  }),
};
