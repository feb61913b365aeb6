import { migrationsDirectory } from "@moneyspine/cli/paths";
import { migrate, readMigrations } from "@moneyspine/db";
import pg from "pg";

export const migratedTemplate = "migrated";

export type Row = Record<string, unknown>;

export const databaseUrl = (clusterUrl: string, name: string) => new URL(name, clusterUrl).href;

export async function connect(url: string): Promise<pg.Client> {
  const client = new pg.Client(url);
  // A database is dropped under whatever connections its test left open.
  client.on("error", () => {});
  await client.connect();
  return client;
}

/** Runs statements on a connection of their own, as one transaction, and returns the rows of the last. */
export async function runSql(url: string, text: string, values?: unknown[]): Promise<Row[]> {
  const client = await connect(url);
  try {
    return [await client.query<Row>(text, values)].flat().at(-1)?.rows ?? [];
  } finally {
    await client.end();
  }
}

export async function createMigratedTemplate(clusterUrl: string): Promise<void> {
  await runSql(clusterUrl, `CREATE DATABASE ${migratedTemplate}`);
  await migrate(databaseUrl(clusterUrl, migratedTemplate), await readMigrations(migrationsDirectory));
}
