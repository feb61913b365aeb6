import { readSettings, storeSettings, validate } from "@moneyspine/core";
import { grantRoles, passwordSettings, type GrantedRole } from "@moneyspine/db";
import type { Command } from "commander";
import { z } from "zod";
import { table } from "../output.ts";
import { answer, environmentOf } from "./invocation.ts";

const roleName = z
  .string()
  .regex(/^(?!pg_|public$|none$)[a-z_][a-z0-9_]{0,62}$/, "must be a role's name in lower-case letters, digits and _");

const roleNames = z
  .object({ core: roleName, worker: roleName })
  .refine(({ core, worker }) => core !== worker, { path: ["worker"], error: "must differ from the core's role" });

// These need no escaping in a connection string.
const password = z
  .string()
  .regex(/^[\w.~-]{24,128}$/, "must be 24 to 128 letters, digits or ._~-, as from `openssl rand -hex 24`")
  .optional();

const settings = storeSettings.extend({ [passwordSettings.core]: password, [passwordSettings.worker]: password });

const outcome = (role: GrantedRole) =>
  role.created ? "created" : role.password_set ? "rights and password set" : "rights set";

export function addRolesCommand(program: Command): void {
  const command = program
    .command("roles")
    .description("make the core's and the Worker's database roles, with no more rights than each needs")
    .option("--core <name>", `the core's role, whose password is ${passwordSettings.core}`, "moneyspine_core")
    .option("--worker <name>", `the Worker's role, whose password is ${passwordSettings.worker}`, "moneyspine_worker");

  command.action(async (options: unknown) => {
    const names = validate(roleNames, options, "options");
    const given = readSettings(settings, environmentOf(command));
    const roles = await grantRoles(given.DATABASE_URL, {
      core: { name: names.core, password: given[passwordSettings.core] },
      worker: { name: names.worker, password: given[passwordSettings.worker] },
    });
    const rows = roles.map((role) => [role.name, role.purpose, outcome(role)]);
    answer(command, { roles }, table(["ROLE", "FOR", "DONE"], rows));
  });
}
