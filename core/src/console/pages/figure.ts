import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { z } from "zod";
import { resolvePeriod, type Period } from "../../ledger/periods/period.ts";
import { validate } from "../../platform/http/input.ts";
import { reports } from "../../reports/catalogue.ts";
import { readParts } from "../../reports/figures/parts.ts";
import type { Cell as SheetCell } from "../../reports/spreadsheet.ts";
import { periodFields } from "../view/form.ts";
import { formatAmount } from "../view/formats.ts";
import { showList, type List } from "../view/list.ts";
import { namesFor } from "../view/names.ts";
import type { PageMaker } from "../view/page.ts";
import { address, words } from "../view/parts.ts";
import { lateFilter, postedCellsFor, postedHeaders } from "./ledger.ts";

export type ReportName = keyof typeof reports;

export const reportName = z.enum(Object.keys(reports) as ReportName[]);

export const reportTitle = (name: string) => words(name.replaceAll("-", " "));

/** The columns that tell one row of a report from another. They go into links, so none may hold personal data. */
const taxLabels = ["liable", "supply", "country", "percent", "treatment", "corrects", "level", "name", "state"];
const labelsOf = (report: ReportName) => (report === "tax" ? taxLabels : ["section", "account", "seller", "line"]);

/** Where an amount in a report leads: to its entries, or else to the sale that its row is about. */
export function figureAddress(
  report: ReportName,
  period: Period,
  isConverted: boolean,
  cells: Record<string, SheetCell>,
  column: string,
) {
  const text = (name: string) => z.union([z.string(), z.number().transform(String)]).safeParse(cells[name]).data;
  const row = Object.fromEntries(labelsOf(report).map((name) => [name, text(name)]));
  if (reports[report].partsOf(period, { row, column })) {
    const currency = isConverted ? undefined : text("currency");
    return address(`/books/${report}`, {
      from: period.from ?? undefined,
      through: period.through,
      currency,
      ...row,
      column,
    });
  }
  const subject = text("source") ?? text("stripe_ids")?.split(" ")[0];
  return subject ? address("/search", { q: subject }) : report === "leaks" && address("/import");
}

const partsQuery = z.object({
  column: z.string(),
  currency: api.Amount.shape.currency.optional(),
  late: api.yesOrNo.optional(),
  limit: z.coerce.number().int().min(1).max(50_000).default(100),
  cursor: z.coerce.number().int().min(0).max(1e9).default(0),
});

const partList = (report: ReportName): List => ({
  nouns: ["entry", "entries"],
  filters: [...periodFields, lateFilter],
  headers: [...postedHeaders, "Account", "Amount"],
  batchSize: 50_000,
  async read(desk, { from, through, ...row }) {
    const { column, currency, late, limit, cursor: skipped } = validate(partsQuery, row, "query");
    const days = validate(api.periodQuery, { from, through }, "query");
    const { totals, rows } = await desk.snapshot(async (tx) => {
      const parts = reports[report].partsOf(await resolvePeriod(tx, days, desk.timeZone, tx.now), { row, column });
      if (!parts) throw new Refusal("not_found", "The report has no such figure.");
      return readParts(tx, parts, { currency, late, limit, skipped });
    });
    const cells = await postedCellsFor(
      desk,
      rows.map((part) => part.transaction_id),
    );
    const count = totals.reduce((sum, total) => sum + total.count, 0);
    const sums =
      totals.length > 0 || !currency ? totals.map(formatAmount).join(" and ") : formatAmount(money(0n, currency));
    return {
      data: rows.map((part) => [
        ...cells(part),
        part.account && words(part.account),
        money(part.amountMinor, part.currency),
      ]),
      next_cursor: skipped + limit < count ? String(skipped + limit) : null,
      total_count: count,
      note: html`${sums && html`with a total of <strong>${sums}</strong>`}${!currency && ", before any conversion"}.`,
    };
  },
});

/** The ledger entries that add up to one figure of a report, with the order behind each. */
export const figurePage: PageMaker = async (desk, request) => {
  const report = validate(reportName, request.id, "report");
  const { seller, column = "" } = request.query;
  const name = seller && (await namesFor(desk, [seller]))(seller);
  const labels = labelsOf(report).flatMap(
    (label) => (label === "seller" ? name && name.text : request.query[label]) || [],
  );
  const title = `${reportTitle(report)}: ${[...labels, column].map((label) => label.replaceAll("_", " ")).join(", ")}`;
  return showList(desk, request, partList(report), { title });
};
