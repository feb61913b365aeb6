import * as api from "@moneyspine/contract/api";
import { readSealHead, sealLedger, validate, verifySeal } from "@moneyspine/core";
import type { Command } from "commander";
import { showChecks } from "./check.ts";
import { answer, withStore } from "./invocation.ts";

export function addSealCommands(program: Command): void {
  const command = program.command("seal").description("export and compare the head of the ledger's hash chain");

  command
    .command("head")
    .description("seal what is waiting, and print the head; keep it outside this database")
    .action(async () => {
      const latest = await withStore(command, async (store) => {
        await sealLedger(store);
        return readSealHead(store.db);
      });
      answer(command, latest, latest.head);
    });

  command
    .command("verify")
    .description("hash the ledger again and compare it with an earlier head; exits 1 if they differ")
    .argument("<head>", "as `seal head` printed it")
    .action(async (given: string) => {
      const { head } = validate(api.verifySeal.query, { head: given.trim() }, "head");
      showChecks(command, await withStore(command, (store) => verifySeal(store, head)));
    });
}
