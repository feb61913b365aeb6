import { randomBytes } from "node:crypto";
import {
  composeCore,
  coreSettings,
  createLogger,
  createStripeClient,
  systemClock,
  openStore,
  readSettings,
  SettingsError,
  storeSettings,
  type Clock,
  type Environment,
  type Settings,
  type Store,
} from "@moneyspine/core";
import { connected, MigrationError } from "@moneyspine/db";
import type pg from "pg";
import { readEdgeSettings, servesEdge } from "../edge/settings.ts";
import { checkDurability, checkMigrations, checkRole, checkServer, readServer } from "./database.ts";
import { failed, newReport, ok, type RunCheck } from "./finding.ts";
import { checkAccount, checkEndpoint, checkPayoutSchedule, checkPermissions } from "./stripe.ts";
import { checkDeliveries, checkFulfilment, checkInbox, checkJobs, checkMaintenance, checkNotices } from "./work.ts";
import { examineWorker } from "./worker.ts";

interface Deployment {
  /** The core's own settings. */
  environment: Environment;
  workerUrl: string;
  clock: Clock;
}

/** Runs every check that the faults found so far allow. It moves no money and mends nothing. */
export async function examine(deployment: Deployment) {
  const { environment, workerUrl } = deployment;
  const worker = { url: workerUrl, isOnServe: servesEdge(environment) };
  const { run, finish } = newReport();
  const settings = orSettingsError(() => {
    const core = readSettings(coreSettings, environment);
    return readEdgeSettings(environment, core) ?? core;
  });
  await run("settings", () =>
    settings instanceof SettingsError
      ? failed(settings.message.replaceAll("\n", "; "), "Run this with the core's settings: see docs/configuration.md.")
      : ok("The core would start with these."),
  );

  const store = orSettingsError(() => readSettings(storeSettings, environment));
  const isUsable =
    !(store instanceof SettingsError) &&
    (await connected(store.DATABASE_URL, async (client) => {
      if (!(await examineDatabase(run, client, store.DATABASE_URL))) return false;
      await examineWorker(run, worker, client);
      return true;
    }).catch((error: unknown) => {
      if (!(error instanceof MigrationError)) throw error;
      return run("database", () =>
        failed(error.message, "Check its host, role and password, and that the server is up."),
      );
    }));

  if (!isUsable) await examineWorker(run, worker, undefined);
  else if (!(settings instanceof SettingsError)) await examineCore(run, settings, deployment);
  return finish();
}

function orSettingsError<T>(read: () => T): T | SettingsError {
  try {
    return read();
  } catch (error) {
    if (error instanceof SettingsError) return error;
    throw error;
  }
}

async function examineDatabase(run: RunCheck, client: pg.Client, databaseUrl: string): Promise<boolean> {
  const server = await readServer(client);
  if (!(await run("database", () => checkServer(server)))) return false;
  await run("durability", () => checkDurability(server));
  // The role comes first: one that has lost its rights cannot read which migrations are applied.
  return (
    (await run("core_role", () => checkRole(client, server.role, "core"))) &&
    run("migrations", () => checkMigrations(databaseUrl))
  );
}

async function examineCore(run: RunCheck, settings: Settings, { clock, workerUrl }: Deployment): Promise<void> {
  const store = openStore(settings, { clock, random: randomBytes, log: createLogger("silent", process.stderr) });
  try {
    const stripe = createStripeClient(settings, systemClock);
    if (!(await run("stripe_account", () => checkAccount(store, settings, stripe)))) return;
    await run("stripe_permissions", () => checkPermissions(stripe));
    await run("payout_schedule", () => checkPayoutSchedule(stripe));
    const core = await openWithKey(run, store, settings);
    if (!core) return;
    await run("stripe_endpoint", () => checkEndpoint(core, workerUrl));
    await run("stripe_deliveries", () => checkDeliveries(core));
    await run("inbox", () => checkInbox(core));
    await run("jobs", () => checkJobs(core));
    await run("fulfilment", () => checkFulfilment(core));
    await run("notices", () => checkNotices(core));
    await run("maintenance", () => checkMaintenance(core));
  } finally {
    await store.close();
  }
}

/** Starts a core as `serve` does, but for its port and its jobs. That opens the stored secrets. */
async function openWithKey(run: RunCheck, store: Store, settings: Settings) {
  const opening = composeCore(store, settings);
  const opened = await run("encryption_key", () =>
    opening.then(
      () => ok("It opens the stored secrets."),
      (error: unknown) => {
        if (!(error instanceof SettingsError && error.message.startsWith("APP_DATA_ENCRYPTION_KEY"))) throw error;
        return failed(error.message, "Set the key that the cores had before. There is no other way to open them.");
      },
    ),
  );
  return opened ? opening : undefined;
}
