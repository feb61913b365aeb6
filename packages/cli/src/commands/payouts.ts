import { requireSeller, runPayouts } from "@moneyspine/core";
import { formatMoney, money } from "@moneyspine/money";
import type { Command } from "commander";
import { table } from "../output.ts";
import { answer, withCore } from "./invocation.ts";

export function addPayoutCommands(program: Command): void {
  const command = program
    .command("payouts")
    .description("pay sellers")
    .command("run")
    .description(
      "transfer what is released; exits 1 if Stripe refused a transfer or did not answer, or after a restore",
    )
    .option("--seller <id>", "only this seller, by the shop's own id")
    .option("--dry-run", "say what would be transferred, and move nothing");

  command.action(async ({ seller, dryRun = false }: { seller?: string; dryRun?: boolean }) => {
    const results = await withCore(command, async (core) => {
      const sellerId = seller === undefined ? undefined : (await requireSeller(core.db, seller, "--seller")).id;
      return runPayouts(core, { sellerId, dryRun });
    });
    const rows = results.map(({ currency, ...result }) => [
      result.seller,
      formatMoney(money(result.payable_minor, currency)),
      formatMoney(money(result.transferred_minor, currency)),
      [result.hold_reason, result.detail].filter(Boolean).join(": "),
    ]);
    answer(
      command,
      { dry_run: dryRun, results },
      rows.length > 0 ? table(["SELLER", "PAYABLE", "TRANSFERRED", "HELD"], rows) : "Nothing is released.",
    );
    if (
      results.some(({ hold_reason: reason }) =>
        ["refused", "unanswered", "unreadable", "restored"].includes(reason ?? ""),
      )
    )
      process.exitCode = 1;
  });
}
