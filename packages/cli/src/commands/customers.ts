import * as api from "@moneyspine/contract/api";
import { eraseCustomer, eraseGuest, exportCustomer, exportGuest, toJson, validate } from "@moneyspine/core";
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

  addGuestCommands(program);
}

function addGuestCommands(program: Command): void {
  const guests = program.command("guests").description("answer the same requests from somebody who has no account");

  guests
    .command("export <email>")
    .description("print, as JSON, all that is stored about the guests' orders with this address")
    .action(async (written: string) => {
      const { email } = validate(api.exportGuest.body, { email: written }, "arguments");
      const exported = await withCore(guests, (core) => exportGuest(core, email, operator()));
      answer(guests, exported, toJson(exported, 2));
    });

  guests
    .command("erase <email>")
    .description("erase who the guest is, for good; exits 1 while they have open business")
    .requiredOption("--reason <text>", "why, for the audit trail, which is kept: do not name them")
    .action(async (written: string, options: object) => {
      const { email, reason } = validate(api.eraseGuest.body, { email: written, ...options }, "options");
      const erased = await withStore(guests, ({ transact }) =>
        transact((tx) => eraseGuest(tx, email, { actor: operator(), reason })),
      );
      answer(guests, erased, `Erased. Their orders remain, under ${erased.external_id}.`);
    });
}
