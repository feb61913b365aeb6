import { Refusal } from "@moneyspine/contract";
import { describeError, SettingsError, toJson } from "@moneyspine/core";
import { MigrationError } from "@moneyspine/db";
import { Command, CommanderError } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { SetupError } from "../bin/run.js";
import { addBooksCommands } from "./commands/books.ts";
import { addCheckCommand } from "./commands/check.ts";
import { addCustomerCommands } from "./commands/customers.ts";
import { addDevCommand } from "./commands/dev.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addEventCommands } from "./commands/events.ts";
import { addExportCommand } from "./commands/export.ts";
import { addImportCommand } from "./commands/import.ts";
import { dataDirectory, leaveImportFolder, useImportFolder, wantsJson } from "./commands/invocation.ts";
import { addInvoiceCommands } from "./commands/invoices.ts";
import { addKeyCommands } from "./commands/keys.ts";
import { addMaintenanceCommands } from "./commands/maintenance.ts";
import { addMigrateCommands } from "./commands/migrate.ts";
import { addOperatorCommands } from "./commands/operators.ts";
import { addPayoutCommands } from "./commands/payouts.ts";
import { addPriceCommands } from "./commands/prices.ts";
import { addReconcileCommand } from "./commands/reconcile.ts";
import { addRestoreCommands } from "./commands/restore.ts";
import { addRolesCommand } from "./commands/roles.ts";
import { addSealCommands } from "./commands/seal.ts";
import { addSecretCommands } from "./commands/secrets.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addSimulateCommand } from "./commands/simulate.ts";
import { addSubscriptionCommands } from "./commands/subscriptions.ts";
import { addWritesCommands } from "./commands/writes.ts";
import { isImportFolder } from "./import/folder.ts";
import { printable } from "./output.ts";

const program = new Command("moneyspine")
  .description(manifest.description)
  .version(manifest.version)
  .option("--data <directory>", "the data folder of `dev` or `import`, from which other commands take their settings")
  .option("--json", "answer in JSON")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

program.hook("preAction", async (_, command) => {
  const directory = dataDirectory(program);
  if (directory === undefined || command.name() === "import" || !isImportFolder(directory)) return;
  if (command.name() === "dev")
    throw new SettingsError(`--data: ${directory} belongs to an import. Give \`dev\` another folder.`);
  await useImportFolder(directory);
});

addDevCommand(program);
addImportCommand(program);
addWritesCommands(program);
addServeCommand(program);
addMigrateCommands(program);
addRolesCommand(program);
addDoctorCommand(program);
addKeyCommands(program);
addOperatorCommands(program);
addEventCommands(program);
addReconcileCommand(program);
addRestoreCommands(program);
addCheckCommand(program);
addBooksCommands(program);
addExportCommand(program);
addInvoiceCommands(program);
addSealCommands(program);
addSimulateCommand(program);
addPayoutCommands(program);
addPriceCommands(program);
addSubscriptionCommands(program);
addMaintenanceCommands(program);
addSecretCommands(program);
addCustomerCommands(program);

/** A refusal or a failure exits 1, and misuse exits 2. */
function explain(error: unknown): { exitCode: number; code: string; message: string } {
  if (error instanceof SettingsError) return { exitCode: 2, code: "invalid_settings", message: error.message };
  if (error instanceof MigrationError) return { exitCode: 1, code: "migration_refused", message: error.message };
  if (error instanceof SetupError) return { exitCode: 1, code: "setup_failed", message: error.message };
  if (error instanceof Refusal) {
    return { exitCode: error.code === "invalid_request" ? 2 : 1, code: error.code, message: error.message };
  }
  return { exitCode: 1, code: "failed", message: describeError(error) };
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has printed its help or its complaint.
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    const { exitCode, ...failure } = explain(error);
    if (wantsJson(program)) console.log(toJson({ error: failure }, 2));
    console.error(printable(failure.message));
    process.exitCode = exitCode;
  }
} finally {
  await leaveImportFolder();
}
