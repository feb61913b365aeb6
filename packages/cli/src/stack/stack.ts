import { openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Problem } from "@moneyspine/contract/api";
import { coreSettings, readSettings, SettingsError, type Environment } from "@moneyspine/core";
import { migrate, readMigrations } from "@moneyspine/db";
import { startSimulator, type Simulator } from "@moneyspine/stripe-sim";
import { createStackKeys, setUpDemo } from "../demo/seed.ts";
import { startShop } from "../demo/shop.ts";
import { migrationsDirectory, runsFromSource } from "../paths.ts";
import { startService } from "../service.ts";
import { bundleWorker } from "./bundle.ts";
import { consoleLink } from "./console-link.ts";
import { lockDirectory, readOrCreateState, saveState } from "./data.ts";
import { startEdge } from "./edge.ts";
import { assertPortsFree, onLoopback, planStack, portsFrom, sandboxFrom } from "./plan.ts";
import { runningPostgres, startPostgres } from "./postgres.ts";

/** The contents of `stack.json`. */
export interface StackAddresses {
  edgeUrl: string;
  coreUrl: string;
  stripeUrl: string;
  shopUrl: string;
  /** Signs in to the console once, within a day. */
  consoleUrl: string;
  databaseUrl: string;
  apiKey: string;
  stripeKey: string;
  webhookSecret: string;
}

export interface Stack {
  addresses: StackAddresses;
  /** Undefined against a Stripe sandbox. */
  simulator: Simulator | undefined;
  isNew: boolean;
  hasShop: boolean;
}

export interface StackOptions {
  directory: string;
  firstPort: number;
  environment: Environment;
  /** Leaves out the demo: its shop, its catalogue and its webhook endpoint. */
  bare?: boolean;
  /** Given each part's way to stop, in the order of starting. Call them in reverse, also when this throws. */
  onStarted: (stop: () => void | Promise<void>) => void;
}

/** Starts the database, Stripe's stand-in, the core, the Worker and the demo shop, all on loopback. */
export async function startStack(options: StackOptions): Promise<Stack> {
  const { directory, firstPort, environment, bare, onStarted } = options;
  const keep = <Part extends { close(): Promise<void> }>(part: Part) => {
    onStarted(() => part.close());
    return part;
  };
  const onSandbox = sandboxFrom(environment) !== undefined;
  const ports = portsFrom(firstPort);
  onStarted(lockDirectory(directory));
  // Scripts wait for this file, so an earlier run's must not stand while this one starts.
  rmSync(join(directory, "stack.json"), { force: true });
  const state = readOrCreateState(directory);
  const plan = planStack(environment, ports, state);
  // Checked before anything starts, with a stand-in for the address that is not known yet.
  readSettings(coreSettings, {
    ...environment,
    ...plan.settings,
    DATABASE_URL: environment.DATABASE_URL || "postgres://",
  });

  const cluster = { directory: join(directory, "postgres"), password: state.secrets.databasePassword };
  // A stack that was killed leaves its server running.
  await (await runningPostgres(cluster))?.stop();
  await assertPortsFree(ports);
  if (runsFromSource) await bundleWorker();
  const databaseUrl = environment.DATABASE_URL || keep(await startPostgres({ ...cluster, port: ports.postgres })).url;
  await migrate(databaseUrl, await readMigrations(migrationsDirectory));

  const stateFile = join(directory, "stripe.json");
  const simulator = onSandbox
    ? undefined
    : keep(await startSimulator({ secretKey: state.secrets.stripeKey, port: ports.stripe, stateFile }));

  const logFile = openSync(join(directory, "stack.log"), "a", 0o600);
  const write = (line: string) => void writeSync(logFile, line);
  const settings = { ...plan.settings, DATABASE_URL: databaseUrl };
  const service = keep(await startService(readSettings(coreSettings, { ...environment, ...settings }), { write }));

  const shopUrl = onLoopback(ports.shop);
  const demo = bare ? state.demo : await setUpDemo(service, shopUrl, state.demo, simulator);
  const keys = demo ?? state.bareKeys ?? (await createStackKeys(service.core));
  saveState(directory, { ...state, ...(demo ? { demo } : { bareKeys: keys }), settings });

  const fromEnvironment = Object.entries(environment).filter(([name]) => /^CUSTOMER_JW(T|KS)_/.test(name));
  const variables = {
    ...Object.fromEntries(fromEnvironment.map(([name, value]) => [name, value ?? ""])),
    CORE_URL: service.url,
    CORE_API_KEY: keys.edgeKey,
    STRIPE_WEBHOOK_SECRETS: plan.webhookSecret,
    ALLOWED_ORIGINS: plan.allowedOrigins,
  };
  const edge = keep(await startEdge({ port: ports.edge, databaseUrl, variables, onLog: (line) => write(`${line}\n`) }));
  await assertEdgeHealthy(edge.url);
  simulator?.clearEndpoints();
  simulator?.setEndpoint({ url: `${edge.url}/webhooks/stripe`, secret: plan.webhookSecret });
  if (demo && !bare) keep(await startShop({ port: ports.shop, edgeUrl: edge.url, coreUrl: service.url, ...demo }));

  const addresses = {
    edgeUrl: edge.url,
    coreUrl: service.url,
    stripeUrl: settings.STRIPE_API_URL,
    shopUrl,
    consoleUrl: await consoleLink(service.core, service.url, "dev"),
    databaseUrl,
    apiKey: keys.apiKey,
    stripeKey: settings.STRIPE_SECRET_KEY,
    webhookSecret: plan.webhookSecret,
  };
  return { addresses, simulator, isNew: state.demo === undefined && state.bareKeys === undefined, hasShop: !bare };
}

async function assertEdgeHealthy(edgeUrl: string): Promise<void> {
  const response = await fetch(`${edgeUrl}/healthz`);
  if (!response.ok) throw new SettingsError(Problem.parse(await response.json()).detail);
}
