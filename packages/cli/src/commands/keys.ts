import { scopes } from "@moneyspine/contract";
import { text } from "@moneyspine/contract/api";
import { createApiKey, listApiKeys, revokeApiKey, validate } from "@moneyspine/core";
import type { Command } from "commander";
import { z } from "zod";
import { fields, table } from "../output.ts";
import { answer, operator, withStore } from "./invocation.ts";

const newKey = z.object({
  name: text(100),
  scopes: z
    .array(z.string())
    .transform((given) => [...new Set(given.flatMap((list) => list.split(",")))])
    .pipe(z.array(z.enum(scopes))),
});

export function addKeyCommands(program: Command): void {
  const keys = program.command("keys").description("manage API keys");

  keys
    .command("create")
    .description("make a key and show its secret, once")
    .requiredOption("--name <name>", "what the key is for")
    .requiredOption("--scopes <scopes...>", `what it may do: ${scopes.join(", ")}`)
    .action(async (options: unknown) => {
      const wanted = validate(newKey, options, "options");
      const key = await withStore(keys, (store) =>
        store.transact((tx) => createApiKey(tx, store.random, wanted, operator())),
      );
      const shown = fields({ id: key.id, name: key.name, scopes: key.scopes.join(","), secret: key.secret });
      answer(keys, key, `${shown}\n\nOnly a hash is stored, so the secret cannot be shown again.`);
    });

  keys
    .command("list")
    .description("list the keys")
    .action(async () => {
      const data = await withStore(keys, ({ db }) => listApiKeys(db));
      const rows = data.map((key) => [key.id, key.name, key.scopes.join(","), key.created_at, key.revoked_at]);
      answer(keys, { data }, table(["ID", "NAME", "SCOPES", "CREATED", "REVOKED"], rows));
    });

  keys
    .command("revoke <id>")
    .description("stop a key working, at once")
    .action(async (id: string) => {
      const key = await withStore(keys, ({ transact }) => transact((tx) => revokeApiKey(tx, id, operator())));
      answer(keys, key, `Revoked ${key.id}.`);
    });
}
