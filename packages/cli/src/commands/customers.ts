import * as api from "@moneyspine/contract/api";
import { eraseCustomer, exportCustomer, toJson, validate } from "@moneyspine/core";
import type { Command } from "commander";
import { answer, operator, withCore, withStore } from "./invocation.ts";

export function addCustomerCommands(program: Command): void {
  const customers = program.command("customers").description("answer a customer's request about their data");

  customers
    .command("export <id>")
    .description("print, as JSON, all that is stored about the customer with this id of the shop's")
    .action(async (id: string) => {
      const exported = await withCore(customers, (core) => exportCustomer(core, id, operator()));
      answer(customers, exported, toJson(exported, 2));
    });

  customers
    .command("erase <id>")
    .description("erase who the customer is, for good; exits 1 while they have open business")
    .requiredOption("--reason <text>", "why, for the audit trail, which is kept: do not name them")
    .action(async (id: string, options: unknown) => {
      const { reason } = validate(api.eraseCustomer.body, options, "options");
      const erased = await withStore(customers, ({ transact }) =>
        transact((tx) => eraseCustomer(tx, id, { actor: operator(), reason })),
      );
      answer(customers, erased, `Erased. Their orders remain, under ${erased.external_id}.`);
    });
}
