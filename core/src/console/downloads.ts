import * as api from "@moneyspine/contract/api";
import { Hono } from "hono";
import type { Context } from "hono";
import { resolvePeriod } from "../ledger/periods/period.ts";
import type { Period } from "../ledger/periods/period.ts";
import { sellerWithId } from "../marketplace/search.ts";
import { validate } from "../platform/http/input.ts";
import { reports } from "../reports/catalogue.ts";
import { toCsv } from "../reports/spreadsheet.ts";
import type { ConsoleEnv } from "./desk.ts";
import { reportName } from "./pages/books.ts";
import { filledIn } from "./view/parts.ts";

function attachment(c: Context, name: string, { from, through }: Period, csv: string): Response {
  return c.body(csv, 200, {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${name}_${from ?? "start"}_${through}.csv"`,
  });
}

/** The API's files, for somebody who has a session and no key. */
export function downloadRoutes(): Hono<ConsoleEnv> {
  return new Hono<ConsoleEnv>()
    .get("/reports/:name", async (c) => {
      const { desk } = c.var;
      const name = validate(reportName, c.req.param("name"), "report");
      const span = validate(reports[name].json.query, filledIn(c.req.query()), "query");
      const { report, rows } = await reports[name].read(desk, desk.settings, span);
      return attachment(c, name, report.period, toCsv(rows));
    })
    .get("/invoices/:id/:format{pdf|xml}", async (c) => {
      const { id, format } = c.req.param();
      const { ask } = c.var.desk;
      const endpoint = format === "pdf" ? api.getInvoicePdf : api.getInvoiceXml;
      const { number } = await ask(api.getInvoice, { params: { id } });
      return c.body(await ask(endpoint, { params: { id } }), 200, {
        "content-type": endpoint.mediaType,
        "content-disposition": `attachment; filename="${number}.${format}"`,
      });
    })
    .get("/statements/:id", async (c) => {
      const { desk } = c.var;
      const { currency, ...span } = filledIn(c.req.query());
      const seller = await sellerWithId(desk.db, validate(api.text(255), c.req.param("id"), "id"));
      const period = await resolvePeriod(
        desk.db,
        validate(api.periodQuery, span, "query"),
        desk.timeZone,
        desk.clock.now(),
      );
      const csv = await desk.ask(api.getStatementCsv, {
        params: { external_id: seller.externalId },
        query: { currency, from: period.starts_at?.toISOString(), until: period.ends_at.toISOString() },
      });
      return attachment(c, `statement_${seller.id}`, period, csv);
    });
}
