import { adoptSubscriptions } from "@moneyspine/core";
import type { Command } from "commander";
import { table } from "../output.ts";
import { answer, withCore } from "./invocation.ts";

export function addSubscriptionCommands(program: Command): void {
  const command = program
    .command("subscriptions")
    .description("work with Stripe Billing")
    .command("adopt")
    .description("take over the account's running subscriptions; exits 1 if one cannot be")
    .option("--dry-run", "say what would be adopted, and change nothing");

  command.action(async ({ dryRun = false }: { dryRun?: boolean }) => {
    const data = await withCore(command, (core) => adoptSubscriptions(core, { dryRun }));
    answer(
      command,
      { data },
      table(
        ["SUBSCRIPTION", "OUTCOME", "CUSTOMER", "DETAIL"],
        data.map((row) => [row.stripe_subscription_id, row.outcome, row.customer, row.detail]),
      ),
    );
    if (data.some(({ outcome }) => outcome === "refused")) process.exitCode = 1;
  });
}
