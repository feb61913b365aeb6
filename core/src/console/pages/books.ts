import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { html } from "hono/html";
import { z } from "zod";
import type { Period } from "../../ledger/periods/period.ts";
import { validate } from "../../platform/http/input.ts";
import { reports } from "../../reports/catalogue.ts";
import { toCsv, type Cell as SheetCell } from "../../reports/spreadsheet.ts";
import { button } from "../actions/button.ts";
import type { Desk } from "../desk.ts";
import { periodFields, type Field } from "../view/form.ts";
import { formatAmount, isMoney, type Cell } from "../view/formats.ts";
import { namesFor } from "../view/names.ts";
import { underFilters, type Download, type PageMaker } from "../view/page.ts";
import { periodFileName } from "../view/page.ts";
import { address, code, counted, link, section, words, type Html } from "../view/parts.ts";
import { figureAddress, reportName, reportTitle, type ReportName } from "./figure.ts";

/** The columns that hold names of ours. The others hold codes and the shop's own ids, which stay as they are. */
const ourNames = new Set(["class", "section", "account", "liable", "supply", "treatment", "leak"]);

type Row = Record<string, SheetCell>;

/** A report's rows as a table for each currency, without the columns that are empty. Each amount leads to its parts. */
async function tables(
  desk: Desk,
  report: ReportName,
  period: Period,
  isConverted: boolean,
  sheet: SheetCell[][],
): Promise<Html[]> {
  const [header = [], ...cells] = sheet;
  const names = header.map((name) => z.string().parse(name));
  const rows = cells.map((row): Row => Object.fromEntries(names.map((name, index) => [name, row[index] ?? null])));
  const named = await namesFor(
    desk,
    rows.map(({ seller }) => (typeof seller === "string" ? seller : null)),
  );

  function show(row: Row, column: string): Cell {
    const cell = row[column];
    const href = isMoney(cell) && figureAddress(report, period, isConverted, row, column);
    if (href) return html`<a class="amount" href="${href}">${formatAmount(cell)}</a>`;
    if (typeof cell !== "string") return cell;
    if (column === "seller") return named(cell);
    if (!ourNames.has(column)) return cell;
    const isTotal = [...ourNames].some((name) => row[name] === "total");
    return isTotal ? html`<strong class="total">${words(cell)}</strong>` : words(cell);
  }

  return [...Map.groupBy(rows, ({ currency }) => z.string().parse(currency))].map(([currency, own]) => {
    const columns = names.filter((name) => name !== "currency" && own.some((row) => row[name] !== null));
    const figuresFrom = columns.findIndex((column) => own.some((row) => isMoney(row[column])));
    const shown = own.map((row) => columns.map((column) => show(row, column)));
    return section(currency, desk.table(columns.map(words), shown, { figuresFrom }));
  });
}

function readReport(desk: Desk, chosen: string | undefined, span: Record<string, string>) {
  const name = validate(reportName.default("trial-balance"), chosen, "report");
  const { currency, ...days } = span;
  if (currency && !("currency" in reports[name].json.query.shape))
    throw Refusal.ofField("invalid_request", "currency", "must be blank, because this report cannot be converted");
  const query = validate(
    reports[name].json.query,
    { ...days, ...(currency && { currency: currency.toUpperCase() }) },
    "query",
  );
  return reports[name]
    .read(desk, desk.settings, query)
    .then(({ report, rows }) => ({ name, period: report.period, rows }));
}

const asFile = ({ timeZone }: Desk, { name, period, rows }: Awaited<ReturnType<typeof readReport>>): Download => ({
  fileName: periodFileName(name, period),
  content: toCsv(rows, timeZone),
});

export const reportFile: PageMaker = async (desk, { id, query }) => asFile(desk, await readReport(desk, id, query));

async function lateFacts({ ask }: Desk, { from, through }: Period) {
  const query = { from: from ?? undefined, through, late: "true" };
  const { total_count: count = 0 } = await ask(api.listLedgerTransactions, {
    query: { ...query, limit: 1, count: "true" },
  });
  return (
    count > 0 &&
    html`<p class="alert wait">
      This includes ${link(address("/journal", query), counted(count, "late transaction"))} from a period that had been
      closed.
    </p>`
  );
}

const fields: Field[] = [
  {
    name: "report",
    label: "Report",
    choices: Object.fromEntries(reportName.options.map((name) => [name, reportTitle(name)])),
  },
  ...periodFields,
  { name: "currency", label: "Convert to", placeholder: "EUR", optional: true },
];

export const booksPage: PageMaker = (desk, request) => {
  const { report: chosen, ...span } = request.query;
  const buttons = [button(desk, "manual-entry"), button(desk, "exchange-rate"), button(desk, "close-books")];
  return underFilters(request, { title: "Reports", fields, buttons }, async () => {
    const report = await readReport(desk, chosen, span);
    if (request.wantsFile) return asFile(desk, report);

    const { name, period, rows } = report;
    const entries = (await desk.ask(api.listManualEntries)).data.map((entry) => [
      entry.effective_at,
      entry.reason,
      entry.actor,
      link(address("/journal", { reference_id: entry.id }), code(entry.id)),
    ]);
    const closes = (await desk.ask(api.listBooksCloses)).data.map((close) => [
      close.through,
      close.time_zone,
      close.closed_at,
    ]);
    return {
      title: reportTitle(name),
      status: html`<span class="badge ${period.closed ? "good" : "wait"}"
        >${period.closed ? "Closed" : "Still open"}</span
      >`,
      body: html`<p>
          ${period.from ? `From ${period.from}` : "Everything"} through ${period.through}, in ${period.time_zone}.
        </p>
        ${await lateFacts(desk, period)}
        ${rows.length > 1 ? await tables(desk, name, period, "currency" in span, rows) : html`<p class="card quiet">Nothing has been booked.</p>`}
        ${entries.length > 0 && section("Latest manual entries", desk.table(["Date", "Reason", "By", "Entry"], entries))}
        ${section("Closes", desk.table(["Through", "Time zone", "Closed"], closes, { empty: "No period is closed." }))}`,
    };
  });
};
