import { manualAccounts } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { validate } from "../../platform/http/input.ts";
import { choicesOf } from "../view/form.ts";
import { amountOf } from "../view/formats.ts";
import { address, idLink, words } from "../view/parts.ts";
import { typedMinor, type Action } from "./action.ts";

export const closeBooks: Action = {
  label: "Close a period",
  done: "The period is closed.",
  prepare: (desk) => ({
    about: "No figure of a closed period ever changes. What comes late lands in the open period.",
    fields: [{ name: "through", label: "Through", hint: "A year, quarter, month or day, such as 2026-Q1 or 2026-03" }],
    back: address("/books"),
    endpoint: api.closeBooks,
    input: ({ through, reason }) => ({ body: { through, reason } }),
    async question({ through }) {
      const open = Object.entries(await desk.ask(api.getOpenItems, { query: { through } })).filter(
        ([, { count }]) => count > 0,
      );
      if (open.length === 0) return undefined;
      const counts = open.map(([name, { count }]) => `${words(name)}: ${count}.`).join(" ");
      return {
        text: `This period still has open items. ${counts} If you close it now, whatever settles them is booked in a later period.`,
        name: "open_items",
        answers: { close: "Close it with these items open" },
      };
    },
    async preview({ through }) {
      const open = Object.entries(await desk.ask(api.getOpenItems, { query: { through } })).flatMap(
        ([name, { items }]) => items.map((item) => [words(name), idLink(item.id), amountOf(item)]),
      );
      const { period, currencies } = await desk.ask(api.getIncomeStatement, { query: { through } });
      const rows = currencies.map((part) => [part.currency, money(part.profit_minor, part.currency)]);
      const shown = html`<p class="alert wait">
          This closes everything through ${period.through} in ${period.time_zone}, and cannot be undone.
        </p>
        ${desk.table(["Currency", "Profit until then"], rows, { empty: "Nothing has been booked." })}
        ${desk.table(["Still open", "At Stripe", "Amount"], open, { empty: "No break, suspense or unbooked fee is open." })}`;
      return { shown };
    },
  }),
};

const accountChoices = choicesOf(manualAccounts);

export const manualEntry: Action = {
  label: "Post a journal entry",
  done: "The entry is posted.",
  prepare: () => ({
    about: "This posts one debit and one credit. An entry is never changed: to undo it, post its opposite.",
    fields: [
      { name: "debit", label: "Debit", choices: accountChoices },
      { name: "credit", label: "Credit", choices: accountChoices },
      {
        name: "amount",
        label: "Amount",
        inputMode: "decimal",
        sentAs: ["lines.0.debit_minor", "lines.1.credit_minor"],
      },
      { name: "currency", label: "Currency", placeholder: "EUR" },
      { name: "date", label: "Date", hint: "Such as 2026-03-31. Leave it empty for today.", optional: true },
    ],
    back: address("/books"),
    endpoint: api.createManualEntry,
    input({ debit, credit, amount = "", currency: typed = "", date, reason }) {
      const currency = validate(api.Amount.shape.currency, typed.toUpperCase(), "currency");
      const minor = typedMinor(amount, currency);
      const lines = [
        { account: debit, debit_minor: minor },
        { account: credit, credit_minor: minor },
      ];
      return { body: { date, currency, lines, reason } };
    },
  }),
};

export const exchangeRate: Action = {
  label: "Give an exchange rate",
  done: "The rate is saved.",
  needsNoReason: true,
  prepare: () => ({
    about:
      "Reports in one currency use this rate where Stripe has converted nothing, and for balances at a period's end.",
    fields: [
      { name: "currency", label: "One unit of", placeholder: "USD" },
      { name: "rate", label: "Is worth", placeholder: "0.92", inputMode: "decimal" },
      { name: "into", label: "Units of", placeholder: "EUR", sentAs: ["reporting_currency"] },
      { name: "period", label: "On each day of", hint: "A year, quarter, month or day, such as 2026-03" },
    ],
    back: address("/books"),
    endpoint: api.setExchangeRate,
    input: ({ currency, into, period, rate }) => ({
      body: { currency: currency?.toUpperCase(), reporting_currency: into?.toUpperCase(), period, rate },
    }),
  }),
};
