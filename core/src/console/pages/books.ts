import * as api from "@moneyspine/contract/api";
import { html } from "hono/html";
import { z } from "zod";
import { validate } from "../../platform/http/input.ts";
import { reports } from "../../reports/catalogue.ts";
import type { Cell as SheetCell } from "../../reports/spreadsheet.ts";
import type { Field } from "../actions/action.ts";
import { button } from "../actions/button.ts";
import { periodFields, control } from "../actions/controls.ts";
import type { Desk } from "../desk.ts";
import type { Cell } from "../view/formats.ts";
import type { PageMaker } from "../view/layout.ts";
import { address, code, link, section, words } from "../view/parts.ts";
import type { Html } from "../view/parts.ts";

type ReportName = keyof typeof reports;

export const reportName = z.enum(Object.keys(reports) as ReportName[]);

const title = (name: string) => words(name.replaceAll("-", " "));

/** The columns that hold names of ours. The others hold codes and the shop's own ids, which stay as they are. */
const ourNames = new Set(["class", "section", "account", "liable", "supply", "treatment", "leak"]);

/** A report's rows as a table for each currency, without the columns that are empty. */
function tables(desk: Desk, [header = [], ...rows]: SheetCell[][]): Html[] {
  return [...Map.groupBy(rows, ([currency]) => currency)].map(([currency, own]) => {
    const columns = header
      .map((name, index) => ({ name: z.string().parse(name), index }))
      .filter(({ index }) => index > 0 && own.some((row) => row[index] !== null));
    const cells = own.map((row) => {
      const isTotal = columns.some(({ name, index }) => ourNames.has(name) && row[index] === "total");
      return columns.map(({ name, index }): Cell => {
        const cell = row[index];
        if (typeof cell !== "string" || !ourNames.has(name)) return cell;
        return isTotal ? html`<strong class="total">${words(cell)}</strong>` : words(cell);
      });
    });
    return section(
      z.string().parse(currency),
      desk.table(
        columns.map(({ name }) => words(name)),
        cells,
      ),
    );
  });
}

export const booksPage: PageMaker = async (desk, { query: { report: chosen, ...span } }) => {
  const name = validate(reportName.default("trial-balance"), chosen, "report");
  const { report, rows } = await reports[name].read(
    desk,
    desk.settings,
    validate(reports[name].json.query, span, "query"),
  );
  const { from, through, time_zone: timeZone, closed } = report.period;
  const { data: closes } = await desk.ask(api.listBooksCloses);

  const choices = Object.fromEntries(reportName.options.map((option) => [option, title(option)]));
  const fields: Field[] = [
    { name: "report", label: "Report", choices },
    ...periodFields,
    { name: "currency", label: "Convert to", placeholder: "EUR", optional: true },
  ];
  const { data: entries } = await desk.ask(api.listManualEntries);
  const entryRows = entries.map((entry) => [
    entry.effective_at,
    entry.reason,
    entry.actor,
    link(address("/journal", { reference_id: entry.id }), code(entry.id)),
  ]);
  const closeRows = closes.map((close) => [close.through, close.time_zone, close.closed_at]);
  return {
    title: title(name),
    status: html`<span class="badge ${closed ? "good" : "wait"}">${closed ? "Closed" : "Still open"}</span>`,
    buttons: [
      html`<a class="button" download href="${address(`/downloads/reports/${name}`, span)}">Download CSV</a>`,
      button(desk, "manual-entry"),
      button(desk, "exchange-rate"),
      button(desk, "close-books"),
    ],
    body: html`<form class="card inline">
        ${fields.map((field) => control(field, { ...span, report: name }))}<button>Show</button>
      </form>
      <p>${from ? `From ${from}` : "Everything"} through ${through}, in ${timeZone}.</p>
      ${rows.length > 1 ? tables(desk, rows) : html`<p class="card quiet">Nothing has been booked.</p>`}
      ${entryRows.length > 0 && section("Latest manual entries", desk.table(["Date", "Reason", "By", "Entry"], entryRows))}
      ${section("Closes", desk.table(["Through", "Time zone", "Closed"], closeRows, { empty: "No period is closed." }))}`,
  };
};
