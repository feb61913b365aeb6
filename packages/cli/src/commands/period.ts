import * as api from "@moneyspine/contract/api";
import { validate } from "@moneyspine/core";
import type { Command } from "commander";

export const withPeriodOptions = (command: Command) =>
  command
    .option("--period <span>", "a year, quarter, month or day: 2026, 2026-Q1, 2026-03 or 2026-03-31")
    .option("--from <span>", "start where this starts (default: with the books)")
    .option("--through <span>", "end where this ends (default: today)");

export function periodOf(command: Command) {
  const { period, from, through } = command.opts<Record<string, string | undefined>>();
  return validate(api.periodQuery, { period, from, through }, "options");
}
