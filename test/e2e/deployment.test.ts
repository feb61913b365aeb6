import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { needProgram } from "@harness/browser.ts";
import { bundledCommand, runCommand, scratchDirectory, serveCore } from "@harness/command.ts";
import { shopOrigin } from "@harness/edge.ts";
import { freePorts } from "@harness/ports.ts";
import { startOtherStripe, startReceiver } from "@harness/servers.ts";
import { item, returnUrls, sessionOf } from "@harness/shop.ts";
import { databaseUrl, runSql } from "@harness/sql.ts";
import { apiCaller } from "@moneyspine/cli/api-caller";
import { examine } from "@moneyspine/cli/doctor/examine";
import { openMigratedStore } from "@moneyspine/cli/service";
import { startEdge } from "@moneyspine/cli/stack/edge";
import { startPostgres } from "@moneyspine/cli/stack/postgres";
import type { Scope } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { createApiKey, readSettings, storeSettings, systemClock } from "@moneyspine/core";
import Stripe from "stripe";
import { expect, onTestFinished, test } from "vitest";
import { findPostgres } from "../../packages/cli/bin/postgres.js";
import { documentedEventTypes, readDoc } from "./manual.ts";

const secret = () => randomBytes(24).toString("hex");

/** The first block of code in a language under one of the page's headings. */
function codeUnder(heading: string, language: string): string {
  const section = readDoc("deployment").split(`\n## ${heading}\n`)[1];
  const code = section?.split(`\`\`\`${language}\n`)[1]?.split("```")[0];
  if (!code) throw new Error(`The deployment page has no ${language} under "${heading}"`);
  return code;
}

/** The page's first step, on a durable server that logs DDL and gives out no superuser, as managed ones do. */
async function setUpManagedDatabase() {
  const [directory, port] = [await scratchDirectory(), await freePorts()];
  const cluster = await startPostgres({ directory, port, password: secret(), settings: { log_statement: "ddl" } });
  onTestFinished(() => cluster.close());
  const passwords = { admin: secret(), owner: secret(), core: secret(), worker: secret() };
  const urlOf = (role: keyof typeof passwords) =>
    `postgres://moneyspine_${role}:${passwords[role]}@127.0.0.1:${port}/moneyspine`;
  await runSql(cluster.url, `CREATE ROLE moneyspine_admin LOGIN CREATEROLE CREATEDB PASSWORD '${passwords.admin}'`);
  const asAdmin = (statement: string) => runSql(databaseUrl(urlOf("admin"), "postgres"), statement);

  for (const statement of codeUnder("1. Database and roles", "sql").trim().split("\n"))
    await asAdmin(statement.replace("…", passwords.owner));
  const asOwner = {
    DATABASE_URL: urlOf("owner"),
    CORE_DATABASE_PASSWORD: passwords.core,
    WORKER_DATABASE_PASSWORD: passwords.worker,
  };
  expect(await runCommand(["migrate"], asOwner)).toMatchObject({ exitCode: 0 });
  const roles = await runCommand(["roles"], asOwner);
  expect(roles).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/moneyspine_worker +worker +created/) });
  return { directory, port, passwords, urlOf, asAdmin, roles };
}

test("the deployment page leads from an empty server to a sale, and a doctor that finds nothing", async () => {
  // 1. The database and its roles.
  const { directory, port, passwords, urlOf, roles } = await setUpManagedDatabase();

  // 2. The core.
  const stripeKey = `sk_test_${secret()}`;
  const stripe = await startOtherStripe({ secretKey: stripeKey, autoDeliver: false });
  const settings = {
    DATABASE_URL: urlOf("core"),
    STRIPE_SECRET_KEY: stripeKey,
    STRIPE_API_URL: stripe.url,
    APP_DATA_ENCRYPTION_KEY: randomBytes(32).toString("base64"),
    RETURN_URL_ORIGINS: shopOrigin,
  };
  const core = await serveCore(settings);
  const store = await openMigratedStore(readSettings(storeSettings, settings), process.stderr);
  const newKey = async (scope: Scope) =>
    (await store.transact((tx) => createApiKey(tx, randomBytes, { name: scope, scopes: [scope] }, "cli:test"))).secret;
  const [edgeKey, shopKey] = [await newKey("edge"), await newKey("all")];
  await store.close();

  // 3 to 5. The endpoint, and the Worker with its private route.
  const workerUrl = `http://127.0.0.1:${port + 1}`;
  const sdk = new Stripe(stripeKey, { host: "127.0.0.1", port: stripe.port, protocol: "http", telemetry: false });
  const endpoint = await sdk.v1.webhookEndpoints.create({
    url: `${workerUrl}/webhooks/stripe`,
    enabled_events: documentedEventTypes("account") as Stripe.WebhookEndpointCreateParams.EnabledEvent[],
  });
  const worker = await startEdge({
    port: port + 1,
    databaseUrl: urlOf("worker"),
    coreService: new URL(core.url).host,
    variables: {
      CORE_URL: `http://127.0.0.1:${port + 2}`,
      CORE_API_KEY: edgeKey,
      STRIPE_WEBHOOK_SECRETS: String(endpoint.secret),
      ALLOWED_ORIGINS: shopOrigin,
    },
    onLog: () => {},
  });
  onTestFinished(() => worker.close());

  // 6. The doctor, before and after the first sale.
  const before = await runCommand(["doctor", "--worker", workerUrl], settings);
  expect(before.exitCode).toBe(0);
  expect(before.stdout.match(/^(?!ok| )\w+ +\w+/gm)).toEqual([
    "WARN  payout_schedule",
    "WARN  stripe_deliveries",
    "WARN  fulfilment",
  ]);
  expect(before.stdout).toMatch(/To mend: Register one/);

  stripe.configure({ payoutSchedule: "manual" });
  const call = apiCaller(core.url, shopKey);
  await call(api.createWebhookEndpoint, { body: { url: (await startReceiver()).url } });
  const { id } = await call(api.createOrder, { body: { customer: "buyer", currency: "EUR", lines: [item(5000)] } });
  await stripe.pay(sessionOf(await call(api.payOrder, { params: { id }, body: returnUrls })));
  await stripe.deliver();
  expect((await call(api.getOrder, { params: { id } })).state).toBe("paid");

  const after = await examine({ environment: settings, workerUrl, clock: systemClock });
  expect(after.checks.filter(({ status }) => status !== "ok")).toEqual([]);

  const withKey = (key: string) =>
    runCommand(["doctor", "--worker", workerUrl, "--json"], { ...settings, STRIPE_SECRET_KEY: key });
  const [wrongKey, noKey] = await Promise.all([withKey("sk_test_revoked"), withKey("")]);
  expect([wrongKey.exitCode, noKey.exitCode]).toEqual([1, 2]);
  expect(JSON.parse(wrongKey.stdout)).toMatchObject({
    healthy: false,
    checks: expect.arrayContaining([expect.objectContaining({ name: "stripe_account", status: "failed" })]),
  });

  const serverLog = readFileSync(join(directory, "postgres.log"), "utf8");
  expect(serverLog).toContain('CREATE ROLE "moneyspine_core"');
  for (const hidden of [passwords.core, passwords.worker, stripeKey]) {
    expect(JSON.stringify([serverLog, roles, before, after])).not.toContain(hidden);
  }
});

test("without Cloudflare, one process leads to a sale, and a doctor that finds nothing", async () => {
  const { port, urlOf } = await setUpManagedDatabase();
  const stripeKey = `sk_test_${secret()}`;
  const stripe = await startOtherStripe({ secretKey: stripeKey, autoDeliver: false });
  stripe.configure({ payoutSchedule: "manual" });
  const publicUrl = `http://127.0.0.1:${port + 1}`;
  const sdk = new Stripe(stripeKey, { host: "127.0.0.1", port: stripe.port, protocol: "http", telemetry: false });
  const endpoint = await sdk.v1.webhookEndpoints.create({
    url: `${publicUrl}/webhooks/stripe`,
    enabled_events: documentedEventTypes("account") as Stripe.WebhookEndpointCreateParams.EnabledEvent[],
  });
  const settings = {
    DATABASE_URL: urlOf("core"),
    STRIPE_SECRET_KEY: stripeKey,
    STRIPE_API_URL: stripe.url,
    APP_DATA_ENCRYPTION_KEY: randomBytes(32).toString("base64"),
    RETURN_URL_ORIGINS: shopOrigin,
    EDGE_PORT: String(port + 1),
    STRIPE_WEBHOOK_SECRETS: String(endpoint.secret),
  };
  const core = await serveCore(settings);

  const key = await runCommand(["keys", "create", "--name", "shop", "--scopes", "all"], settings);
  const call = apiCaller(core.url, String(key.stdout.match(/msk_\w+/)));
  await call(api.createWebhookEndpoint, { body: { url: (await startReceiver()).url } });
  const { id } = await call(api.createOrder, { body: { customer: "buyer", currency: "EUR", lines: [item(5000)] } });
  await stripe.pay(sessionOf(await call(api.payOrder, { params: { id }, body: returnUrls })));
  await stripe.deliver();
  expect((await call(api.getOrder, { params: { id } })).state).toBe("paid");

  const doctor = await runCommand(["doctor", "--worker", publicUrl], settings);
  expect([doctor.exitCode, doctor.stdout.match(/^(?!ok| )\w+ +\w+/gm)]).toEqual([0, null]);

  await core.stop();
  const environment = { ...settings, STRIPE_WEBHOOK_SECRETS: "" };
  const { checks } = await examine({ environment, workerUrl: publicUrl, clock: systemClock });
  expect(checks.filter(({ status }) => status === "failed")).toMatchObject([
    { name: "settings", detail: "STRIPE_WEBHOOK_SECRETS: is needed with EDGE_PORT" },
    { name: "worker", remedy: expect.stringContaining("EDGE_PORT") },
  ]);
});

test("the page's backup, restore and change of a password need no superuser", async ({ skip }) => {
  const besideServer = join(findPostgres(), "pg_dump");
  const clients = dirname(existsSync(besideServer) ? besideServer : needProgram("pg_dump", skip, "postgresql-client"));
  const { urlOf, asAdmin } = await setUpManagedDatabase();
  await asAdmin("CREATE DATABASE restored OWNER moneyspine_owner");
  const cwd = await scratchDirectory();
  writeFileSync(join(cwd, "moneyspine"), `#!/bin/sh\nexec "${process.execPath}" "${bundledCommand}" "$@"`, {
    mode: 0o755,
  });

  await promisify(execFile)("sh", ["-ec", codeUnder("Backups", "sh")], {
    cwd,
    env: {
      PATH: [cwd, clients, process.env.PATH].join(delimiter),
      DATABASE_URL: urlOf("core"),
      OWNER_URL_OF_AN_EMPTY_DATABASE: databaseUrl(urlOf("owner"), "restored"),
    },
  });
  expect(await runSql(databaseUrl(urlOf("core"), "restored"), "SELECT FROM orders")).toEqual([]);

  const asOwner = { DATABASE_URL: urlOf("owner"), CORE_DATABASE_PASSWORD: secret() };
  expect(await runCommand(["roles", "--core", "moneyspine_core_2"], asOwner)).toMatchObject({ exitCode: 0 });
  await runSql(urlOf("owner"), "ALTER ROLE moneyspine_core NOLOGIN");
  await expect(runSql(urlOf("core"), "SELECT")).rejects.toThrow("not permitted to log in");
});
