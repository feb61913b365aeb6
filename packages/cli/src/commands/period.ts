import { validate } from "@moneyspine/core";
import type { Command } from "commander";
import type { z } from "zod";

export const withPeriodOptions = (command: Command) =>
  command
    .option("--period <span>", "a year, quarter, month or day: 2026, 2026-Q1, 2026-03 or 2026-03-31")
    .option("--from <span>", "start where this starts (default: with the books)")
    .option("--through <span>", "end where this ends (default: today)")
    .option("--until <span>", "or end where this starts");

export const withCurrencyOption = (command: Command) =>
  command.option("--currency <code>", "convert every amount to this reporting currency");

/** The options that were given, checked by the API's schema for them. `--tax-rate` is its `tax_rate`. */
export function queryOf<Schema extends z.ZodType>(schema: Schema, options: object): z.output<Schema> {
  const given = Object.entries(options).map(([name, value]): [string, unknown] => [
    name.replaceAll(/[A-Z]/g, (initial) => `_${initial.toLowerCase()}`),
    value,
  ]);
  return validate(schema, Object.fromEntries(given), "options");
}
