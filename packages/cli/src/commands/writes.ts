import * as api from "@moneyspine/contract/api";
import { enableWrites, readsOnly, validate } from "@moneyspine/core";
import type { Command } from "commander";
import { answer, operator, withStore } from "./invocation.ts";

export function addWritesCommands(program: Command): void {
  const command = program
    .command("writes")
    .description("see or change whether a database that `import` made only reads from Stripe");
  const show = (readOnly: boolean) =>
    answer(
      command,
      { read_only: readOnly },
      readOnly ? "Writes are off: Stripe is sent nothing but reads." : "Writes are on.",
    );

  command
    .command("status", { isDefault: true })
    .description("say whether writes are on")
    .action(async () => show(await withStore(command, ({ db }) => readsOnly(db))));

  command
    .command("on")
    .description("let `serve` sell, pay, refund and renew from now on")
    .option("--reason <text>", "for the audit trail")
    .action(async (options: object) => {
      const { reason } = validate(api.enableWrites.body, options, "options");
      await withStore(command, ({ transact }) => transact((tx) => enableWrites(tx, { actor: operator(), reason })));
      show(false);
    });
}
