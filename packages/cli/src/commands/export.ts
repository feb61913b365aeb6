import * as api from "@moneyspine/contract/api";
import { booksSettings, exportJournal, journalFormats, readSettings, summaryJournalFile } from "@moneyspine/core";
import { Option, type Command } from "commander";
import { untilReaderLeaves } from "../output.ts";
import { environmentOf, withStore } from "./invocation.ts";
import { queryOf, withCurrencyOption, withPeriodOptions } from "./period.ts";

const isWholeJournal = (format: string): format is keyof typeof journalFormats => format in journalFormats;

export function addExportCommand(program: Command): void {
  const command = withPeriodOptions(program.command("export"))
    .description("write the journal to standard output")
    .addOption(
      new Option(
        "--format <format>",
        "every entry for a spreadsheet or hledger, or a summary for an accounting program",
      )
        .choices([...Object.keys(journalFormats), ...api.accountingPrograms])
        .default("csv"),
    );
  withCurrencyOption(command.optionsGroup("For a summary:"))
    .option("--by <unit>", "an entry for each day or each payout (default: day)")
    .option("--tax-rate <name>", 'Xero: its name for the rate that adds no tax (default: "Tax Exempt")')
    .option("--consultant <number>", "DATEV: the Beraternummer")
    .option("--client <number>", "DATEV: the Mandantennummer")
    .option("--fiscal-year-start <month>", "DATEV: from 1 to 12 (default: 1)")
    .option("--account-length <digits>", "DATEV: the length of ledger account numbers (default: 4)");

  command.action(async ({ format, ...options }: { format: string }) => {
    const settings = readSettings(booksSettings, environmentOf(command));
    if (isWholeJournal(format)) {
      const request = { ...queryOf(api.periodQuery, options), format };
      return untilReaderLeaves(withStore(command, (store) => exportJournal(store, settings, request, process.stdout)));
    }
    const query = queryOf(api.getSummaryJournalCsv.query, { ...options, format });
    process.stdout.write(await withStore(command, (store) => summaryJournalFile(store, settings, query)));
  });
}
