import * as api from "@moneyspine/contract/api";
import { booksSettings, readRestore, readSettings, resumeAfterRestore, validate } from "@moneyspine/core";
import { formatMoney, money } from "@moneyspine/money";
import type { Command } from "commander";
import { table } from "../output.ts";
import { answer, environmentOf, operator, withCore, withStore } from "./invocation.ts";

export function addRestoreCommands(program: Command): void {
  const command = program.command("restore").description("go on after the database was restored from a backup");
  const holding = "Payouts, reversals and renewals are held.";

  command
    .command("status", { isDefault: true })
    .description("list what Stripe has and the database had lost; exits 1 while money is held")
    .option("--cursor <id>", "go on after this object")
    .action(async (options: object) => {
      const query = validate(api.getRestore.query, { ...options, limit: "100" }, "options");
      const restore = await withStore(command, ({ db }) =>
        readRestore({ db, settings: readSettings(booksSettings, environmentOf(command)) }, query),
      );
      const rows = restore.data.map((lost) => [
        lost.id,
        lost.type,
        lost.order_id ?? "",
        formatMoney(money(lost.amount_minor, lost.currency)),
        lost.state,
      ]);
      const paragraphs = [
        rows.length > 0 && table(["AT STRIPE", "TYPE", "ORDER", "AMOUNT", "STATE"], rows),
        restore.next_cursor && `There are more: add --cursor ${restore.next_cursor}`,
        restore.holding
          ? `${holding} \`moneyspine restore resume --reason TEXT\` lets them go on.`
          : "Nothing is held.",
      ];
      answer(command, restore, paragraphs.filter(Boolean).join("\n\n"));
      if (restore.holding) process.exitCode = 1;
    });

  command
    .command("resume")
    .description("let payouts, reversals and renewals go on")
    .option("--reason <text>", "what was checked")
    .action(async (options: object) => {
      const { reason } = validate(api.resumeAfterRestore.body, options, "options");
      const restore = await withCore(command, (core) => resumeAfterRestore(core, { actor: operator(), reason }));
      answer(
        command,
        restore,
        restore.holding ? `${holding} More was found: see \`moneyspine restore status\`.` : "Nothing is held.",
      );
      if (restore.holding) process.exitCode = 1;
    });
}
