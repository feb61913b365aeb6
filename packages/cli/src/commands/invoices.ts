import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import * as api from "@moneyspine/contract/api";
import {
  booksSettings,
  everyInvoice,
  invoicePdf,
  invoiceXml,
  issueDue,
  readSettings,
  SettingsError,
  toJson,
} from "@moneyspine/core";
import { Option, type Command } from "commander";
import { untilReaderLeaves } from "../output.ts";
import { answer, environmentOf, withStore } from "./invocation.ts";
import { queryOf, withPeriodOptions } from "./period.ts";

const writers = { json: (invoice: api.Invoice) => `${toJson(invoice)}\n`, pdf: invoicePdf, xml: invoiceXml };

export function addInvoiceCommands(program: Command): void {
  const command = program.command("invoices").description("issue and export invoices and credit notes");
  const settings = () => readSettings(booksSettings, environmentOf(command));

  command
    .command("issue")
    .description("issue what is due now; exits 1 if a seller's legal details are missing")
    .action(async () => {
      const { issuedCount, waitingFor } = await withStore(command, (store) =>
        issueDue(store, settings().BUSINESS_TIME_ZONE),
      );
      const waiting = waitingFor.length > 0 ? `\nWaiting for the legal details of: ${waitingFor.join(", ")}` : "";
      answer(command, { issued_count: issuedCount, waiting_for: waitingFor }, `Issued: ${issuedCount}${waiting}`);
      if (waitingFor.length > 0) process.exitCode = 1;
    });

  withPeriodOptions(command.command("export").description("write the documents that were issued in a period"))
    .addOption(new Option("--format <format>", "what to write").choices(Object.keys(writers)).default("json"))
    .option("--to <directory>", "write a file for each, named by its number (default: JSON lines to standard output)")
    .option("--seller <id>", "only those in this seller's name, and those for their commission")
    .option("--customer <id>", "only this customer's")
    .action(async ({ format, to, ...options }: { format: keyof typeof writers; to?: string }) => {
      if (to === undefined && format !== "json") throw new SettingsError(`--to: is needed for ${format}`);
      const filters = queryOf(api.invoiceFilters, options);
      await withStore(command, async (store) => {
        const invoices = everyInvoice({ db: store.db, settings: settings() }, filters);
        if (to === undefined) return untilReaderLeaves(pipeline(jsonLines(invoices), process.stdout, { end: false }));

        await mkdir(to, { recursive: true });
        let count = 0;
        for await (const invoice of invoices) {
          await writeFile(join(to, `${invoice.number}.${format}`), await writers[format](invoice));
          count += 1;
        }
        answer(command, { written_count: count }, `Written to ${to}: ${count}`);
      });
    });
}

async function* jsonLines(invoices: AsyncIterable<api.Invoice>): AsyncGenerator<string> {
  for await (const invoice of invoices) yield writers.json(invoice);
}
