import { coreSettings, readSettings } from "@moneyspine/core";
import type { Command } from "commander";
import { readEdgeSettings } from "../edge/settings.ts";
import { startService } from "../service.ts";
import { environmentOf } from "./invocation.ts";
import { stopSignal } from "./stop-signal.ts";

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("run the core for production, and with EDGE_PORT the public routes too");
  command.action(async () => {
    const stopping = stopSignal();
    const environment = environmentOf(command);
    const settings = readSettings(coreSettings, environment);
    const service = await startService(settings, process.stdout, readEdgeSettings(environment, settings));
    await stopping;
    await service.close();
  });
}
