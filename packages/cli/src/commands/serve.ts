import { coreSettings, readSettings } from "@moneyspine/core";
import type { Command } from "commander";
import { startService } from "../service.ts";
import { environmentOf } from "./invocation.ts";
import { stopSignal } from "./stop-signal.ts";

export function addServeCommand(program: Command): void {
  const command = program.command("serve").description("run the core alone, for production");
  command.action(async () => {
    const stopping = stopSignal();
    const service = await startService(readSettings(coreSettings, environmentOf(command)), process.stdout);
    await stopping;
    await service.close();
  });
}
