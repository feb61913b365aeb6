import * as api from "@moneyspine/contract/api";
import { reconcile } from "@moneyspine/core";
import { formatMoney, money } from "@moneyspine/money";
import type { Command } from "commander";
import { z } from "zod";
import { table } from "../output.ts";
import { answer, withCore } from "./invocation.ts";

export function addReconcileCommand(program: Command): void {
  const command = program
    .command("reconcile")
    .description("compare the books with Stripe and repair what lost events caused; exits 1 on a break")
    .option("--full", "read all of Stripe's history again, not only what is new");

  command.action(async ({ full }: { full?: boolean }) => {
    let shownAt = 0;
    const run = await withCore(command, (core) =>
      reconcile(core, {
        full,
        onProgress({ stage, read, imported, repaired }) {
          if (Date.now() - shownAt < 1000 || stage === "finished") return;
          shownAt = Date.now();
          console.error(`${stage}: ${read} read, ${imported} imported, ${repaired} repaired`);
        },
      }),
    );
    answer(command, run, describeReconciliation(run));
    if (!run.report?.clean) process.exitCode = 1;
  });
}

export function describeReconciliation({
  report,
  read,
  imported,
  repaired,
}: z.output<typeof api.Reconciliation>): string {
  if (!report) return "The run has not finished.";
  const amount = (amountMinor: bigint, currency: string) => formatMoney(money(amountMinor, currency));
  const balances = report.balances.map(({ currency, stripe_minor: stripe, ledger_minor: ledger }) =>
    [stripe, ledger, stripe - ledger].map((minor) => amount(minor, currency)),
  );
  const breaks = report.breaks.map((found) => [
    found.object_id,
    found.kind,
    amount(found.amount_minor, found.currency),
    `${Math.floor(found.age_seconds / 3600)} h`,
    found.detail,
  ]);
  const tallies = (label: string, tally: typeof report.suspense) =>
    tally.map((part) => `${label}: ${amount(part.amount_minor, part.currency)} in ${part.count}`);

  return [
    table(["AT STRIPE", "IN THE LEDGER", "DIFFERENCE"], balances, { rightFrom: 0 }),
    [
      `Read ${read} balance transactions, imported ${imported} and repaired ${repaired}.`,
      ...tallies("In transit", report.in_transit),
      ...tallies("In suspense", report.suspense),
    ].join("\n"),
    report.clean
      ? "The books tie to Stripe."
      : `${table(["OBJECT", "BREAK", "AMOUNT", "AGE", "DETAIL"], breaks)}\n\nBreaks: ${report.break_count}`,
  ].join("\n\n");
}
