import { readSettings, storeSettings } from "@moneyspine/core";
import { describeDrift, migrate, migrationStatus, readMigrations, revertLastMigration } from "@moneyspine/db";
import type { Command } from "commander";
import { table } from "../output.ts";
import { migrationsDirectory } from "../paths.ts";
import { answer, environmentOf } from "./invocation.ts";

export function addMigrateCommands(program: Command): void {
  const command = program.command("migrate").description("apply the pending migrations");
  const target = async () =>
    [
      readSettings(storeSettings, environmentOf(command)).DATABASE_URL,
      await readMigrations(migrationsDirectory),
    ] as const;

  command.action(async () => {
    const applied = await migrate(...(await target()));
    answer(command, { applied }, applied.map((name) => `Applied ${name}.`).join("\n") || "Nothing to apply.");
  });

  command
    .command("status")
    .description("compare the database with this release; exits 1 unless every migration is applied as written")
    .action(async () => {
      const migrations = await migrationStatus(...(await target()));
      const listing = table(
        ["MIGRATION", "STATE"],
        migrations.map(({ name, state }) => [name, state]),
      );
      answer(command, { migrations }, [listing, ...describeDrift(migrations)].join("\n"));
      if (migrations.some(({ state }) => state !== "applied" && state !== "newer")) process.exitCode = 1;
    });

  command
    .command("down")
    .description("revert the newest migration, unless that would destroy financial rows")
    .action(async () => {
      const reverted = await revertLastMigration(...(await target()));
      answer(command, { reverted }, reverted ? `Reverted ${reverted}.` : "Nothing to revert.");
    });
}
