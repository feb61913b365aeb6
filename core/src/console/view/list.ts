import { Refusal } from "@moneyspine/contract";
import type { Endpoint } from "@moneyspine/contract/api";
import { html } from "hono/html";
import type { z } from "zod";
import type { Page as Rows } from "../../platform/database/paging.ts";
import { toCsv, type Cell as SheetCell } from "../../reports/spreadsheet.ts";
import type { Desk } from "../desk.ts";
import { choicesOf, periodFields, type Field } from "./form.ts";
import { isMoney, type Cell } from "./formats.ts";
import { underFilters, type Download, type Page, type PageMaker, type PageRequest } from "./page.ts";
import { address, counted, link, nextLink, section, words, type Html, filledIn } from "./parts.ts";

type Query = Record<string, string>;

/** One sort of thing as a table. The same description gives its page, its CSV and its part of another page. */
export interface List {
  /** One of them, and many. */
  nouns: [string, string?];
  filters: Field[];
  headers: string[];
  figuresFrom?: number;
  /** The column with the id that a run of rows shares. On a page it is left out, and the columns before it are shown once for each run. */
  groupedBy?: number;
  /** How many a download reads at a time. */
  batchSize?: number;
  read(desk: Desk, query: Query): Promise<Rows<Cell[]> & { note?: Html }>;
}

const maxDownloadRows = 50_000;

const pluralOf = ({ nouns: [noun, plural = `${noun}s`] }: List) => plural;

export const choiceFilter = (name: string, values: readonly string[], label = words(name)): Field => ({
  name,
  label,
  choices: { "": "Any", ...choicesOf(values) },
});

export const yesOrNoFilter = (name: string, label = words(name)): Field => ({
  name,
  label,
  choices: { "": "Any", true: "Yes", false: "No" },
});

export const sortFilter: Field = {
  name: "sort",
  label: "Sort",
  choices: { "": "Newest first", oldest: "Oldest first" },
};

/** The filters of a list that has dates, with its own in between. */
export const datedFilters = (...own: Field[]) => [...periodFields, ...own, sortFilter];

export type ListEndpoint = Endpoint & { response: z.ZodType<Rows<unknown>> };
export type ItemOf<E extends ListEndpoint> = z.output<E["response"]>["data"][number];

/** Reads a list through the API. `toRows` gets a whole page, so that it can look up names in one query. */
export const through =
  <E extends ListEndpoint>(
    endpoint: E,
    toRows: (items: ItemOf<E>[], desk: Desk) => Cell[][] | Promise<Cell[][]>,
    params?: object,
  ): List["read"] =>
  async (desk, query) => {
    const page: Rows<ItemOf<E>> = await desk.ask(endpoint, { params, query });
    return { ...page, data: await toRows(page.data, desk) };
  };

function toSheet(cell: Cell): SheetCell {
  if (cell instanceof Date || isMoney(cell) || typeof cell === "number" || typeof cell === "string") return cell;
  return cell && "text" in cell ? String(cell.text) : null;
}

async function download(desk: Desk, list: List, query: Query): Promise<Download> {
  const limit = String(list.batchSize ?? 100);
  let page = await list.read(desk, { ...query, limit, count: "true" });
  if ((page.total_count ?? 0) > maxDownloadRows)
    throw new Refusal("invalid_request", `A file can have ${counted(maxDownloadRows, "row")}. Choose fewer days.`);
  const rows = page.data;
  while (page.next_cursor) {
    page = await list.read(desk, { ...query, limit, cursor: page.next_cursor });
    rows.push(...page.data);
  }

  // An amount is written as a bare number, so each has its currency in the next column.
  const columns = list.headers.flatMap((header, index) =>
    header ? { header, index, hasMoney: rows.some((row) => isMoney(row[index])) } : [],
  );
  const cells = (row: Cell[]) =>
    columns.flatMap(({ index, hasMoney }) => {
      const cell = row[index];
      return hasMoney ? [toSheet(cell), isMoney(cell) ? cell.currency : null] : [toSheet(cell)];
    });
  const header = columns.flatMap(({ header, hasMoney }) => (hasMoney ? [header, `${header} currency`] : header));
  return {
    fileName: `${pluralOf(list).toLowerCase().replaceAll(" ", "-")}.csv`,
    content: toCsv([header, ...rows.map(cells)], desk.timeZone),
  };
}

/** A column that is empty in every row is left out. */
export function tableOf({ table }: Desk, list: List, rows: Cell[][]): Html {
  const { groupedBy, figuresFrom } = list;
  const groupOf = (row: Cell[] | undefined) => (groupedBy === undefined ? row : toSheet(row?.[groupedBy]));
  const shown = rows.map((row, index) =>
    groupOf(row) === groupOf(rows[index - 1]) ? [...row].fill(null, 0, groupedBy) : row,
  );
  const isFilled = (column: number) => rows.some((row) => Boolean(row[column]) || row[column] === 0);
  const isUsed = (_: unknown, column: number) =>
    column !== groupedBy && (column >= (figuresFrom ?? Infinity) || isFilled(column));
  const headers = list.headers.filter(isUsed);
  return table(
    headers,
    shown.map((row) => row.filter(isUsed)),
    {
      empty: `No ${pluralOf(list)}.`,
      figuresFrom: figuresFrom && figuresFrom - (list.headers.length - headers.length),
    },
  );
}

/** A list with its filters, its count, its pages and its CSV. */
export function showList(desk: Desk, request: PageRequest, list: List, page: Partial<Page> & { above?: Html } = {}) {
  const { path, query } = request;
  const only = Object.entries(query)
    .filter(([name]) => name !== "cursor" && !list.filters.some((filter) => filter.name === name))
    .map(([name, value]) => `${words(name).toLowerCase()} ${value}`);
  return underFilters(request, { title: words(pluralOf(list)), ...page, fields: list.filters }, async () => {
    if (request.wantsFile) return download(desk, list, filledIn({ ...query, cursor: undefined }));
    const rows = await list.read(desk, { ...query, count: "true" });
    const count = html`<strong>${counted(rows.total_count ?? rows.data.length, ...list.nouns)}</strong>`;
    return {
      body: html`<div class="stack">
        <p>${count} ${rows.note ?? (only.length > 0 && `with ${only.join(", ")}`)}</p>
        ${tableOf(desk, list, rows.data)} ${nextLink(path, query, rows.next_cursor)}
      </div>`,
    };
  });
}

export const listPage =
  (list: List): PageMaker =>
  (desk, request) =>
    showList(desk, request, list);

/** The newest of a list as a section of another page, which leads to all of them. It is left out if there are none. */
export async function listSection(desk: Desk, list: List, path: string, query: Query = {}) {
  const { data, total_count: count = 0 } = await list.read(desk, { ...query, limit: "10", count: "true" });
  const all = link(
    address(path, query),
    count > data.length ? `All ${counted(count, ...list.nouns)}` : "Filter or download",
  );
  return count > 0 && section(words(pluralOf(list)), tableOf(desk, list, data), all);
}
