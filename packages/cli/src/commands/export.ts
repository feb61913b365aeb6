import { booksSettings, exportJournal, journalFormats, readSettings } from "@moneyspine/core";
import { Option, type Command } from "commander";
import { environmentOf, withStore } from "./invocation.ts";
import { periodOf, withPeriodOptions } from "./period.ts";

export function addExportCommand(program: Command): void {
  const command = withPeriodOptions(program.command("export"))
    .description("write the journal to standard output")
    .addOption(
      new Option("--format <format>", "for a spreadsheet or for hledger")
        .choices(Object.keys(journalFormats))
        .default("csv"),
    );

  command.action(async ({ format }: { format: keyof typeof journalFormats }) => {
    const settings = readSettings(booksSettings, environmentOf(command));
    const request = { ...periodOf(command), format };
    try {
      await withStore(command, (store) => exportJournal(store, settings, request, process.stdout));
    } catch (error) {
      // The reader has had enough, as `head` soon has.
      if (Reflect.get(Object(error), "code") !== "EPIPE") throw error;
    }
  });
}
