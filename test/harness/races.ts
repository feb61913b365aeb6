import type { Environment } from "@moneyspine/core";
import type { TestContext } from "vitest";
import { needProgram } from "./browser.ts";
import { startPooler } from "./pooler.ts";
import type { Shop } from "./shop.ts";

/** The ways of running a core under which the race tests must pass. */
export const deployments = ["read_committed", "serializable", "PgBouncer"] as const;

/** Restarts the shop's core in one of them, and returns its settings. */
export async function deploy(
  shop: Shop,
  deployment: (typeof deployments)[number],
  { skip, onTestFinished }: Pick<TestContext, "skip" | "onTestFinished">,
): Promise<Environment> {
  const settings: Record<string, string> = {};
  if (deployment === "PgBouncer") {
    needProgram("pgbouncer", skip);
    // Fewer than the core has, so that its connections keep changing sessions.
    const pooler = await startPooler(shop.database.url, 4);
    onTestFinished(() => pooler.close());
    settings.DATABASE_URL = pooler.url;
  } else settings.TRANSACTION_ISOLATION = deployment;
  await shop.restart(settings);
  return settings;
}
