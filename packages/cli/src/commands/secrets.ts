import { resealSecrets } from "@moneyspine/core";
import type { Command } from "commander";
import { answer, operator, withCore } from "./invocation.ts";

export function addSecretCommands(program: Command): void {
  const command = program
    .command("secrets")
    .description("look after stored secrets")
    .command("rotate")
    .description("seal them again under APP_DATA_ENCRYPTION_KEY, so that the previous key can go");

  command.action(async () => {
    const resealed = await withCore(command, (core) =>
      core.transact((tx) => resealSecrets(tx, core.settings, operator())),
    );
    answer(command, { resealed }, `Sealed ${resealed} secrets again. APP_DATA_ENCRYPTION_KEY_PREVIOUS can be removed.`);
  });
}
