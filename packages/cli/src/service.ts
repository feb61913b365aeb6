import { randomBytes } from "node:crypto";
import {
  composeCore,
  createLogger,
  listen,
  openStore,
  startScheduler,
  systemClock,
  type Core,
  type Settings,
  type Store,
  type StoreSettings,
} from "@moneyspine/core";
import { describeDrift, MigrationError, migrationStatus, readMigrations } from "@moneyspine/db";
import { mountEdge } from "./edge/mount.ts";
import type { EdgeSettings } from "./edge/settings.ts";
import { migrationsDirectory } from "./paths.ts";

type LogDestination = { write(line: string): void };

/** Opens the database, provided that its schema is this release's, or that with later additive migrations. */
export async function openMigratedStore(settings: StoreSettings, logTo: LogDestination): Promise<Store> {
  const statuses = await migrationStatus(settings.DATABASE_URL, await readMigrations(migrationsDirectory));
  const pending = statuses.filter(({ state }) => state === "pending").map(({ name }) => name);
  const faults = describeDrift(statuses);
  if (pending.length > 0) faults.push(`Run \`moneyspine migrate\` first. Not applied yet: ${pending.join(", ")}.`);
  if (faults.length > 0) throw new MigrationError(faults.join("\n"));
  return openStore(settings, { clock: systemClock, random: randomBytes, log: createLogger(settings.LOG_LEVEL, logTo) });
}

export interface Service {
  core: Core;
  url: string;
  /** Finishes the requests and jobs under way, then closes the database. */
  close(): Promise<void>;
}

/** One copy of the core, serving HTTP and running the jobs. With `edgeSettings` it serves the public routes too. */
export async function startService(
  settings: Settings,
  logTo: LogDestination,
  edgeSettings?: EdgeSettings,
): Promise<Service> {
  const store = await openMigratedStore(settings, logTo);
  try {
    const core = await composeCore(store, settings);
    const server = await listen(core.app.fetch, { host: settings.HOST, port: settings.PORT });
    const edge =
      edgeSettings &&
      (await mountEdge(edgeSettings, core.app.fetch, logTo).catch(async (error: unknown) => {
        await server.close();
        throw error;
      }));
    const stopJobs = startScheduler(store, core.jobs);
    store.log.info({ url: server.url, edge_url: edge?.url, livemode: core.installation.livemode }, "listening");
    return {
      core,
      url: server.url,
      async close() {
        store.log.info("stopping");
        await Promise.all([server.close(), edge?.close(), stopJobs()]);
        await store.close();
        store.log.info("stopped");
      },
    };
  } catch (error) {
    await store.close();
    throw error;
  }
}
