import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { migrate, readMigrations } from "@moneyspine/db";
import pg from "pg";
import { migrationsDirectory } from "../paths.ts";
import { freePorts } from "../stack/plan.ts";
import { startPostgres } from "../stack/postgres.ts";
import { runSeed, type Outcome } from "./run.ts";

const databases = ["seed", "imported"] as const;

/** A private PostgreSQL that gives each seed new databases. No database of the user's is ever touched. */
export async function* runSeeds(
  seeds: Iterable<number>,
  stepCount: number,
  stop: AbortSignal,
): AsyncGenerator<Outcome> {
  const directory = await mkdtemp(join(tmpdir(), "moneyspine-simulation-"));
  // Vacuum would change plans, and with them the order of rows, at times that no seed controls.
  const settings = { fsync: "off", full_page_writes: "off", autovacuum: "off", deadlock_timeout: "1min" };
  const cluster = await startPostgres({
    directory,
    port: await freePorts(),
    password: randomBytes(16).toString("hex"),
    settings,
  });
  const admin = new pg.Client(cluster.url);
  const urlOf = (name: string) => new URL(name, cluster.url).href;
  try {
    await admin.connect();
    await admin.query("CREATE DATABASE migrated");
    await migrate(urlOf("migrated"), await readMigrations(migrationsDirectory));
    for (const seed of seeds) {
      if (stop.aborted) return;
      for (const name of databases) await admin.query(`CREATE DATABASE ${name} TEMPLATE migrated`);
      yield await runSeed([urlOf(databases[0]), urlOf(databases[1])], seed, stepCount);
      // A pool ends before its connections have closed. This waits for them, where FORCE would cut them and fail the seed.
      for (const name of databases) await admin.query(`DROP DATABASE ${name}`);
    }
  } finally {
    await admin.end();
    await cluster.close();
    await rm(directory, { recursive: true });
  }
}
