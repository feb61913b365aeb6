import { systemClock, validate } from "@moneyspine/core";
import type { Command } from "commander";
import { z } from "zod";
import { examine } from "../doctor/examine.ts";
import { table } from "../output.ts";
import { answer, environmentOf } from "./invocation.ts";

const isOrigin = (value: string) => /^https?:/.test(value) && URL.parse(value)?.origin === value.replace(/\/$/, "");

const doctorOptions = z.object({
  worker: z
    .string()
    .refine(isOrigin, "must be the Worker's origin, such as https://pay.example.com")
    .transform((url) => new URL(url).origin),
});

const labels = { ok: "ok", warning: "WARN", failed: "FAIL", skipped: "skip" };

export function addDoctorCommand(program: Command): void {
  const command = program
    .command("doctor")
    .description("check a running set-up with the core's settings, and say how to mend each fault; exits 1 on one")
    .requiredOption("--worker <url>", "the Worker's public origin");

  command.action(async (options: unknown) => {
    const workerUrl = validate(doctorOptions, options, "options").worker;
    const report = await examine({ environment: environmentOf(command), workerUrl, clock: systemClock });
    const rows = report.checks.flatMap(({ status, name, detail, remedy }) => [
      [labels[status], name, detail],
      ...(remedy === null ? [] : [["", "", `To mend: ${remedy}`]]),
    ]);
    answer(command, report, table([], rows));
    const settingsAreBad = report.checks.some(({ name, status }) => name === "settings" && status === "failed");
    if (!report.healthy) process.exitCode = settingsAreBad ? 2 : 1;
  });
}
