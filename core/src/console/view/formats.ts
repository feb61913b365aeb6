import { currencyExponent, money, toDecimal, type Money } from "@moneyspine/money";
import { html } from "hono/html";
import type { Html } from "./parts.ts";

/** Each is written as its type deserves. A string is always text. */
export type Cell = string | number | Date | Money | Html | null | undefined | false;

export const isMoney = (cell: Cell): cell is Money =>
  typeof cell === "object" && cell !== null && "amountMinor" in cell;

/** From the exact decimal, with ISO's number of digits, so that no amount passes through a float. */
export function formatAmount(amount: Money): string {
  const digits = currencyExponent(amount.currency);
  return new Intl.NumberFormat("en", {
    style: "currency",
    currency: amount.currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  })
    .format(toDecimal(amount) as Intl.StringNumericLiteral)
    .replace("-", "−");
}

/** For an answer of the API that has its currency beside its amount. */
export const amountOf = (row: { amount_minor: bigint; currency: string }) => money(row.amount_minor, row.currency);

/** The two columns of a signed ledger amount. */
export const debitAndCredit = (amountMinor: bigint, currency: string): Cell[] =>
  [amountMinor, -amountMinor].map((sideMinor) => sideMinor > 0n && money(sideMinor, currency));

interface TableOptions {
  /** What to say in place of a table with no rows. */
  empty?: string;
  /** Columns from this one on hold figures. By default, those that are seen to. */
  figuresFrom?: number;
  total?: Cell[];
}

/** Tables and lists of facts, with times on the business's own clock. */
export function formats(timeZone: string) {
  const times = new Intl.DateTimeFormat("en-GB", { timeZone, dateStyle: "medium", timeStyle: "short" });

  function show(cell: Cell): Html | string | undefined {
    if (cell instanceof Date)
      return html`<time datetime="${cell.toISOString()}" title="${cell.toISOString()}">${times.format(cell)}</time>`;
    if (isMoney(cell)) return html`<span class="amount">${formatAmount(cell)}</span>`;
    return typeof cell === "number" ? cell.toLocaleString("en") : cell || undefined;
  }

  function table(
    headers: string[],
    rows: Cell[][],
    { empty = "None.", figuresFrom = Infinity, total }: TableOptions = {},
  ): Html {
    if (rows.length === 0) return html`<p class="card quiet">${empty}</p>`;
    const classes = headers.map((_, column) =>
      column >= figuresFrom || rows.some((row) => isMoney(row[column]) || typeof row[column] === "number")
        ? "figure"
        : "",
    );
    const line = (row: Cell[]) =>
      html`<tr>
        ${row.map((cell, column) => html`<td class="${classes[column]}" data-label="${headers[column]}">${show(cell)}</td>`)}
      </tr>`;
    // It takes focus, so that a table wider than the screen can be scrolled by keyboard.
    return html`<div class="table ${headers.length > 3 && "wide"}" tabindex="0">
      <table>
        <thead>
          <tr>
            ${headers.map((header, column) => html`<th scope="col" class="${classes[column]}">${header || html`<span class="unseen">Actions</span>`}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(line)}
        </tbody>
        ${
          total &&
          html`<tfoot>
            ${line(total)}
          </tfoot>`
        }
      </table>
    </div>`;
  }

  /** Names and values. One that has no value is left out. */
  const facts = (entries: Record<string, Cell>): Html =>
    html`<dl class="card facts">
      ${Object.entries(entries).map(
        ([name, cell]) =>
          show(cell) &&
          html`<div>
            <dt>${name}</dt>
            <dd>${show(cell)}</dd>
          </div>`,
      )}
    </dl>`;

  return { timeZone, show, table, facts };
}
