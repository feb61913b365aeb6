import { PassThrough, Readable } from "node:stream";
import * as api from "@moneyspine/contract/api";
import { html } from "hono/html";
import { z } from "zod";
import { resolvePeriod } from "../../ledger/periods/period.ts";
import { validate } from "../../platform/http/input.ts";
import { exportJournal } from "../../reports/journal/export.ts";
import type { Desk } from "../desk.ts";
import { periodFields, type Field } from "../view/form.ts";
import { textFilter, underFilters, type PageMaker } from "../view/page.ts";
import { periodFileName } from "../view/page.ts";

const fields: Field[] = [
  {
    name: "format",
    label: "Format",
    choices: {
      csv: "Every entry, as CSV",
      hledger: "Every entry, for hledger",
      xero: "Summary for Xero",
      quickbooks: "Summary for QuickBooks",
      datev: "Summary for DATEV",
    },
  },
  ...periodFields,
  { name: "by", label: "Sum by", choices: { "": "Day", payout: "Payout" } },
  { ...textFilter("currency", "Summary's currency"), placeholder: "EUR" },
  textFilter("consultant", "DATEV consultant"),
  textFilter("client", "DATEV client"),
];

/** A failure halfway breaks the download off, so a short file never looks whole. */
function streamed(desk: Desk, query: Parameters<typeof exportJournal>[2]): ReadableStream {
  const body = new PassThrough();
  exportJournal(desk, desk.settings, query, body).then(
    () => body.end(),
    (error: unknown) => {
      desk.log.warn({ error }, "a download of the journal was broken off");
      body.destroy(new Error("The export failed"));
    },
  );
  return Readable.toWeb(body) as ReadableStream;
}

export const exportPage: PageMaker = (desk, request) => {
  const submit = html`<button class="primary" name="download" value="yes">Download</button>`;
  return underFilters(request, { title: "Export the journal", fields, submit }, async () => {
    if (!request.wantsFile)
      return { body: html`<p>A summary has one journal entry for each day or payout, in one currency.</p>` };
    const { from, through, format: chosen = "csv", currency } = request.query;
    const days = validate(api.periodQuery, { from, through }, "query");
    const period = await resolvePeriod(desk.db, days, desk.timeZone, desk.clock.now());
    const format = z.enum(["csv", "hledger"]).safeParse(chosen).data;
    if (format === "csv")
      return { fileName: periodFileName("journal", period), content: streamed(desk, { ...days, format }) };
    if (format) {
      const fileName = periodFileName("journal", period, "journal");
      return { fileName, mediaType: "text/plain; charset=utf-8", content: streamed(desk, { ...days, format }) };
    }
    const content = await desk.ask(api.getSummaryJournalCsv, {
      query: { ...request.query, currency: currency?.toUpperCase() },
    });
    return { fileName: periodFileName(chosen === "datev" ? "EXTF_journal" : chosen, period), content };
  });
};
