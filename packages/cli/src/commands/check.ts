import { allChecks, runChecks, type CheckReport } from "@moneyspine/core";
import type { Command } from "commander";
import { answer, withStore } from "./invocation.ts";

export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("verify every rule that can be read from stored data; exits 1 on a fault");

  command.action(async () =>
    showChecks(command, await withStore(command, (store) => runChecks(store, allChecks(store)))),
  );
}

export function showChecks(command: Command, report: CheckReport): void {
  const lines = report.checks.flatMap(({ name, fault_count: total, faults }) => [
    `${total === 0 ? "ok  " : "FAIL"}  ${name}`,
    ...faults.map(({ subject, detail }) => `        ${subject}: ${detail}`),
    ...(total > faults.length ? [`        and ${total - faults.length} more`] : []),
  ]);
  answer(command, report, lines.join("\n"));
  if (!report.clean) process.exitCode = 1;
}
