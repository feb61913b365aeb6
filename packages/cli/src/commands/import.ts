import * as api from "@moneyspine/contract/api";
import {
  composeCore,
  coreSettings,
  createStripeClient,
  systemClock,
  importHistory,
  importSummary,
  listen,
  readingOnly,
  readSettings,
  resolvePeriod,
  SettingsError,
  startScheduler,
  validate,
  type Core,
  type Settings,
} from "@moneyspine/core";
import { migrate, readMigrations } from "@moneyspine/db";
import { Option, type Command } from "commander";
import pg from "pg";
import { prepareImportFolder } from "../import/folder.ts";
import { follow } from "../import/follow.ts";
import { patiently } from "../import/patience.ts";
import { describeSummary, progressPrinter, type Summary } from "../import/summary.ts";
import { migrationsDirectory } from "../paths.ts";
import { openMigratedStore } from "../service.ts";
import { consoleLink } from "../stack/console-link.ts";
import { isDevFolder, lockDirectory } from "../stack/data.ts";
import { answer, dataDirectory, environmentOf, isOwnDatabase, operator, useImportFolder } from "./invocation.ts";
import { stopSignal } from "./stop-signal.ts";

interface Options {
  since?: string;
  follow?: boolean;
  exit?: boolean;
}

type Stop = () => void | Promise<void>;

const defaultDirectory = ".moneyspine-import";

/** The jobs that keep the console true. None of them calls Stripe. */
const ownJobs = ["seal_ledger", "check"];

export function addImportCommand(program: Command): void {
  const command = program
    .command("import")
    .description(
      "book the history of the Stripe account that STRIPE_SECRET_KEY belongs to, by reading only; exits 1 unless it ties",
    )
    .option("--since <date>", "start with this year, month or day (default: all history)")
    .addOption(new Option("--follow", "keep the books current by polling").conflicts("exit"))
    .option("--exit", "stop after the summary, and serve no console");

  command.action(async (options: Options) => {
    const stopping = new AbortController();
    const stopped = stopSignal().then(() => stopping.abort());
    const stops: Stop[] = [];
    try {
      const running = run(command, options, stopping.signal, (stop) => stops.push(stop));
      await Promise.race([stopped, running.then(() => (options.exit ? undefined : stopped))]);
    } finally {
      stopping.abort();
      for (const stop of stops.toReversed()) await stop();
    }
  });
}

/** The import sells nothing, so it needs no shop to return to. */
const withoutShop = { RETURN_URL_ORIGINS: "http://127.0.0.1", LOG_LEVEL: "error", CONSOLE_ORIGIN: undefined };

/** Finds or makes the database. A live installation has all that it needs in the environment, and gets no folder. */
async function settingsFor(
  command: Command,
  onStarted: (stop: Stop) => void,
): Promise<{ settings: Settings; dataOption: string }> {
  const { DATABASE_URL, APP_DATA_ENCRYPTION_KEY } = process.env;
  const directory = dataDirectory(command) ?? (DATABASE_URL && APP_DATA_ENCRYPTION_KEY ? undefined : defaultDirectory);
  if (directory !== undefined && !isDevFolder(directory)) {
    // Checked before anything is made, with stand-ins for what is not known yet.
    readSettings(coreSettings, {
      ...process.env,
      ...withoutShop,
      DATABASE_URL: DATABASE_URL || "postgres://",
      APP_DATA_ENCRYPTION_KEY: APP_DATA_ENCRYPTION_KEY || Buffer.alloc(32).toString("base64"),
    });
    onStarted(lockDirectory(directory));
    if (DATABASE_URL) await isEmpty(DATABASE_URL);
    prepareImportFolder(directory, process.env);
    await useImportFolder(directory);
  }
  const settings = readSettings(coreSettings, { ...environmentOf(command), ...withoutShop });
  return { settings, dataOption: directory === undefined ? "" : ` --data ${directory}` };
}

async function run(
  command: Command,
  options: Options,
  signal: AbortSignal,
  onStarted: (stop: Stop) => void,
): Promise<void> {
  const period = validate(api.periodQuery.shape.period, options.since, "--since");
  const { settings, dataOption } = await settingsFor(command, onStarted);
  // A run that is stopped before its summary has not done its job.
  process.exitCode = 1;

  if (isOwnDatabase() || (await isEmpty(settings.DATABASE_URL)))
    await migrate(settings.DATABASE_URL, await readMigrations(migrationsDirectory));
  const store = await openMigratedStore(settings, process.stderr);
  onStarted(store.close);
  const core = await patiently(signal, () =>
    composeCore(store, settings, readingOnly(createStripeClient(settings, systemClock))),
  );

  const since =
    period && (await resolvePeriod(store.db, { period }, settings.BUSINESS_TIME_ZONE, store.clock.now())).starts_at;
  const request = { since: since || undefined, actor: operator(), onProgress: progressPrinter() };
  const { booked, balances } = await patiently(signal, () => importHistory(core, request));
  const summary: Summary = {
    booked,
    clean: balances.every(({ stripeMinor, ledgerMinor }) => stripeMinor === ledgerMinor),
    balances: balances.map(({ currency, stripeMinor, ledgerMinor }) => ({
      currency,
      stripe_minor: stripeMinor,
      ledger_minor: ledgerMinor,
    })),
    ...(await store.snapshot(importSummary)),
    console_url: options.exit ? null : await serveConsole(core, onStarted),
  };
  answer(command, summary, describeSummary(summary, dataOption));
  process.exitCode = summary.clean ? 0 : 1;
  if (options.follow) await follow(core, operator(), signal);
}

/** `DATABASE_URL` may well be that of the shop's own app, which must not get our tables unasked. */
async function isEmpty(databaseUrl: string): Promise<boolean> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const { rows } = await client
    .query<{ name: string }>("SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()")
    .finally(() => client.end());
  const names = rows.map(({ name }) => name);
  if (names.includes("installation") && names.includes("schema_migrations")) return false;
  if (names.every((name) => name === "schema_migrations")) return true;
  throw new SettingsError(
    "DATABASE_URL: holds another program's tables. Name an empty database, or unset it to get a private one.",
  );
}

/** On a live installation people sign in as they always do. */
async function serveConsole(core: Core, onStarted: (stop: Stop) => void): Promise<string> {
  const server = await listen(
    (request) =>
      new URL(request.url).pathname.startsWith("/console")
        ? core.app.fetch(request)
        : new Response(null, { status: 404 }),
    { host: "127.0.0.1", port: 0 },
  );
  onStarted(() => server.close());
  onStarted(
    startScheduler(
      core,
      core.jobs.filter(({ name }) => ownJobs.includes(name)),
    ),
  );
  return core.installation.readOnly ? consoleLink(core, server.url, "import") : `${server.url}/console/import`;
}
