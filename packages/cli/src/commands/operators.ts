import { operatorRoles } from "@moneyspine/contract";
import {
  addOperator,
  coreSettings,
  listOperators,
  operatorName,
  readSettings,
  removeOperator,
  resetOperator,
  signInLink,
  validate,
  type Store,
  type Tx,
} from "@moneyspine/core";
import type { Command } from "commander";
import { z } from "zod";
import { fields, table } from "../output.ts";
import { answer, environmentOf, operator, withStore } from "./invocation.ts";

const role = z.enum(operatorRoles, { error: `must be ${operatorRoles.join(" or ")}` });
const shownOnce = "Only a hash is stored, so the password cannot be shown again.";

export function addOperatorCommands(program: Command): void {
  const operators = program.command("operators").description("manage who may sign in to the console");
  const change = <T>(work: (tx: Tx, store: Store) => Promise<T>) =>
    withStore(operators, (store) => store.transact((tx) => work(tx, store)));
  const named = (name: string) => validate(operatorName, name, "name");

  operators
    .command("add <name>")
    .description("add a person and show their password, once")
    .requiredOption("--role <role>", "viewer only reads; operator also acts")
    .action(async (name: string, options: { role: string }) => {
      const wanted = { name: named(name), role: validate(role, options.role, "--role") };
      const added = await change((tx, { random }) => addOperator(tx, random, wanted, operator()));
      answer(operators, added, `${fields(added)}\n\n${shownOnce}`);
    });

  operators
    .command("reset <name>")
    .description("give a person a new password and end their sessions; this also brings back one who was removed")
    .option("--role <role>", "their role from now on")
    .action(async (name: string, options: { role?: string }) => {
      const wanted = { name: named(name), role: validate(role.optional(), options.role, "--role") };
      const reset = await change((tx, { random }) => resetOperator(tx, random, wanted, operator()));
      answer(operators, reset, `${fields(reset)}\n\n${shownOnce}`);
    });

  operators
    .command("remove <name>")
    .description("shut a person out, at once")
    .action(async (name: string) => {
      const removed = await change((tx) => removeOperator(tx, named(name), operator()));
      answer(operators, removed, `Removed ${removed.name}.`);
    });

  operators
    .command("list")
    .description("list the people")
    .action(async () => {
      const data = await withStore(operators, ({ db }) => listOperators(db));
      answer(
        operators,
        { data },
        table(
          ["NAME", "ROLE", "ADDED", "REMOVED"],
          data.map((row) => [row.name, row.role, row.created_at, row.removed_at]),
        ),
      );
    });

  operators
    .command("link <name>")
    .description("print a link that signs a person in, for ten minutes")
    .action(async (name: string) => {
      const { CONSOLE_ORIGIN, PORT } = readSettings(coreSettings, environmentOf(operators));
      const link = { name: named(name), origin: CONSOLE_ORIGIN ?? `http://127.0.0.1:${PORT}`, lifeSeconds: 600 };
      const url = await change((tx, { random }) => signInLink(tx, random, link, operator()));
      answer(operators, { url }, url);
    });
}
