import { onTestFinished } from "vitest";
import { createDatabase, type Database } from "./database.ts";
import type { Shop } from "./shop.ts";

/** Does this work on a copy of the database, and then goes on with another copy that has seen none of it. Webhooks reach neither. */
export async function loseToRestore(shop: Shop, work: () => Promise<unknown>): Promise<Database> {
  await shop.database.refuseConnections();
  const template = new URL(shop.database.url).pathname.slice(1);
  const [lost, restored] = [await createDatabase({ template }), await createDatabase({ template })];
  onTestFinished(async () => {
    await lost.drop();
    await restored.drop();
  });
  await shop.restart({ DATABASE_URL: lost.url });
  await work();
  await shop.restart({ DATABASE_URL: restored.url });
  return restored;
}
