import * as api from "@moneyspine/contract/api";
import {
  booksSettings,
  closeBooks,
  listCloses,
  readOpenItems,
  readSettings,
  recountCheckpoints,
  reports,
  setExchangeRate,
  toCsv,
  validate,
  type Cell,
} from "@moneyspine/core";
import { formatMoney, money, toDecimal, type Money } from "@moneyspine/money";
import { Argument, type Command } from "commander";
import type { z } from "zod";
import { table } from "../output.ts";
import { answer, environmentOf, operator, withStore } from "./invocation.ts";
import { queryOf, withCurrencyOption, withPeriodOptions } from "./period.ts";

export function addBooksCommands(program: Command): void {
  const command = program.command("books").description("read the accountant's reports, and close periods");
  const settings = () => readSettings(booksSettings, environmentOf(command));

  const report = withCurrencyOption(
    withPeriodOptions(command.command("report").description("show a report on a period")),
  )
    .addArgument(new Argument("<name>", "which report").choices(Object.keys(reports)))
    .option("--csv", "write it for a spreadsheet");
  report.action(async (name: keyof typeof reports, { csv, ...options }: { csv?: boolean }) => {
    const [books, query] = [settings(), queryOf(reports[name].json.query, options)];
    const read = await withStore(command, (store) => reports[name].read(store, books, query));
    if (csv) process.stdout.write(toCsv(read.rows, read.report.period.time_zone));
    else answer(command, read.report, `${describePeriod(read.report.period)}\n\n${aligned(read.rows)}`);
  });

  command
    .command("close")
    .description("close the books for good; what comes late then lands in the open period")
    .argument("<through>", "the last year, quarter, month or day to close, such as 2026-03")
    .option("--reason <text>", "for the audit trail")
    .option("--dry-run", "list what is still open, and close nothing")
    .action(async (through: string, { dryRun, ...options }: { dryRun?: boolean }) => {
      const request = validate(api.closeBooks.body, { through, ...options }, "options");
      const timeZone = settings().BUSINESS_TIME_ZONE;
      if (dryRun) {
        const open = await withStore(command, ({ snapshot }) => snapshot((tx) => readOpenItems(tx, through, timeZone)));
        return answer(command, { open_items: open }, describeOpenItems(open).join("\n\n") || "Nothing is open.");
      }
      const close = await withStore(command, (store) => closeBooks(store, request, timeZone, operator()));
      const closed = `The books are closed through ${close.through} in ${close.time_zone}.`;
      answer(command, close, [closed, ...describeOpenItems(close.open_items)].join("\n\n"));
    });

  command
    .command("rate")
    .description("give an exchange rate for each day of a period, such as: USD EUR 2026-03 0.92")
    .argument("<currency>")
    .argument("<reporting-currency>")
    .argument("<period>", "a year, quarter, month or day")
    .argument("<rate>", "what one unit of the first is worth in the second")
    .action(async (currency: string, into: string, period: string, rate: string) => {
      const given = validate(api.setExchangeRate.body, { currency, reporting_currency: into, period, rate }, "options");
      const saved = await withStore(command, ({ transact }) =>
        transact((tx) => setExchangeRate(tx, given, operator())),
      );
      answer(command, saved, `In ${period}, 1 ${currency} is ${rate} ${into}.`);
    });

  command
    .command("closes")
    .description("list the closes, latest first")
    .action(async () => {
      const data = await withStore(command, ({ db }) => listCloses(db));
      const rows = data.map((close) => [close.through, close.time_zone, close.closed_at]);
      answer(
        command,
        { data },
        rows.length > 0 ? table(["THROUGH", "TIME ZONE", "CLOSED AT"], rows) : "No period is closed.",
      );
    });

  command
    .command("recount")
    .description("count the balance checkpoints again from the ledger's entries")
    .action(async () => {
      await withStore(command, ({ transact }) => transact(recountCheckpoints));
      answer(command, { recounted: true }, "The checkpoints have been counted again.");
    });
}

const describePeriod = ({ from, through, time_zone: timeZone, closed }: z.output<typeof api.Period>) =>
  `${from ?? "Everything"} through ${through} in ${timeZone}, ${closed ? "closed" : "still open"}`;

const describeOpenItems = (open: z.output<typeof api.OpenItems>) =>
  Object.entries(open)
    .filter(([, { count }]) => count > 0)
    .map(([name, { count, items }]) => {
      const rows = items.map((item) => [item.id, formatMoney(money(item.amount_minor, item.currency))]);
      return `Still open, ${name.replace("_", " ")}: ${count}\n${table([], rows, { rightFrom: 1 })}`;
    });

const isAmount = (cell: Cell): cell is Money => typeof cell === "object" && cell !== null && "amountMinor" in cell;

function aligned([header = [], ...rows]: Cell[][]): string {
  const written = (cell: Cell) =>
    isAmount(cell) ? toDecimal(cell) : cell instanceof Date ? cell.toISOString() : String(cell ?? "");
  return table(
    header.map((cell) => written(cell).toUpperCase().replaceAll("_", " ")),
    rows.map((row) => row.map(written)),
    { rightFrom: rows[0]?.findIndex(isAmount) },
  );
}
