import * as api from "@moneyspine/contract/api";
import { readMaintenance, setMaintenance, validate } from "@moneyspine/core";
import type { Command } from "commander";
import { z } from "zod";
import { answer, operator, withStore } from "./invocation.ts";

export function addMaintenanceCommands(program: Command): void {
  const command = program.command("maintenance").description("stop and start new orders and provisioning");
  const show = (state: z.output<typeof api.Maintenance>) =>
    answer(
      command,
      state,
      state.on
        ? `Maintenance is on${state.hold_payouts ? ", and holds payouts" : ""}: ${state.reason}`
        : "Maintenance is off.",
    );

  command
    .command("status", { isDefault: true })
    .description("say whether maintenance is on")
    .action(async () => show(await withStore(command, ({ db }) => readMaintenance(db))));

  for (const name of ["on", "off"]) {
    const switching = command
      .command(name)
      .description(`switch maintenance ${name}`)
      .option("--reason <text>", "why; buyers are shown it", name === "off" ? "Finished" : undefined)
      .action(async ({ reason, holdPayouts }: { reason?: string; holdPayouts?: boolean }) => {
        const wanted = validate(
          api.setMaintenance.body,
          { on: name === "on", hold_payouts: holdPayouts, reason },
          "options",
        );
        show(await withStore(command, ({ transact }) => transact((tx) => setMaintenance(tx, wanted, operator()))));
      });
    if (name === "on") switching.option("--hold-payouts", "also hold transfer runs and reversals");
  }
}
